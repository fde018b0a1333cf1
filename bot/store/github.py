"""Stores how far each pull request has been read from GitHub, and what GitHub calls each repository."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.model import Ref
from bot.store.bulk import chunks_by_repo, put
from bot.store.schema import from_epoch, github_pulls, github_repos, to_epoch


class Reading(NamedTuple):
    tried_at: datetime
    updated_at: datetime | None = None  # by GitHub's clock
    stamp: str | None = None  # None if the next reading must be a whole one
    read_at: datetime | None = None  # when its timeline was last known to be current
    checks_at: datetime | None = None  # the same, of its checks and conflicts
    error: str | None = None  # why it is set aside
    failing_since: datetime | None = None
    not_found_since: datetime | None = None


class RepoReading(NamedTuple):
    name: str  # on GitHub today
    asked_at: datetime
    error: str | None = None  # why GitHub does not show it


def readings(tx: Connection, refs: Collection[Ref]) -> dict[Ref, Reading]:
    found: dict[Ref, Reading] = {}
    for repo, numbers in chunks_by_repo(refs):
        found |= _readings(tx, (github_pulls.c.repo == repo) & github_pulls.c.number.in_(numbers))
    return found


def set_aside(tx: Connection) -> dict[Ref, Reading]:
    return _readings(tx, github_pulls.c.failing_since.is_not(None))


def not_found(tx: Connection, since: datetime) -> dict[Ref, Reading]:
    return _readings(tx, github_pulls.c.not_found_since >= since)


def save_reading(tx: Connection, ref: Ref, reading: Reading) -> None:
    values = (to_epoch(value) if isinstance(value, datetime) else value for value in reading)
    put(tx, github_pulls, [(*ref, *values)], existing="replace")


def forget_readings(tx: Connection, repos: Collection[str]) -> None:
    tx.execute(delete(github_pulls).where(github_pulls.c.repo.in_(repos)))


def repos(tx: Connection) -> dict[str, RepoReading]:
    return {repo: RepoReading(*rest) for repo, *rest in tx.execute(select(github_repos))}


def repo_reading(tx: Connection, repo: str) -> RepoReading | None:
    row = tx.execute(select(github_repos).filter_by(repo=repo)).first()
    return RepoReading(*row[1:]) if row else None


def renames(tx: Connection) -> dict[str, str]:
    """Return the present name for each former one."""
    query = select(github_repos.c.repo, github_repos.c.name).where(github_repos.c.repo != github_repos.c.name)
    return dict(tx.execute(query).all())


def save_names(tx: Connection, names: Mapping[str, str], now: datetime) -> None:
    for asked, present in names.items():
        before = tx.scalar(select(github_repos.c.name).filter_by(repo=asked))
        if before not in (None, asked, present):  # Only asking again tells whether that name leads here too.
            tx.execute(update(github_repos).filter_by(repo=before).values(asked_at=from_epoch(0)))
        tx.execute(update(github_repos).filter_by(name=asked).values(name=present))
        rows = [(repo, present, to_epoch(now), None) for repo in {asked, present}]
        put(tx, github_repos, rows, existing="replace")


def save_not_shown(tx: Connection, repo: str, error: str, now: datetime) -> None:
    put(tx, github_repos, [(repo, renames(tx).get(repo, repo), to_epoch(now), error)], existing="replace")


def _readings(tx: Connection, condition: ColumnElement[bool]) -> dict[Ref, Reading]:
    rows = tx.execute(select(github_pulls).where(condition))
    return {Ref(repo, number): Reading(*rest) for repo, number, *rest in rows}
