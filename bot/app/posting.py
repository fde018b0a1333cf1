"""Scheduled posts: digests, weekly reviews and daily DMs, from their slots into the outbox."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import partial

from bot.app import deriving, digests, freshness, readers, reports, scenes, stranded
from bot.app.context import Context
from bot.digest.personal import briefing, desk_of
from bot.digest.subscription import Subscription
from bot.digest.waits import LIVE_FOR
from bot.render import lists
from bot.render.blocks import to_slack
from bot.render.digest import thread, warnings
from bot.render.message import Message
from bot.schedule import Schedule
from bot.store import cursors, items, outbox, preferences, records, sources
from bot.store.cursors import Cursor
from bot.store.outbox import Post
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


@dataclass(frozen=True, slots=True)
class Due:
    appointment: Appointment
    cursor: Cursor | None
    draft: Draft


def appointments(ctx: Context) -> list[Appointment]:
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


def recall_stranded(ctx: Context, current: Sequence[Appointment]) -> None:
    stranded.recall(ctx, {(appointment.name, appointment.channel) for appointment in current})


def weekly_name(subscription: Subscription) -> str:
    return f"weekly:{subscription.name}"


def daily_name(user: str) -> str:
    return f"daily:{user}"


def due(ctx: Context, appointment: Appointment, *, force: bool = False) -> Due | None:
    """However many slots were missed, one post catches up."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, appointment.name)
        if cursor and not force and appointment.schedule.next_after(cursor.slot) > now:
            return None
        if outbox.count_waiting(tx, appointment.name):
            return None  # the last one is still undelivered, and a pile of them would help nobody
    deriving.judge_pending(ctx.db, ctx.rules)
    if cursor is None:
        draft = appointment.open_with()
    elif now.astimezone(appointment.schedule.zone).date() in appointment.holidays and not force:
        draft = Draft()
    else:
        draft = appointment.write(cursor)
    return Due(appointment, cursor, draft) if draft else None


def queue(ctx: Context, it: Due) -> bool:
    """Record the post, write its parts to the outbox and move the cursor, all or nothing."""
    name, now = it.appointment.name, ctx.clock.now()
    with ctx.db.write() as tx:
        if cursors.get(tx, name) != it.cursor:
            return False  # another process got there first
        last = it.cursor or Cursor(records.head(tx), now, now)
        moved = last._replace(slot=now) if it.draft.head is None else Cursor(it.draft.head, now, now)
        cursors.move(tx, name, moved)
        if not it.draft.messages:
            return False
        after = it.cursor.seq if it.cursor else 0
        key = f"{name}:{now.timestamp():.0f}:{moved.seq}"
        cursors.record_digest(tx, key, name, after, moved)
        outbox.add(tx, _posts(key, it, {"after": after, "through": moved.seq, **it.draft.facts}), now)
    return True


def why_silent(ctx: Context, appointment: Appointment, it: Due | None) -> str:
    if it:
        return "nothing to post."
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, appointment.name)
        if outbox.count_waiting(tx, appointment.name):
            return "its last post is still in the outbox."
    if cursor is None:
        return "its overview waits until its mail has been pulled."
    slot = appointment.schedule.next_after(cursor.slot).astimezone(appointment.schedule.zone)
    return f"not due until {slot:%a %Y-%m-%d %H:%M %Z}." + (
        " Add --now to post early." * appointment.is_digest
    )


def _posts(key: str, it: Due, facts: Mapping[str, int]) -> Iterator[Post]:
    first, *replies = to_slack(it.draft.messages)
    post = Post(
        key,
        it.appointment.channel,
        first | {"facts": {**facts, "replies": len(replies)}},
        it.appointment.name,
    )
    yield post
    for number, content in enumerate(replies, 1):
        yield replace(post, key=f"{key}/{number}", content=content, parent=key)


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
