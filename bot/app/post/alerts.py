"""Queues alerts, and the catch-ups of those who are back from away, in each member's working hours.

Each member has a cursor. An alert is what the records after it have changed, so a rebuild causes none, and
one that has become untrue overnight is never sent.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from bot.app.audience import Audience, audience_of_conversation
from bot.app.context import Context
from bot.app.history import set_aside_on_error
from bot.app.ingest.derive import refresh_statuses
from bot.app.people import load_people
from bot.app.post.away import welcome_back
from bot.app.post.direct_messages import queue_dm
from bot.app.post.scheduled import alerts_cursor_name
from bot.app.query.digest import load_changes
from bot.digest.alerts import Alert, is_working_time, may_concern, new_alert
from bot.digest.freshness import is_backfilling
from bot.digest.hidden import active_snooze
from bot.errors import InputError
from bot.model import Ref
from bot.render.notifications import alerts_message
from bot.review.order import EARLIEST
from bot.store import cursors, feeds, outbox, records, status_cache
from bot.store.cursors import Cursor
from bot.times.zones import find_zone

if TYPE_CHECKING:
    from bot.slack.api import SlackApi

log = logging.getLogger(__name__)

_ASK_FOR_A_ZONE_EVERY = timedelta(hours=1)
_LONGEST_WAIT_FOR_A_PULL = timedelta(minutes=1)


class Alerter:
    def __init__(self, ctx: Context, api: "SlackApi") -> None:
        self._ctx, self._api = ctx, api
        self._zones: dict[str, tuple[datetime, tzinfo | None]] = {}  # with when each was asked for
        self._last_seq = 0
        self._ran_at = ctx.clock.now()

    def run(self, *, between_pulls: bool = False) -> None:
        """With `between_pulls`, wait while records keep coming, since the rest of a burst may follow."""
        ctx, now = self._ctx, self._ctx.clock.now()
        start_alerts_of_newly_listed(ctx)
        with ctx.db.read() as tx:
            people, last_seq = load_people(ctx, tx), records.last_seq(tx)
            # Behind an undelivered DM they would only pile up.
            blocked = {entry.post.channel for entry in outbox.next_per_channel(tx) if entry.error}
            wanting = (user for user in people.with_alerts() if user not in blocked)
            places = {user: cursors.get(tx, alerts_cursor_name(user)) for user in wanting}
        is_pulling, self._last_seq = last_seq != self._last_seq, last_seq
        if between_pulls and is_pulling and abs(now - self._ran_at) < _LONGEST_WAIT_FOR_A_PULL:
            return
        self._ran_at, on_hold = now, people.on_hold()
        for user in sorted(on_hold):
            if not people.away_until(user) and self._is_at_work(user):
                welcome_back(ctx, user)
        for user, cursor in places.items():
            if cursor and cursor.seq < last_seq and user not in on_hold and self._is_at_work(user):
                _queue_alerts(ctx, user, people.own_logins(user), cursor)

    def _is_at_work(self, user: str) -> bool:
        """Return whether it is a member's working time, or their time zone cannot be read."""
        now = self._ctx.clock.now()
        asked_at, zone = self._zones.get(user, (EARLIEST, None))
        if abs(now - asked_at) >= _ASK_FOR_A_ZONE_EVERY:
            zone = zone_of_member(self._api, user) or zone
            self._zones[user] = now, zone
        return zone is None or is_working_time(now.astimezone(zone))


def zone_of_member(api: "SlackApi", user: str) -> tzinfo | None:
    with suppress(InputError):
        return find_zone(name) if (name := api.time_zone(user)) else None
    return None


def start_alerts_of_newly_listed(ctx: Context) -> None:
    with ctx.db.read() as tx:
        new = [
            user
            for user in load_people(ctx, tx).with_alerts()
            if not cursors.get(tx, alerts_cursor_name(user))
        ]
    for user in new:
        with ctx.db.write() as tx:
            start_alerts(ctx, tx, user)


def start_alerts(ctx: Context, tx: Connection, user: str) -> None:
    """Alert a member of what is stored from now on."""
    now = ctx.clock.now()
    cursors.move(tx, alerts_cursor_name(user), Cursor(records.last_seq(tx), now, now))


def _queue_alerts(ctx: Context, user: str, logins: Sequence[str], cursor: Cursor) -> None:
    refresh_statuses(ctx)
    with ctx.db.read() as tx:
        audience, last_seq = audience_of_conversation(ctx, tx, user), records.last_seq(tx)
        alerts = list(_alerts_after(ctx, tx, audience, logins, cursor.seq))
    name, now = alerts_cursor_name(user), ctx.clock.now()
    with ctx.db.write() as tx:
        if cursors.get(tx, name) != cursor:
            return  # Another process got there first, or they have turned alerts off.
        cursors.move(tx, name, Cursor(last_seq, now, now))
        if alerts:
            key, repos = outbox.unused_key(tx, f"{name}:{last_seq}"), {a.status.ref.repo for a in alerts}
            queue_dm(ctx, tx, key, user, alerts_message(alerts, audience.display), tuple(sorted(repos)))


def _alerts_after(
    ctx: Context, tx: Connection, audience: Audience, logins: Sequence[str], seq: int
) -> Iterator[Alert]:
    news, snoozes = records.news_after(tx, audience.visible, seq), audience.snoozes(tx)
    statuses = status_cache.up_to_date(tx, news.refs)
    others = {ref for ref, status in statuses.items() if not any(may_concern(one, status) for one in logins)}
    errors: dict[Ref, str] = {}
    for change in load_changes(ctx, tx, news._replace(refs=news.refs - others), errors):
        alert, ref = None, change.after.ref
        with set_aside_on_error(ref, errors):
            alert = next(filter(None, (new_alert(login, change) for login in logins)), None)
        is_new = alert and alert.cause.at and alert.cause.at >= _watched_since(ctx, tx, ref.repo)
        if alert and is_new and not active_snooze(change.after, snoozes, audience.display.now):
            yield alert
    for ref, error in errors.items():
        log.warning("No alert could be worked out for %s: %s. Please report it.", ref, error)


def _watched_since(ctx: Context, tx: Connection, repo: str) -> datetime:
    """Return the time before which an event in a repository is only known from a backfill."""
    now, feeding = ctx.clock.now(), feeds.sources_by_repo(tx).get(repo, set())
    states = [state for state in ctx.source_states(tx) if state.name in feeding]
    starts = (now if is_backfilling(state, now) else state.watched_since for state in states)
    return max(filter(None, starts), default=EARLIEST)
