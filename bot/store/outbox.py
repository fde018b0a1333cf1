"""Stores the posts that are on their way to Slack, and which of its requests have been taken."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import chain, count
from typing import Any

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from bot.store.schema import follows, outbox, requests


class Delivery(StrEnum):
    PENDING = "pending"
    UNSURE = "unsure"  # a request has left, and Slack may or may not have acted on it
    SENT = "sent"
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class Post:
    key: str  # unique; it travels in the message's metadata, so that the message can be found again
    channel: str  # a channel's id, or a user's for a DM
    content: Mapping[str, Any]
    owner: str | None = None  # the cursor's name, for a scheduled post
    thread_ts: str | None = None  # the thread to post in, if it exists already
    parent: str | None = None  # or the key of the post to reply to
    edits: str | None = None  # or the key of the post to replace
    expires_at: datetime | None = None
    repos: tuple[str, ...] = ()  # that it may tell of; the channel's right to see them is checked at sending


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    post: Post
    state: Delivery
    queued_at: datetime
    retry_at: datetime | None
    attempts: int
    error: str | None
    ts: str | None


_WAITING = outbox.c.state.in_([Delivery.PENDING.value, Delivery.UNSURE.value])


def add(tx: Connection, posts: Iterable[Post], now: datetime) -> None:
    """Queue posts in order. One whose key is taken was queued before, and is left out."""
    for post in posts:
        if get(tx, post.key) is None:
            row = asdict(post) | {"content": json.dumps(post.content), "repos": " ".join(post.repos)}
            tx.execute(insert(outbox).values(**row, state=Delivery.PENDING.value, queued_at=now, attempts=0))


def unused_key(tx: Connection, stem: str) -> str:
    """Return a free key that starts with `stem`, for a post that its caller keeps from being doubled."""
    keys = chain([stem], (f"{stem}.{number}" for number in count(2)))
    return next(key for key in keys if get(tx, key) is None)


def get(tx: Connection, key: str) -> OutboxEntry | None:
    row = tx.execute(select(outbox).filter_by(key=key)).first()
    return _entry(row) if row else None


def next_per_channel(tx: Connection) -> list[OutboxEntry]:
    """Return each channel's oldest waiting post."""
    first = select(func.min(outbox.c.id)).where(_WAITING).group_by(outbox.c.channel)
    return [
        _entry(row) for row in tx.execute(select(outbox).where(outbox.c.id.in_(first)).order_by(outbox.c.id))
    ]


def waiting_for(tx: Connection, channel: str) -> list[OutboxEntry]:
    query = select(outbox).filter_by(channel=channel).where(_WAITING).order_by(outbox.c.id)
    return [_entry(row) for row in tx.execute(query)]


def count_waiting(tx: Connection, owner: str | None = None) -> int:
    query = select(func.count()).where(_WAITING)
    return tx.scalar(query.where(outbox.c.owner == owner) if owner else query) or 0


def dropped_since(tx: Connection, time: datetime) -> list[OutboxEntry]:
    """Return the posts that were given up. One that was no longer wanted has no error."""
    query = select(outbox).filter_by(state=Delivery.DROPPED.value).where(outbox.c.queued_at >= time)
    return [_entry(row) for row in tx.execute(query.order_by(outbox.c.id))]


def claim(tx: Connection, entry: OutboxEntry, *, look_at: datetime) -> bool:
    """Mark that a request is about to leave. Return False if another sender has touched the entry since."""
    unchanged = update(outbox).filter_by(key=entry.post.key, state=entry.state.value, attempts=entry.attempts)
    claimed = unchanged.values(
        state=Delivery.UNSURE.value, attempts=entry.attempts + 1, retry_at=_rounded_up(look_at)
    )
    return bool(tx.execute(claimed).rowcount)


def unclaim(tx: Connection, entry: OutboxEntry) -> None:
    """Undo `claim`, unless a sender that took over while the request was under way has claimed it since."""
    ours = update(outbox).filter_by(
        key=entry.post.key, state=Delivery.UNSURE.value, attempts=entry.attempts + 1
    )
    tx.execute(ours.values(state=Delivery.PENDING.value, error=None, retry_at=None))


def mark(
    tx: Connection, key: str, state: Delivery, *, ts: str | None = None, error: str | None = None
) -> None:
    tx.execute(
        update(outbox)
        .filter_by(key=key)
        .values(state=state.value, ts=ts, error=error, retry_at=None, repos="")
    )


def defer(tx: Connection, key: str, error: str, until: datetime) -> None:
    tx.execute(update(outbox).filter_by(key=key).values(error=error, retry_at=_rounded_up(until)))


def make_standalone(tx: Connection, key: str, thread_ts: str | None) -> None:
    """Turn a waiting edit or reply into a new message."""
    tx.execute(update(outbox).filter_by(key=key).values(edits=None, parent=None, thread_ts=thread_ts))


def replace_card(tx: Connection, old: str, new: str) -> None:
    """Point a card's follow, and its waiting edits and replies, at the post that replaces it."""
    for column in ("edits", "parent"):
        tx.execute(update(outbox).where(_WAITING, outbox.c[column] == old).values({column: new}))
    tx.execute(update(follows).filter_by(card=old).values(card=new))


def remove(tx: Connection, key: str) -> bool:
    """Delete a waiting post. Return False if it is no longer waiting."""
    return bool(tx.execute(delete(outbox).filter_by(key=key).where(_WAITING)).rowcount)


def withdraw(tx: Connection, owner: str) -> None:
    tx.execute(delete(outbox).filter_by(owner=owner, state=Delivery.PENDING.value))


def prune(tx: Connection, before: datetime) -> None:
    """Delete finished posts, except those that a waiting post or a follow still points at."""
    waiting = outbox.alias()
    pointed_at = select(waiting.c.id).where(
        waiting.c.state.in_([Delivery.PENDING.value, Delivery.UNSURE.value]),
        or_(waiting.c.parent == outbox.c.key, waiting.c.edits == outbox.c.key),
    )
    unused = (~pointed_at.exists(), outbox.c.key.not_in(select(follows.c.card)))
    tx.execute(delete(outbox).where(~_WAITING, outbox.c.queued_at < before, *unused))


def _rounded_up(time: datetime) -> datetime:
    """Round up to the whole second that is stored, so that a wait never comes out short."""
    return time + timedelta(microseconds=999_999)


def _entry(row: Any) -> OutboxEntry:
    values = {field.name: getattr(row, field.name) for field in fields(Post)}
    values.update(content=json.loads(row.content), repos=tuple(row.repos.split()))
    post = Post(**values)
    return OutboxEntry(
        post, Delivery(row.state), row.queued_at, row.retry_at, row.attempts, row.error, row.ts
    )


def claim_request(tx: Connection, id_: str, now: datetime) -> bool:
    """Record a request, and return whether it is new."""
    if tx.scalar(select(requests.c.id).filter_by(id=id_)):
        return False
    tx.execute(insert(requests).values(id=id_, at=now))
    return True


def prune_requests(tx: Connection, before: datetime) -> None:
    tx.execute(delete(requests).where(requests.c.at < before))
