"""Stores events and commits, and loads an item's history."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, delete, select

from bot.model import Commit, Event, History, Kind, PagePosition, ParseResult, Ref, Verb
from bot.review import LANDING_WINDOW, NEARBY_PLACES, numbers_named
from bot.store.bulk import chunks, fetch, placeholders, put, run
from bot.store.schema import closes, commits, events, feeds, from_epoch, items, links, outdated, to_epoch

_KINDS = {kind.value: kind for kind in Kind}
_VERBS = {verb.value: verb for verb in Verb}
_NO_POSITION = (None, None)

# {new} is the side that just arrived. It comes first, so that the join starts from its few rows.
_LINK_NEARBY = """
    INSERT INTO links (repo, number, seq)
    SELECT closes.repo, closes.number, commits.seq FROM {new} CROSS JOIN {old}
    WHERE {new}.seq BETWEEN ? AND ? AND {old}.repo = {new}.repo
      AND {old}.{axis} BETWEEN {new}.{axis} - ? AND {new}.{axis} + ? {also}
    ON CONFLICT DO NOTHING
"""


def add(tx: Connection, seqs: Sequence[int], parsed_records: Sequence[ParseResult]) -> None:
    """Store the records' events and commits, and mark the items concerned as outdated. `seqs` must rise."""
    event_rows, close_rows, commit_rows, link_rows = [], [], [], []
    touched: set[Ref] = set()
    for seq, parsed in zip(seqs, parsed_records, strict=True):
        for event in parsed.events:
            event_rows.append(_event_row(event, seq))
            touched.add(event.ref)
            if event.verb is Verb.CLOSED:
                close_rows.append(
                    (*event.ref, to_epoch(event.at), *(event.page_position or _NO_POSITION), seq)
                )
        for commit in parsed.commits:
            commit_rows.append(_commit_row(commit, seq))
            link_rows += [(commit.repo, number, seq) for number in numbers_named(commit)]
    put(tx, events, event_rows)
    put(tx, closes, close_rows)
    put(tx, commits, commit_rows)
    put(tx, links, link_rows, existing="keep")

    paged = any(parsed.record.page_position for parsed in parsed_records)
    for new, old, arrived in (("closes", "commits", close_rows), ("commits", "closes", commit_rows)):
        if arrived:
            _link_nearby(tx, new, old, (seqs[0], seqs[-1]), paged=paged)
    if commit_rows:
        linked = select(links.c.repo, links.c.number).where(links.c.seq.between(seqs[0], seqs[-1]))
        touched.update(Ref(*row) for row in tx.execute(linked))
    put(tx, outdated, [tuple(ref) for ref in touched], existing="keep")


def histories(tx: Connection, refs: Collection[Ref]) -> Iterator[History]:
    """Load the history of each item that has an event of its own, in order of ref."""
    for repo, group in groupby(sorted(refs), itemgetter(0)):
        for numbers in chunks((ref.number for ref in group), 200):
            yield from _load(tx, repo, numbers)


def has_commits(tx: Connection, repo: str) -> bool:
    return tx.scalar(select(commits.c.seq).where(commits.c.repo == repo).limit(1)) is not None


def clear(tx: Connection) -> None:
    for table in (events, closes, commits, links, items, outdated, feeds):
        tx.execute(delete(table))


def _link_nearby(tx: Connection, new: str, old: str, seqs: tuple[int, int], *, paged: bool) -> None:
    """Link closes with the commits near them in time or on a page, which may have merged them."""
    axes = [("at", int(LANDING_WINDOW.total_seconds()), "")]
    if paged:
        axes.append(("place", NEARBY_PLACES, "AND closes.page = commits.page"))
    for axis, reach, also in axes:
        run(tx, _LINK_NEARBY.format(new=new, old=old, axis=axis, also=also), (*seqs, reach, reach))


def _load(tx: Connection, repo: str, numbers: list[int]) -> Iterator[History]:
    found = {number: History(Ref(repo, number), [], []) for number in numbers}
    wanted = f"repo = ? AND number IN ({placeholders(numbers)})"
    for row in fetch(tx, f"SELECT * FROM events WHERE {wanted}", (repo, *numbers)):
        history = found[row[1]]
        history.events.append(_event(history.ref, row))
    linked = f"SELECT number, commits.* FROM commits JOIN (SELECT number, seq FROM links WHERE {wanted}) AS l"
    for number, *rest in fetch(tx, f"{linked} ON commits.seq = l.seq", (repo, *numbers)):
        found[number].commits.append(_commit(rest))
    return (history for history in found.values() if history.events)


def _event_row(event: Event, seq: int) -> tuple[Any, ...]:
    who = (str(event.kind), str(event.verb), event.actor, to_epoch(event.at))
    said = (
        event.title,
        event.text,
        event.comment_id,
        event.position,
        event.path,
        event.detail,
        event.truncated,
    )
    return (*event.ref, *who, *said, *(event.page_position or _NO_POSITION), seq)


def _event(ref: Ref, row: Sequence[Any]) -> Event:
    _, _, kind, verb, actor, at, title, text, id_, position, path, detail, truncated, page, place, seq = row
    said = (title, text, id_, position, path, detail, bool(truncated))
    page_position = PagePosition(page, place) if page else None
    return Event(ref, _KINDS[kind], _VERBS[verb], actor, from_epoch(at), *said, page_position, seq)


def _commit_row(commit: Commit, seq: int) -> tuple[Any, ...]:
    said = (commit.pusher, commit.message, commit.truncated, commit.empty)
    return (
        commit.repo,
        commit.sha,
        commit.branch,
        to_epoch(commit.at),
        *said,
        *(commit.page_position or _NO_POSITION),
        seq,
    )


def _commit(row: Sequence[Any]) -> Commit:
    repo, sha, branch, at, pusher, message, truncated, empty, page, place, seq = row
    page_position = PagePosition(page, place) if page else None
    return Commit(
        repo, sha, branch, from_epoch(at), pusher, message, bool(truncated), bool(empty), page_position, seq
    )
