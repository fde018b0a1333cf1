"""Stores the text of records, compressed and with a checksum.

Records that arrive together are compressed together, as a pack. Notifications are so alike that this takes
a fraction of the room of compressing each alone.
"""

import zlib
from collections.abc import Mapping

import zstandard
from sqlalchemy import Connection, delete, func, select, update

from bot.model import Outcome
from bot.store.bulk import put
from bot.store.schema import packs, records


def add(tx: Connection, texts: Mapping[int, bytes]) -> None:
    compressed = {pack: zstandard.compress(text) for pack, text in texts.items()}
    put(tx, packs, [(pack, data, zlib.crc32(data)) for pack, data in compressed.items()])


def read(tx: Connection, pack: int) -> bytes | None:
    """Return a pack's text, or None if it is damaged."""
    row = tx.execute(select(packs.c.data, packs.c.checksum).filter_by(id=pack)).first()
    try:
        return zstandard.decompress(row.data) if row and is_intact(*row) else None
    except zstandard.ZstdError:  # It was damaged before it had a checksum.
        return None


def is_intact(data: bytes, checksum: int) -> bool:
    return zlib.crc32(data) == checksum


def damaged(tx: Connection) -> list[int]:
    return [pack for pack in tx.scalars(select(packs.c.id)).all() if read(tx, pack) is None]


def count_lost(tx: Connection) -> int:
    """Count the records whose text is damaged, or was discarded for it."""
    discarded = records.c.pack.is_(None) & (records.c.outcome != Outcome.IGNORED.value)
    return tx.scalar(select(func.count()).where(discarded | records.c.pack.in_(damaged(tx)))) or 0


def discard_damaged(tx: Connection) -> None:
    """Delete the damaged packs, so that another copy of their mail is no longer a duplicate."""
    lost = damaged(tx)
    tx.execute(update(records).where(records.c.pack.in_(lost)).values(pack=None, start=None, size=None))
    tx.execute(delete(packs).where(packs.c.id.in_(lost)))
