"""Stores how far each scheduled post has got, and which digests were made."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from bot.store.bulk import put
from bot.store.schema import cursors, digests, to_epoch


class Cursor(NamedTuple):
    seq: int  # the last record that a post covered
    at: datetime  # when that post was made
    slot: datetime  # every slot up to this time is done, with a post or without


def get(tx: Connection, name: str) -> Cursor | None:
    row = tx.execute(select(cursors.c.seq, cursors.c.at, cursors.c.slot).filter_by(name=name)).first()
    return Cursor(*row) if row else None


def move(tx: Connection, name: str, cursor: Cursor) -> None:
    put(tx, cursors, [(name, cursor.seq, to_epoch(cursor.at), to_epoch(cursor.slot))], existing="replace")


def forget(tx: Connection, name: str) -> None:
    for table in (cursors, digests):
        tx.execute(delete(table).filter_by(name=name))


def record_digest(tx: Connection, key: str, name: str, after: int, through: Cursor) -> None:
    put(tx, digests, [(key, name, after, through.seq, to_epoch(through.at))], existing="keep")


def rewind(tx: Connection, name: str, key: str, *, not_before: datetime | None = None) -> None:
    """Undo a digest that was not delivered, so that its news goes into the next.

    That one is due at once, or at the first slot after `not_before`.
    """
    undone = tx.execute(select(digests).filter_by(key=key)).first()
    if undone is None:
        return
    tx.execute(delete(digests).filter_by(key=key))
    previous = last_post_at(tx, name, undone.at)
    if previous is None and undone.after_seq == 0 and not_before is None:
        forget(tx, name)  # so that it starts with an overview again
    else:
        at = previous or undone.at - timedelta(days=1)
        move(tx, name, Cursor(undone.after_seq, at, slot=not_before or at))


def last_post_at(tx: Connection, name: str, not_after: datetime) -> datetime | None:
    at: datetime | None = tx.scalar(
        select(func.max(digests.c.at)).where(digests.c.name == name, digests.c.at <= not_after)
    )
    return at
