"""Stores the tags that commit mail tells of."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from bot.model import Tag
from bot.store.bulk import put
from bot.store.schema import commits, tags, to_epoch


def add(tx: Connection, pushed: Iterable[Tag]) -> None:
    put(tx, tags, [(tag.repo, tag.name, to_epoch(tag.at), tag.sha) for tag in pushed], existing="keep")


def in_repos(tx: Connection, repos: Collection[str]) -> list[Tag]:
    """Return each tag as it was last pushed, oldest first, less those that were deleted."""
    rows = tx.execute(select(tags).where(tags.c.repo.in_(repos)).order_by(tags.c.at))
    latest = {(row.repo, row.name): Tag(*row) for row in rows}
    return sorted((tag for tag in latest.values() if tag.sha), key=lambda tag: tag.at)


def with_its_commit(tx: Connection, tag: Tag) -> Tag:
    """Date a tag by its commit, if that was seen. A release is often tagged days later, after a vote."""
    query = select(commits.c.at, commits.c.message).where(
        commits.c.repo == tag.repo, commits.c.at <= tag.at, commits.c.sha.startswith(tag.sha[:7])
    )
    commit = tx.execute(query.order_by(commits.c.at).limit(1)).first()
    return tag._replace(at=commit.at, message=commit.message) if commit else tag
