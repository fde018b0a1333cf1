"""Stores the latest DM of each kind that one member's command sent another about an item."""

from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, select

from bot.model import Ref
from bot.store.bulk import put
from bot.store.schema import notices, to_epoch


class NoticeKind(StrEnum):
    REQUEST = "request"  # for a review, or its withdrawal
    ANSWER = "answer"  # to that
    NUDGE = "nudge"


class Notice(NamedTuple):
    user: str  # who gets it
    ref: Ref
    kind: NoticeKind
    sender: str
    words: str  # that go before the item: "ana asks you to review"
    at: datetime
    post: str | None = None  # its key in the outbox; None while it is held for somebody who is away


def get(tx: Connection, user: str, ref: Ref, kind: NoticeKind) -> Notice | None:
    row = tx.execute(select(notices).filter_by(user_id=user, kind=kind.value, **ref._asdict())).first()
    return _notice(row) if row else None


def sent_by(tx: Connection, sender: str, ref: Ref, kind: NoticeKind) -> list[Notice]:
    query = select(notices).filter_by(sender=sender, kind=kind.value, **ref._asdict())
    return list(map(_notice, tx.execute(query)))


def held_for(tx: Connection, user: str) -> list[Notice]:
    query = select(notices).filter_by(user_id=user, post=None).order_by(notices.c.at, notices.c.number)
    return list(map(_notice, tx.execute(query)))


def save(tx: Connection, notice: Notice) -> None:
    user, ref, kind, sender, words, at, post = notice
    put(tx, notices, [(user, *ref, kind.value, sender, words, to_epoch(at), post)], existing="replace")


def remove(tx: Connection, notice: Notice) -> None:
    tx.execute(delete(notices).filter_by(user_id=notice.user, kind=notice.kind.value, **notice.ref._asdict()))


def prune(tx: Connection, before: datetime) -> None:
    tx.execute(delete(notices).where(notices.c.at < before, notices.c.post.is_not(None)))


def _notice(row: Row[Any]) -> Notice:
    ref, kind = Ref(row.repo, row.number), NoticeKind(row.kind)
    return Notice(row.user_id, ref, kind, row.sender, row.words, row.at, row.post)
