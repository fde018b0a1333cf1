"""What is posted on a schedule: digests, weekly reviews and daily DMs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial

from bot.app import digests, freshness, readers, reports, scenes
from bot.app.context import Context
from bot.digest.personal import briefing, desk_of
from bot.digest.subscription import Subscription
from bot.digest.waits import LIVE_FOR
from bot.render import lists
from bot.render.digest import thread, warnings
from bot.render.message import Message
from bot.schedule import Schedule
from bot.store import items, preferences, records, sources
from bot.store.cursors import Cursor
from bot.store.preferences import Person
from bot.store.sources import SourceState

_BACKFILL_GRACE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Draft:
    messages: Sequence[Message] = ()  # none if there is nothing to say
    head: int | None = None  # the last record that it deals with; None leaves them all for the next
    facts: Mapping[str, int] = field(default_factory=dict)  # for the message's metadata


@dataclass(frozen=True, slots=True)
class Appointment:
    name: str  # of its cursor
    channel: str
    schedule: Schedule
    write: Callable[[Cursor], Draft]
    open_with: Callable[[], Draft | None] = Draft  # None: not yet
    holidays: Sequence[date] = ()
    is_digest: bool = False


def current(ctx: Context) -> list[Appointment]:
    with ctx.db.read() as tx:
        subscriptions, people = readers.subscriptions(ctx, tx), preferences.everybody(tx)
    found = []
    for it in subscriptions:
        write, opening = partial(_digest, ctx, it), partial(_overview, ctx, it)
        found.append(
            Appointment(it.name, it.channel, it.digest_schedule, write, opening, it.holidays, is_digest=True)
        )
        if weekly := it.weekly_schedule:
            write = partial(_weekly, ctx, it)
            found.append(Appointment(weekly_name(it), it.channel, weekly, write, holidays=it.holidays))
    daily = ((person, person.daily) for person in people.values() if person.daily)
    return found + [
        Appointment(daily_name(p.user), p.user, at, partial(_briefing, ctx, p)) for p, at in daily
    ]


def weekly_name(subscription: Subscription) -> str:
    return f"weekly:{subscription.name}"


def daily_name(user: str) -> str:
    return f"daily:{user}"


def _digest(ctx: Context, subscription: Subscription, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader = readers.for_subscription(ctx, tx, subscription)
    digest, head = digests.make(
        ctx, lambda tx: scenes.since_cursor(ctx, tx, reader.renew(tx), cursor), subscription
    )
    if not (digest.has_news or digest.scene.warnings):
        return Draft()  # mail that is not worth a post counts in the next
    return Draft(thread(digest, reader.view), head, {"mails": digest.scene.mails})


def _overview(ctx: Context, subscription: Subscription) -> Draft | None:
    """It waits for the backfill, which is not news and so would never be told."""
    with ctx.db.read() as tx:
        reader, states = readers.for_subscription(ctx, tx, subscription), sources.states(tx)
        theirs = [states[source.label] for source in freshness.sources_of(ctx, tx, reader.repos)]
    if not reader.repos or any(_is_backfilling(state, reader.view.now) for state in theirs):
        return None
    digest, head = digests.make(ctx, lambda tx: scenes.overview(ctx, tx, reader.renew(tx)), subscription)
    return Draft(thread(digest, reader.view), head, {"mails": digest.scene.mails})


def _is_backfilling(state: SourceState, now: datetime) -> bool:
    """One that could not even begin, or has been failing for long, is not waited for."""
    if state.pulled_at or not state.failing_since:
        return not state.pulled_at
    return bool(state.bookmark) and now - state.failing_since < _BACKFILL_GRACE


def _weekly(ctx: Context, subscription: Subscription, _cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader, head = readers.for_subscription(ctx, tx, subscription), records.head(tx)
    return Draft([reports.weekly_review(ctx, reader, reader.view.now)] if reader.repos else [], head)


def _briefing(ctx: Context, person: Person, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader, head = readers.for_place(ctx, tx, person.user), records.head(tx)
        now, news = reader.view.now, records.news_after(tx, reader.repos, cursor.seq)
        theirs = items.involving(tx, reader.repos, person.login, active_since=min(cursor.at, now - LIVE_FOR))
        hidden = reports.snoozes(tx, reader, theirs)
        changes = scenes.changes(ctx, tx, news._replace(refs=news.refs & {status.ref for status in theirs}))
        behind = freshness.warnings(ctx, tx, reader, {status.ref.repo for status in theirs})
    desk = desk_of(person.login, (status for status in theirs if status.ref not in hidden), now)
    told = briefing(person.login, desk, changes, cursor.at, now)
    return Draft([lists.briefing(told, reader.view).plus(*warnings(behind))] if told else [], head)
