"""The posting round: composes the scheduled posts that are due, and puts them in the outbox."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses
from bot.app.post.scheduled import Draft, ScheduledPost, scheduled_posts
from bot.app.post.undeliverable import requeue_for_new_channel
from bot.names import is_channel_name
from bot.render.output.slack import to_slack
from bot.store import cursors, outbox, records
from bot.store.cursors import Cursor
from bot.store.outbox import Post

_CLOCK_SKEW = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class DuePost:
    scheduled_post: ScheduledPost
    cursor: Cursor | None
    draft: Draft


@dataclass(frozen=True, slots=True)
class PostResult:
    """What one round did about one scheduled post."""

    scheduled_post: ScheduledPost
    draft: Draft | None = None  # None if it was not due
    queued: bool = False
    error: Exception | None = None


def post_due(ctx: Context, *, force_digests: bool = False, dry_run: bool = False) -> list[PostResult]:
    """Run one posting round: compose each scheduled post that is due, and put it in the outbox.

    An error is returned rather than raised, so that one subscription cannot hold up the others.
    """
    ctx = ctx.with_new_github_wait()
    scheduled = scheduled_posts(ctx)
    if not dry_run:
        requeue_for_new_channel(ctx, scheduled)
    results = []
    for scheduled_post in scheduled:
        if is_channel_name(scheduled_post.channel) and not dry_run:
            results.append(PostResult(scheduled_post))
            continue
        try:
            due = compose_if_due(ctx, scheduled_post, force=force_digests and scheduled_post.is_digest)
            queued = bool(due and not dry_run and queue_post(ctx, due))
            results.append(PostResult(scheduled_post, due.draft if due else None, queued))
        except Exception as error:
            results.append(PostResult(scheduled_post, error=error))
    return results


def compose_if_due(ctx: Context, scheduled_post: ScheduledPost, *, force: bool = False) -> DuePost | None:
    """Compose a post if its time has come. However many times were missed, one post catches up."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, scheduled_post.name)
        usable = cursor and _not_after(tx, scheduled_post.name, cursor, now)
        if usable and not force and scheduled_post.schedule.next_after(usable.slot) > now:
            return None
        if outbox.count_waiting(tx, scheduled_post.name):
            return None  # the last one is still undelivered, and a pile of them would help nobody
    refresh_statuses(ctx)
    if usable is None:
        draft = scheduled_post.compose_first()
    elif now.astimezone(scheduled_post.schedule.zone).date() in scheduled_post.holidays and not force:
        draft = Draft()
    else:
        draft = scheduled_post.compose(usable)
    return DuePost(scheduled_post, cursor, draft) if draft else None


def queue_post(ctx: Context, due: DuePost) -> bool:
    """Write a post to the outbox and move its cursor in one transaction. Return whether it was queued."""
    name, now = due.scheduled_post.name, ctx.clock.now()
    with ctx.db.write() as tx:
        if cursors.get(tx, name) != due.cursor:
            return False  # another process got there first
        last = _not_after(tx, name, due.cursor, now) if due.cursor else Cursor(records.last_seq(tx), now, now)
        moved = (
            last._replace(slot=now) if due.draft.last_seq is None else Cursor(due.draft.last_seq, now, now)
        )
        cursors.move(tx, name, moved)
        if not due.draft.messages:
            return False
        after = due.cursor.seq if due.cursor else 0
        key = outbox.unused_key(tx, f"{name}:{now.timestamp():.0f}:{moved.seq}")
        cursors.record_digest(tx, key, name, after, moved)
        outbox.add(tx, _posts(key, due, {"after": after, "through": moved.seq, **due.draft.facts}), now)
    return True


def explain_no_post(ctx: Context, result: PostResult) -> str:
    """Say why a round had no message for this scheduled post."""
    if result.draft:
        return "nothing to post."
    if is_channel_name(result.scheduled_post.channel):
        return f"it waits until {result.scheduled_post.channel} has been found."
    name, schedule = result.scheduled_post.name, result.scheduled_post.schedule
    with ctx.db.read() as tx:
        cursor = cursors.get(tx, name)
        cursor = cursor and _not_after(tx, name, cursor, ctx.clock.now())
        if outbox.count_waiting(tx, name):
            return "its last post is still in the outbox."
    if cursor is None:
        return "its overview waits until its mail has been pulled."
    slot = schedule.next_after(cursor.slot).astimezone(schedule.zone)
    hint = " Add --now to post early." if result.scheduled_post.is_digest else ""
    return f"not due until {slot:%a %Y-%m-%d %H:%M %Z}.{hint}"


def _not_after(tx: Connection, name: str, cursor: Cursor, now: datetime) -> Cursor:
    """Return a cursor without the times that a wrong clock gave it, which would hold up every post."""
    if max(cursor.at, cursor.slot) <= now + _CLOCK_SKEW:
        return cursor
    at = cursors.last_post_at(tx, name, now) or now - timedelta(days=1)
    return Cursor(cursor.seq, at, slot=at)


def _posts(key: str, due: DuePost, facts: Mapping[str, int]) -> Iterator[Post]:
    first, *replies = to_slack(due.draft.messages)
    post = Post(
        key,
        due.scheduled_post.channel,
        first | {"facts": {**facts, "replies": len(replies)}},
        due.scheduled_post.name,
        repos=due.draft.repos,
    )
    yield post
    for number, content in enumerate(replies, 1):
        yield replace(post, key=f"{key}/{number}", content=content, parent=key)
