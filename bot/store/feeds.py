"""Stores which source delivered each record, and from that, which repositories are private.

Privacy is fixed at delivery, so no later change to a source's name or address can publish its mail.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.store.bulk import chunks, placeholders, put, run
from bot.store.schema import deliveries, feeds, sources

# A private mail that says nothing of a pull request neither hides a repository nor reveals one.
_ADD_FEEDS = """
    INSERT INTO feeds (repo, source, private, first_at, last_at)
    SELECT repo, source, max(CASE WHEN private THEN 1 ELSE 0 END) = 1, min(at), max(at)
    FROM deliveries JOIN records ON records.seq = deliveries.seq
    WHERE {} AND repo IS NOT NULL AND medium != 'github'
      AND (outcome = 'read' OR NOT private OR medium = 'github-reply')
    GROUP BY repo, source
    ON CONFLICT (repo, source) DO UPDATE SET
        private = feeds.private OR excluded.private,
        first_at = coalesce(CASE WHEN excluded.first_at < feeds.first_at THEN excluded.first_at END,
                            feeds.first_at, excluded.first_at),
        last_at = coalesce(CASE WHEN excluded.last_at > feeds.last_at THEN excluded.last_at END,
                           feeds.last_at, excluded.last_at)
"""


class Deliverer(NamedTuple):
    source: int
    private: bool


class Feed(NamedTuple):
    """One source's mail about one repository."""

    repo: str
    source: str  # its name
    private: bool
    first_at: datetime | None
    last_at: datetime | None


def record_delivery(tx: Connection, by: Deliverer, seqs: Collection[int]) -> None:
    put(tx, deliveries, [(seq, *by) for seq in seqs], existing="replace" if by.private else "keep")
    for some in chunks(seqs):
        run(tx, _ADD_FEEDS.format(f"deliveries.seq IN ({placeholders(some)})"), tuple(some))


def set_privacy(tx: Connection, source: int, *, private: bool) -> None:
    """Change the privacy of all that a source has delivered."""
    tx.execute(update(deliveries).filter_by(source=source).values(private=private))
    tx.execute(delete(feeds).filter_by(source=source))
    run(tx, _ADD_FEEDS.format("source = ?"), (source,))


def rebuild(tx: Connection) -> None:
    tx.execute(delete(feeds))
    run(tx, _ADD_FEEDS.format("true"), ())


def all_feeds(tx: Connection) -> list[Feed]:
    query = select(feeds.c.repo, sources.c.name, feeds.c.private, feeds.c.first_at, feeds.c.last_at)
    return [Feed(*row) for row in tx.execute(query.join(sources, sources.c.id == feeds.c.source))]


def repos(tx: Connection) -> set[str]:
    return set(tx.scalars(select(feeds.c.repo)))


def sources_by_repo(tx: Connection) -> dict[str, set[str]]:
    """Return the names of the sources that have fed each repository."""
    found: dict[str, set[str]] = {}
    query = select(feeds.c.repo, sources.c.name).join(sources, sources.c.id == feeds.c.source)
    for repo, name in tx.execute(query):
        found.setdefault(repo, set()).add(name)
    return found


def private_feeds(tx: Connection) -> list[tuple[str, int]]:
    """Return each private repository with the id of each source that made it so."""
    return [
        (repo, source)
        for repo, source in tx.execute(select(feeds.c.repo, feeds.c.source).where(feeds.c.private))
    ]
