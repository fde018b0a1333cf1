"""Stores how far each source has been read, and which repositories it has fed."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, insert, select, update

from bot.model import RecordFormat, SourceState
from bot.store.bulk import chunks, put
from bot.store.schema import deliveries, feeds, records, seen, sources


def states(tx: Connection) -> dict[str, SourceState]:
    return {
        row.name: SourceState(**{**row._asdict(), "bookmark": json.loads(row.bookmark)})
        for row in tx.execute(select(sources))
    }


def privacy(tx: Connection) -> dict[str, bool]:
    return dict(tx.execute(select(sources.c.name, sources.c.private)).all())


def pulled_at(tx: Connection) -> dict[str, datetime | None]:
    return dict(tx.execute(select(sources.c.name, sources.c.pulled_at)).all())


def register(tx: Connection, name: str, *, private: bool) -> int:
    if not tx.execute(update(sources).filter_by(name=name).values(private=private)).rowcount:
        tx.execute(insert(sources).values(name=name, private=private, bookmark="{}"))
    return int(tx.execute(select(sources.c.id).filter_by(name=name)).scalar_one())


def unseen(tx: Connection, source: int, ids: Sequence[str]) -> list[str]:
    query = select(seen.c.id).filter_by(source=source)
    known = {id_ for chunk in chunks(ids) for id_ in tx.scalars(query.where(seen.c.id.in_(chunk)))}
    return [id_ for id_ in ids if id_ not in known]


def advance(tx: Connection, source: int, ids: Sequence[str], bookmark: Mapping[str, Any] | None) -> None:
    put(tx, seen, [(source, id_) for id_ in ids], existing="keep")
    if bookmark is not None:
        tx.execute(update(sources).filter_by(id=source).values(bookmark=json.dumps(bookmark)))


def record_success(tx: Connection, source: int, *, began: datetime, ended: datetime) -> None:
    """Record a complete pull. The first one is dated by its end, so a long backfill does not look stale."""
    this = update(sources).filter_by(id=source)
    tx.execute(this.values(pulled_at=began, tried_at=ended, failing_since=None, error=None))
    tx.execute(this.filter_by(watched_since=None).values(watched_since=began, pulled_at=ended))


def record_failure(tx: Connection, source: int, error: str, *, ended: datetime) -> None:
    this = update(sources).filter_by(id=source)
    tx.execute(this.values(tried_at=ended, error=error.replace("\0", "")))
    tx.execute(this.filter_by(failing_since=None).values(failing_since=ended))


def record_repos(tx: Connection, source: int, repos: Collection[str]) -> None:
    put(tx, feeds, [(repo, source) for repo in repos], existing="keep")


def rebuild_feeds(tx: Connection) -> None:
    pairs = select(records.c.repo, deliveries.c.source).join(deliveries, deliveries.c.seq == records.c.seq)
    pairs = pairs.where(records.c.repo.is_not(None), records.c.medium != RecordFormat.GITHUB.value)
    tx.execute(insert(feeds).from_select(["repo", "source"], pairs.distinct()))


def sources_by_repo(tx: Connection) -> dict[str, set[str]]:
    """Return the names of the sources that have fed each repository."""
    found: dict[str, set[str]] = {}
    for repo, name in tx.execute(
        select(feeds.c.repo, sources.c.name).join(sources, sources.c.id == feeds.c.source)
    ):
        found.setdefault(repo, set()).add(name)
    return found
