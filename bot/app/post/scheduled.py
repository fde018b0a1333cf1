"""What is posted on a schedule: digests, weekly reviews and daily DMs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial

from bot.app.audience import all_subscriptions, audience_of_conversation, audience_of_subscription
from bot.app.context import Context
from bot.app.query import freshness
from bot.app.query.digest import input_since_cursor, load_changes, make_digest, overview_input
from bot.app.query.lists import active_snoozes, weekly_message
from bot.digest.personal import briefing, desk_of
from bot.digest.waits import LIVE_FOR
from bot.render import lists
from bot.render.digest import thread, warnings
from bot.render.message import Message
from bot.schedule import Schedule
from bot.store import preferences, records, sources, status_cache
from bot.store.cursors import Cursor
from bot.store.preferences import Person
from bot.store.sources import SourceState
from bot.subscription import Subscription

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


def scheduled_posts(ctx: Context) -> list[Appointment]:
    with ctx.db.read() as tx:
        subscriptions, people = all_subscriptions(ctx, tx), preferences.everybody(tx)
    found = []
    for it in subscriptions:
        write, opening = partial(_digest, ctx, it), partial(_overview, ctx, it)
        found.append(
            Appointment(it.name, it.channel, it.digest_schedule, write, opening, it.holidays, is_digest=True)
        )
        if weekly := it.weekly_schedule:
            write = partial(_weekly, ctx, it)
            found.append(Appointment(weekly_cursor_name(it), it.channel, weekly, write, holidays=it.holidays))
    daily = ((person, person.daily) for person in people.values() if person.daily)
    return found + [
        Appointment(daily_cursor_name(p.user), p.user, at, partial(_briefing, ctx, p)) for p, at in daily
    ]


def weekly_cursor_name(subscription: Subscription) -> str:
    return f"weekly:{subscription.name}"


def daily_cursor_name(user: str) -> str:
    return f"daily:{user}"


def _digest(ctx: Context, subscription: Subscription, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader = audience_of_subscription(ctx, tx, subscription)
    digest, head = make_digest(
        ctx, lambda tx: input_since_cursor(ctx, tx, reader.renew(tx), cursor), subscription
    )
    if not (digest.has_news or digest.scene.warnings):
        return Draft()  # mail that is not worth a post counts in the next
    return Draft(thread(digest, reader.view), head, {"mails": digest.scene.mails})


def _overview(ctx: Context, subscription: Subscription) -> Draft | None:
    """It waits for the backfill, which is not news and so would never be told."""
    with ctx.db.read() as tx:
        reader, states = audience_of_subscription(ctx, tx, subscription), sources.states(tx)
        theirs = [states[source.label] for source in freshness.sources_of(ctx, tx, reader.repos)]
    if not reader.repos or any(_is_backfilling(state, reader.view.now) for state in theirs):
        return None
    digest, head = make_digest(ctx, lambda tx: overview_input(ctx, tx, reader.renew(tx)), subscription)
    return Draft(thread(digest, reader.view), head, {"mails": digest.scene.mails})


def _is_backfilling(state: SourceState, now: datetime) -> bool:
    """One that could not even begin, or has been failing for long, is not waited for."""
    if state.pulled_at or not state.failing_since:
        return not state.pulled_at
    return bool(state.bookmark) and now - state.failing_since < _BACKFILL_GRACE


def _weekly(ctx: Context, subscription: Subscription, _cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader, head = audience_of_subscription(ctx, tx, subscription), records.head(tx)
    return Draft([weekly_message(ctx, reader, reader.view.now)] if reader.repos else [], head)


def _briefing(ctx: Context, person: Person, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        reader, head = audience_of_conversation(ctx, tx, person.user), records.head(tx)
        now, news = reader.view.now, records.news_after(tx, reader.repos, cursor.seq)
        theirs = status_cache.involving(
            tx, reader.repos, person.login, active_since=min(cursor.at, now - LIVE_FOR)
        )
        hidden = active_snoozes(tx, reader, theirs)
        changes = load_changes(ctx, tx, news._replace(refs=news.refs & {status.ref for status in theirs}))
        behind = freshness.warnings(ctx, tx, reader, {status.ref.repo for status in theirs})
    desk = desk_of(person.login, (status for status in theirs if status.ref not in hidden), now)
    told = briefing(person.login, desk, changes, cursor.at, now)
    return Draft([lists.briefing(told, reader.view).plus(*warnings(behind))] if told else [], head)
