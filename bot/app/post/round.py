"""Keeping appointments: from a slot that has come to the outbox."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses
from bot.app.post.scheduled import Appointment, Draft
from bot.render.output.slack import to_slack
from bot.store import cursors, outbox, records
from bot.store.cursors import Cursor
from bot.store.outbox import Post


@dataclass(frozen=True, slots=True)
class Due:
    appointment: Appointment
    cursor: Cursor | None
    draft: Draft


def compose_if_due(ctx: Context, appointment: Appointment, *, force: bool = False) -> Due | None:
    """However many slots were missed, one post catches up."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, appointment.name)
        if cursor and not force and appointment.schedule.next_after(cursor.slot) > now:
            return None
        if outbox.count_waiting(tx, appointment.name):
            return None  # the last one is still undelivered, and a pile of them would help nobody
    refresh_statuses(ctx.db, ctx.rules)
    if cursor is None:
        draft = appointment.open_with()
    elif now.astimezone(appointment.schedule.zone).date() in appointment.holidays and not force:
        draft = Draft()
    else:
        draft = appointment.write(cursor)
    return Due(appointment, cursor, draft) if draft else None


def queue_post(ctx: Context, it: Due) -> bool:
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


def explain_no_post(ctx: Context, appointment: Appointment, it: Due | None) -> str:
    if it:
        return "nothing to post."
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, appointment.name)
        if outbox.count_waiting(tx, appointment.name):
            return "its last post is still in the outbox."
    if cursor is None:
        return "its overview waits until its mail has been pulled."
    slot = appointment.schedule.next_after(cursor.slot).astimezone(appointment.schedule.zone)
    hint = " Add --now to post early." if appointment.is_digest else ""
    return f"not due until {slot:%a %Y-%m-%d %H:%M %Z}.{hint}"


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
