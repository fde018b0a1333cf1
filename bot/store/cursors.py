"""Stores how far each scheduled post has got, and which digests were made."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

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


def rewind(tx: Connection, name: str, key: str) -> None:
    """Undo a cursor's last digest, which was never delivered. With none before it, start afresh."""
    tx.execute(delete(digests).filter_by(key=key))
    earlier = select(digests.c.through_seq, digests.c.at).filter_by(name=name)
    if last := tx.execute(earlier.order_by(digests.c.at.desc(), digests.c.through_seq.desc())).first():
        move(tx, name, Cursor(last.through_seq, last.at, slot=last.at))
    else:
        forget(tx, name)
