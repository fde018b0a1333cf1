"""Caches each item's status, or the error in computing it, and who reviewed it; and searches those rows."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Select, exists, func, select, update

from bot.model import History, Kind, Ref, State, Status
from bot.review.reviewers import PastReview
from bot.store.bulk import chunks, fetch, put, run
from bot.store.schema import follows, item_errors, items, outdated, reviews, to_epoch

_NOT_ENDED = items.c.state.in_([State.OPEN.value, State.UNKNOWN.value])
_LATEST_REVIEWS = 500


def save(tx: Connection, refs: Sequence[Ref], computed: Iterable[tuple[Status, History]]) -> None:
    """Store statuses and mark `refs` up to date. A ref that only a commit names has no status."""
    put(tx, items, [_row(status, history) for status, history in computed], existing="replace")
    if refs:
        marked = exists().where(outdated.c.repo == follows.c.repo, outdated.c.number == follows.c.number)
        tx.execute(update(follows).where(marked).values(outdated=True))
        run(tx, "DELETE FROM unjudged WHERE repo = ? AND number = ?", [tuple(ref) for ref in refs])


def outdated_refs(tx: Connection, limit: int) -> list[Ref]:
    """Return some of the items whose status is missing or out of date."""
    query = select(outdated).order_by(outdated.c.repo, outdated.c.number).limit(limit)
    return [Ref(*row) for row in tx.execute(query)]


def mark_all_outdated(tx: Connection) -> None:
    tx.exec_driver_sql(
        "INSERT INTO unjudged SELECT repo, number FROM items WHERE true ON CONFLICT DO NOTHING"
    )


def numbered(tx: Connection, number: int) -> list[Ref]:
    """Return the items with this number: open PRs first, then by latest mail, then those with no status."""
    order = ((_NOT_ENDED & (items.c.kind == Kind.PULL.value)).desc(), items.c.last_at.desc().nulls_last())
    refs = select(items.c.repo).filter_by(number=number).order_by(*order, items.c.repo)
    fresh = select(outdated.c.repo).filter_by(number=number)
    return [Ref(repo, number) for repo in dict.fromkeys([*tx.scalars(refs).all(), *tx.scalars(fresh)])]


def get(tx: Connection, refs: Collection[Ref]) -> list[Status]:
    """Return the cached statuses, in order of ref."""
    found = []
    for some in chunks(set(refs), 400):
        wanted = ", ".join(["(?, ?)"] * len(some))
        query = f"""
            SELECT status FROM (VALUES {wanted}) AS wanted
            JOIN items ON repo = wanted.column1 AND number = wanted.column2
        """
        found += [_codec().validate_json(status) for (status,) in fetch(tx, query, tuple(chain(*some)))]
    return sorted(found, key=lambda status: status.ref)


def up_to_date(tx: Connection, refs: Collection[Ref]) -> dict[Ref, Status]:
    """Return the cached statuses of these items, less any that wait to be computed again."""
    not_current = select(outdated).union(select(item_errors.c.repo, item_errors.c.number))
    waiting = {Ref(*row) for row in tx.execute(not_current)}
    return {status.ref: status for status in get(tx, refs) if status.ref not in waiting}


def all_statuses(tx: Connection) -> Iterator[Status]:
    query = select(items.c.status).order_by(items.c.repo, items.c.number).execution_options(yield_per=1000)
    return map(_codec().validate_json, tx.scalars(query))


def not_ended(
    tx: Connection,
    repos: Collection[str],
    *,
    active_since: datetime | None = None,
    silent_since: datetime | None = None,
    authorless: bool = False,
) -> list[Status]:
    """Return the items that have not ended. Undated ones pass both time conditions.

    One that awaits a requested review, or has a correction, counts as active, however old.
    """
    query, undated = _statuses(repos).where(_NOT_ENDED), items.c.last_at.is_(None)
    if active_since:
        query = query.where(undated | (items.c.last_at >= active_since) | items.c.requested)
    if silent_since:
        query = query.where(undated | (items.c.last_at < silent_since))
    if authorless:
        query = query.where(items.c.author.is_(None))
    return _decode(tx, query)


def involving(tx: Connection, repos: Collection[str], login: str, *, active_since: datetime) -> list[Status]:
    """Return the items that this person opened, or that wait on or mention this person."""
    recent = items.c.last_at.is_(None) | (items.c.last_at >= active_since) | items.c.requested
    return _decode(
        tx, _statuses(repos).where(recent, items.c.people.contains(f" {login.lower()} ", autoescape=True))
    )


def active(tx: Connection, repos: Collection[str], since: datetime) -> list[Status]:
    return _decode(tx, _statuses(repos).where(items.c.last_at >= since))


def first_pulls(tx: Connection, repos: Collection[str]) -> dict[str, datetime]:
    """Return when each author, in lower case, was first seen with a pull request."""
    query = select(items.c.author, func.min(items.c.first_at)).where(
        items.c.repo.in_(repos),
        items.c.kind == Kind.PULL.value,
        items.c.author.is_not(None),
        items.c.first_at.is_not(None),
    )
    return dict(tx.execute(query.group_by(items.c.author)).all())


def latest(tx: Connection, repos: Collection[str], limit: int, *, issues: bool) -> list[Status]:
    query = _statuses(repos) if issues else _statuses(repos).where(items.c.kind == Kind.PULL.value)
    return _decode(tx, query.order_by(items.c.last_at.desc().nulls_last()).limit(limit))


def changed_after(tx: Connection, repos: Collection[str], time: datetime) -> set[Ref]:
    """Return the items that were seen before this time, and have later mail too."""
    query = select(items.c.repo, items.c.number).where(items.c.repo.in_(repos), items.c.last_at >= time)
    return {Ref(*row) for row in tx.execute(query.where(items.c.first_at < time))}


def search(tx: Connection, repos: Collection[str], words: Sequence[str], limit: int) -> list[Status]:
    """Return the items whose title, author or commented paths hold every word: open first, then latest."""
    query = _statuses(repos).where(*(items.c.words.contains(word.lower(), autoescape=True) for word in words))
    order = (_NOT_ENDED.desc(), items.c.last_at.desc().nulls_last(), items.c.repo, items.c.number.desc())
    return _decode(tx, query.order_by(*order).limit(limit))


def author_has_earlier_pr(tx: Connection, repos: Collection[str], status: Status) -> bool:
    """Return whether an earlier pull request by the same author is stored."""
    earlier = (items.c.first_at < status.opened_at, items.c.kind == Kind.PULL.value)
    query = select(items.c.number).where(
        items.c.repo.in_(repos), items.c.author == (status.author or "").lower()
    )
    return tx.scalar(query.where(*earlier).limit(1)) is not None


def count_by_state(tx: Connection) -> dict[str, dict[State, int]]:
    """Count the pull requests of each repository by state."""
    query = select(items.c.repo, items.c.state, func.count()).where(items.c.kind == Kind.PULL.value)
    counts: dict[str, dict[State, int]] = {}
    for repo, state, count in tx.execute(query.group_by(items.c.repo, items.c.state)):
        counts.setdefault(repo, {})[State(state)] = count
    return counts


@cache
def _codec() -> TypeAdapter[Status]:
    return TypeAdapter(Status)


def _statuses(repos: Collection[str]) -> Select[str]:
    return select(items.c.status).where(items.c.repo.in_(repos))


def _decode(tx: Connection, query: Select[str]) -> list[Status]:
    return list(map(_codec().validate_json, tx.scalars(query)))


def _row(status: Status, history: History) -> tuple[Any, ...]:
    event_times = [event.at for event in history.events if event.at]
    other_times = [commit.at for commit in history.commits if commit.at]
    for other in history.related if not status.ended else ():  # one of them may replace it
        other_times += [event.at for event in other.events if event.at]
        other_times += [commit.at for commit in other.commits if commit.at]
    author = [status.author] if status.author else []
    people = " ".join([*author, *status.waiting_on, *status.called_in, *status.asked_through_teams])
    words = " ".join([status.title or "", *status.tickets, *author, *status.files])
    return (
        *status.ref,
        status.kind.value,
        status.state.value,
        status.author and status.author.lower(),
        to_epoch(min(event_times, default=None)),
        to_epoch(max(event_times + other_times, default=None)),
        f" {people} ".lower(),
        f"{words} ".lower(),
        _codec().dump_json(status, exclude_defaults=True).decode(),
        status.awaits_requested_review or bool(status.corrections and not status.ended),
    )


def save_errors(tx: Connection, computed: Collection[Ref], errors: Mapping[Ref, str | None]) -> None:
    """Replace the errors of the items that were just computed."""
    if mended := all_errors(tx).keys() & computed:
        run(tx, "DELETE FROM item_errors WHERE repo = ? AND number = ?", list(map(tuple, mended)))
    put(tx, item_errors, [(*ref, error) for ref, error in errors.items()])


def all_errors(tx: Connection) -> dict[Ref, str | None]:
    """Return each item's error, which is None if only a date is wrong."""
    return {Ref(repo, number): error for repo, number, error in tx.execute(select(item_errors))}


def failed(tx: Connection) -> dict[Ref, str]:
    return {ref: error for ref, error in sorted(all_errors(tx).items()) if error}


def mark_errors_outdated(tx: Connection) -> None:
    run(tx, "INSERT INTO unjudged SELECT repo, number FROM item_errors WHERE true ON CONFLICT DO NOTHING", ())


def save_reviews(tx: Connection, found: Mapping[Ref, tuple[PastReview | None, datetime | None]]) -> None:
    """Replace each pull request's row. It is filed under its first review, or else the given time."""
    rows = [
        (*ref, min(review.reviewers.values(), default=to_epoch(at) or 0), json.dumps(review[1:]))
        for ref, (review, at) in found.items()
        if review
    ]
    if gone := [tuple(ref) for ref, (review, _) in found.items() if not review]:
        run(tx, "DELETE FROM reviews WHERE repo = ? AND number = ?", gone)
    put(tx, reviews, rows, existing="replace")


def latest_reviews(tx: Connection, repo: str, until: datetime) -> list[PastReview]:
    query = "SELECT number, facts FROM reviews WHERE repo = ? AND at <= ? ORDER BY at DESC LIMIT ?"
    return [
        PastReview(number, *json.loads(facts))
        for number, facts in fetch(tx, query, (repo, to_epoch(until), _LATEST_REVIEWS))
    ]
