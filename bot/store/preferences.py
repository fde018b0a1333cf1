"""Stores what people set from Slack: subscriptions, logins, follows and snoozes.

A conversation id (the `place` column) is a channel's id, or a user's for their DM.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, select, update

from bot.digest.hidden import Snooze
from bot.model import Ref
from bot.store.bulk import put
from bot.store.schema import channels, corrections, follows, people, snoozes, to_epoch
from bot.subscription import Subscription
from bot.times.schedule import Schedule


class Person(NamedTuple):
    user: str
    login: str
    daily: Schedule | None = None


class Follow(NamedTuple):
    conversation_id: str
    ref: Ref
    card: str  # its key in the outbox
    seq: int  # the last record that its thread covers
    shown: str  # a hash of what the card says


def subscriptions(tx: Connection) -> dict[str, Subscription]:
    rows = tx.execute(select(channels).order_by(channels.c.channel))
    return {channel: Subscription.model_validate_json(saved) for channel, saved in rows}


def subscribe(tx: Connection, subscription: Subscription) -> None:
    saved = subscription.model_dump_json(exclude_defaults=True)
    put(tx, channels, [(subscription.channel, saved)], existing="replace")


def unsubscribe(tx: Connection, channel: str) -> None:
    tx.execute(delete(channels).filter_by(channel=channel))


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


def followed(tx: Connection, conversation_id: str) -> list[Follow]:
    return _follows(tx, follows.c.place == conversation_id)


def followed_refs(tx: Connection) -> set[Ref]:
    return {Ref(*row) for row in tx.execute(select(follows.c.repo, follows.c.number))}


def outdated_follows(tx: Connection, limit: int) -> list[Follow]:
    """Return some of the follows whose item has had its status computed since they were saved."""
    return _follows(tx, follows.c.outdated, limit)


def follow_places(tx: Connection, repos: Collection[str]) -> list[tuple[str, str]]:
    """Return each conversation that follows an item of one of these repositories, with the repository."""
    query = select(follows.c.place, follows.c.repo).where(follows.c.repo.in_(repos))
    return [(place, repo) for place, repo in tx.execute(query.distinct())]


def follow(tx: Connection, follow: Follow, *, outdated: bool = False) -> None:
    put(
        tx,
        follows,
        [(follow.conversation_id, *follow.ref, follow.card, follow.seq, follow.shown, outdated)],
        existing="replace",
    )


def unfollow(tx: Connection, conversation_id: str, ref: Ref) -> bool:
    return _remove(tx, follows, conversation_id, ref)


def end_follow_of(tx: Connection, card: str) -> None:
    tx.execute(delete(follows).filter_by(card=card))


def snoozed(tx: Connection, conversation_id: str) -> dict[Ref, Snooze]:
    rows = tx.execute(select(snoozes).filter_by(place=conversation_id))
    return {Ref(r.repo, r.number): Snooze(r.by_name, r.until, r.last_human_at) for r in rows}


def snooze(tx: Connection, conversation_id: str, ref: Ref, snooze: Snooze) -> None:
    put(
        tx,
        snoozes,
        [(conversation_id, *ref, snooze.by, to_epoch(snooze.until), to_epoch(snooze.last_human_at))],
        existing="replace",
    )


def unsnooze(tx: Connection, conversation_id: str, ref: Ref) -> bool:
    return _remove(tx, snoozes, conversation_id, ref)


def rename_repos(tx: Connection, aliases: Mapping[str, str]) -> None:
    for table, owner in ((follows, "place"), (snoozes, "place"), (corrections, "claimant")):
        twin = table.alias()
        for old, new in aliases.items():
            same_key = select(twin).filter_by(repo=new, number=table.c.number)
            taken = same_key.where(twin.c[owner] == table.c[owner]).exists()
            tx.execute(delete(table).where(table.c.repo == old, taken))
            tx.execute(update(table).filter_by(repo=old).values(repo=new))


def _follows(tx: Connection, condition: ColumnElement[bool], limit: int | None = None) -> list[Follow]:
    rows = tx.execute(select(follows).where(condition).limit(limit))
    return [Follow(r.place, Ref(r.repo, r.number), r.card, r.seq, r.shown) for r in rows]


def _remove(tx: Connection, table: Table, conversation_id: str, ref: Ref) -> bool:
    return bool(tx.execute(delete(table).filter_by(place=conversation_id, **ref._asdict())).rowcount)
