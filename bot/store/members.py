"""Stores what Slack members have set for themselves: their login, a daily DM, alerts and time away."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store.bulk import put
from bot.store.schema import dm_settings, people, to_epoch
from bot.times.schedule import Schedule


class Person(NamedTuple):
    """A member who has said `iam`."""

    user: str
    login: str
    daily: Schedule | None = None


class DmSettings(NamedTuple):
    alerts: bool | None = None  # None until they choose
    away_from: datetime | None = None
    away_until: datetime | None = None  # Both stay set until their catch-up is queued.


def people_by_user(tx: Connection) -> dict[str, Person]:
    return {
        user: Person(user, login, Schedule(cron, timezone) if cron else None)
        for user, login, cron, timezone in tx.execute(select(people))
    }


def save_person(tx: Connection, person: Person) -> None:
    daily = (person.daily.cron, person.daily.timezone) if person.daily else (None, None)
    put(tx, people, [(person.user, person.login, *daily)], existing="replace")


def delete_person(tx: Connection, user: str) -> None:
    tx.execute(delete(people).filter_by(user_id=user))


def dm_settings_by_user(tx: Connection) -> dict[str, DmSettings]:
    return {user: DmSettings(*settings) for user, *settings in tx.execute(select(dm_settings))}


def save_dm_settings(tx: Connection, user: str, settings: DmSettings) -> None:
    row = (user, settings.alerts, to_epoch(settings.away_from), to_epoch(settings.away_until))
    put(tx, dm_settings, [row], existing="replace")
