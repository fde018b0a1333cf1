"""Stores each source's name and location, how far it has been read, any failure, and past look-ups."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, or_, select, update

from bot.model import Ref, SourceState
from bot.store.bulk import chunks, put
from bot.store.schema import lookups, seen, sources, to_epoch


def states(tx: Connection) -> dict[str, SourceState]:
    return {row.name: _state(row) for row in tx.execute(select(sources))}


def state(tx: Connection, name: str) -> SourceState | None:
    row = tx.execute(select(sources).filter_by(name=name)).first()
    return _state(row) if row else None


def _state(row: Any) -> SourceState:
    return SourceState(
        **row._asdict() | {"bookmark": json.loads(row.bookmark), "missing": json.loads(row.missing)}
    )


def pulled_at(tx: Connection) -> dict[str, datetime | None]:
    return dict(tx.execute(select(sources.c.name, sources.c.pulled_at)).all())


def register(tx: Connection, name: str, *, private: bool) -> int:
    """Return the id of the source with this name, which is added if there is none."""
    if not tx.scalar(select(sources.c.id).filter_by(name=name)):
        tx.execute(insert(sources).values(name=name, private=private, bookmark="{}"))
    return int(tx.execute(select(sources.c.id).filter_by(name=name)).scalar_one())


def change(tx: Connection, source: int, **columns: Any) -> None:
    tx.execute(update(sources).filter_by(id=source).values(**columns))


def unseen(tx: Connection, source: int, ids: Sequence[str]) -> list[str]:
    query = select(seen.c.id).filter_by(source=source)
    stored = map(_storable, ids)
    known = {id_ for chunk in chunks(stored) for id_ in tx.scalars(query.where(seen.c.id.in_(chunk)))}
    return [id_ for id_ in ids if _storable(id_) not in known]


def advance(tx: Connection, source: int, ids: Sequence[str], bookmark: Mapping[str, Any] | None) -> None:
    put(tx, seen, [(source, _storable(id_)) for id_ in ids], existing="keep")
    if bookmark is not None:
        change(tx, source, bookmark=json.dumps(bookmark))


def record_missing(tx: Connection, source: int, missing: Sequence[str], now: datetime) -> None:
    before = json.loads(tx.execute(select(sources.c.missing).filter_by(id=source)).scalar_one())
    if set(missing) - set(before):
        change(tx, source, missing_at=now)
    if set(missing) != set(before):
        change(tx, source, missing=json.dumps(sorted(missing)))


def record_success(tx: Connection, source: int, *, began: datetime, ended: datetime) -> None:
    """Record a complete pull. The first one is dated by its end, so a long backfill does not look stale."""
    change(tx, source, pulled_at=began, tried_at=ended, failing_since=None, error=None)
    first = update(sources).filter_by(id=source, watched_since=None)
    tx.execute(first.values(watched_since=began, pulled_at=ended))


def extend_coverage(tx: Connection, source: int, back_to: datetime) -> None:
    shorter = or_(sources.c.covered_from.is_(None), sources.c.covered_from > back_to)
    tx.execute(update(sources).filter_by(id=source).where(shorter).values(covered_from=back_to))


def record_failure(tx: Connection, source: int, error: str, *, ended: datetime) -> None:
    change(tx, source, tried_at=ended, error=_storable(error))
    tx.execute(update(sources).filter_by(id=source, failing_since=None).values(failing_since=ended))


def _storable(text: str) -> str:
    """Escape what a database refuses, as in a file name that is not UTF-8."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\0")


class Lookup(NamedTuple):
    at: datetime
    bookmark: Mapping[str, Any]


def last_lookup(tx: Connection, via: str, ref: Ref) -> Lookup | None:
    row = tx.execute(select(lookups.c.at, lookups.c.bookmark).filter_by(via=via, **ref._asdict())).first()
    return Lookup(row.at, json.loads(row.bookmark)) if row else None


def save_lookup(tx: Connection, via: str, ref: Ref, lookup: Lookup) -> None:
    put(tx, lookups, [(via, *ref, to_epoch(lookup.at), json.dumps(lookup.bookmark))], existing="replace")
