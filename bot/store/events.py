"""Stores events and commits, and loads an item's history."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from bot.model import Commit, Event, History, Kind, Outcome, PagePosition, ParseResult, Ref
from bot.review import (
    LANDING_WINDOW,
    NEARBY_PLACES,
    commit_subject_key,
    numbers_named,
    possible_replacements,
    subject_key,
)
from bot.store import corrections, model_replies, repo_facts, schema, tags, teams
from bot.store.bulk import chunks, chunks_by_repo, fetch, placeholders, put, run
from bot.store.schema import (
    closes,
    commits,
    events,
    from_epoch,
    item_errors,
    items,
    links,
    outdated,
    records,
    related,
    to_epoch,
)
from bot.verbs import COMMENT_VERBS, LIFECYCLE_VERBS, Verb

_ITEMS_AT_ONCE = 200
_KINDS = {kind.value: kind for kind in Kind}
_VERBS = {verb.value: verb for verb in Verb}
_NO_POSITION = (None, None)
_OUTLINE = (*LIFECYCLE_VERBS, Verb.HEAD_SEEN)  # what is loaded of a related pull request
# An event's columns: first those that hold its fields as they are, and then those that are computed.
_PLAIN_COLUMNS = (
    "actor", "title", "text", "comment_id", "position", "path", "detail",
    "thread", "code", "thread_id", "head", "site", "review_id",
)  # fmt: skip
_OTHER_COLUMNS = ("seq", "repo", "number", "kind", "verb", "at", "cut", "can_merge", "page", "place")
_COLUMNS = (*_PLAIN_COLUMNS, *_OTHER_COLUMNS)
_plain_fields = attrgetter(*_PLAIN_COLUMNS)

# {new} is the side that just arrived. It comes first, so that the join starts from its few rows.
_LINK_NEARBY = """
    INSERT INTO links (repo, number, seq)
    SELECT closes.repo, closes.number, commits.seq FROM {new} CROSS JOIN {old}
    WHERE {new}.seq BETWEEN ? AND ? AND {old}.repo = {new}.repo
      AND {old}.{axis} BETWEEN {new}.{axis} - ? AND {new}.{axis} + ? AND {also}
    ON CONFLICT DO NOTHING
"""


def add(tx: Connection, seqs: Sequence[int], results: Sequence[ParseResult]) -> None:
    """Store the records' events and commits, and mark the items concerned as outdated. `seqs` must rise."""
    numbered = list(zip(seqs, results, strict=True))
    new_events = [(event, seq) for seq, result in numbered for event in result.events]
    new_commits = [(commit, seq) for seq, result in numbered for commit in result.commits]
    close_rows = [
        (
            *event.ref,
            to_epoch(event.at),
            *(event.page_position or _NO_POSITION),
            seq,
            subject_key(event.title or ""),
        )
        for event, seq in new_events
        if event.verb is Verb.CLOSED
    ]
    link_rows = [
        (commit.repo, number, seq) for commit, seq in new_commits for number in numbers_named(commit)
    ]
    related_rows = [
        (event.ref.repo, *pair) for event, _ in new_events for pair in possible_replacements(event)
    ]
    related_rows += repo_facts.add_branches(tx, (event for event, _ in new_events))
    put(tx, events, [_event_row(event, seq) for event, seq in new_events], columns=_COLUMNS)
    put(tx, commits, [_commit_row(commit, seq) for commit, seq in new_commits])
    tags.add(tx, (tag for result in results for tag in result.tags))
    repo_facts.add_mergers(tx, (event for event, _ in new_events))
    put(tx, closes, close_rows)
    put(tx, links, link_rows, existing="keep")
    put(tx, related, related_rows, existing="keep")

    paged = any(result.record.page_position for result in results)
    if close_rows:
        _link_nearby(tx, "closes", "commits", (seqs[0], seqs[-1]), paged=paged)
    may_have_ended = {event.ref for event, _ in new_events if event.verb in _OUTLINE}
    if new_commits:
        _link_nearby(tx, "commits", "closes", (seqs[0], seqs[-1]), paged=paged)
        linked = select(links.c.repo, links.c.number).where(links.c.seq.between(seqs[0], seqs[-1]))
        may_have_ended.update(Ref(*row) for row in tx.execute(linked))
    touched = {event.ref for event, _ in new_events} | may_have_ended | depending_on(tx, may_have_ended)
    put(tx, outdated, [tuple(ref) for ref in touched], existing="keep")


def histories(tx: Connection, refs: Collection[Ref]) -> Iterator[History]:
    """Load the history of each item that has an event of its own, in order of ref."""
    members = teams.members(tx) if refs else {}
    for repo, numbers in chunks_by_repo(refs, _ITEMS_AT_ONCE):
        query = f"SELECT number, other FROM related WHERE repo = ? AND number IN ({placeholders(numbers)})"
        others: dict[int, list[int]] = {}
        for number, other in sorted(map(tuple, fetch(tx, query, (repo, *numbers)))):
            others.setdefault(number, []).append(other)
        outlines: dict[int, History] = {}
        for some in chunks({other for group in others.values() for other in group}):
            outlines |= _load(tx, repo, some, _only(_OUTLINE))
        known, corrected = repo_facts.accounts_of(tx, repo), corrections.of_items(tx, repo, numbers)
        recurring, replies = repo_facts.templates_of(tx, repo), model_replies.replies_of(tx, repo, numbers)
        for number, history in _load(tx, repo, numbers).items():
            is_from_api = any(event.verb is Verb.PULL_SEEN for event in history.events)
            yield history._replace(
                mergers=repo_facts.mergers_of(tx, repo) if is_from_api else frozenset(),
                related=[outlines[n] for n in others.get(number, ()) if n in outlines],
                accounts=known,
                templates=recurring,
                corrections=corrected.get(number, []),
                model_replies=replies.get(number, {}),
                teams=members,
            )


def with_verbs(tx: Connection, refs: Collection[Ref], verbs: Collection[Verb]) -> dict[Ref, list[Event]]:
    found = (_load(tx, repo, numbers, _only(verbs)) for repo, numbers in chunks_by_repo(refs, _ITEMS_AT_ONCE))
    return {history.ref: history.events for by_number in found for history in by_number.values()}


def depending_on(tx: Connection, refs: Collection[Ref]) -> set[Ref]:
    """Return the items whose status depends on how these ones ended."""
    found: set[Ref] = set()
    for repo, numbers in chunks_by_repo(refs, _ITEMS_AT_ONCE):
        query = f"SELECT number FROM related WHERE repo = ? AND other IN ({placeholders(numbers)})"
        found.update(Ref(repo, number) for (number,) in fetch(tx, query, (repo, *numbers)))
    return found


def comment_times(
    tx: Connection, refs: Collection[Ref], since: datetime
) -> Iterator[tuple[Ref, str, datetime]]:
    """Yield who commented on or reviewed these items since a time, and when. Bots are among them."""
    verbs = tuple(sorted(map(str, COMMENT_VERBS)))
    for repo, numbers in chunks_by_repo(refs, _ITEMS_AT_ONCE):
        wanted = f"repo = ? AND number IN ({placeholders(numbers)}) AND at >= ? AND verb IN {verbs}"
        rows = fetch(
            tx, f"SELECT number, actor, at FROM events WHERE {wanted}", (repo, *numbers, to_epoch(since))
        )
        yield from (
            (Ref(repo, number), actor, datetime.fromtimestamp(at, UTC)) for number, actor, at in rows if actor
        )


def has_commits(tx: Connection, repo: str) -> bool:
    return tx.scalar(select(commits.c.seq).where(commits.c.repo == repo).limit(1)) is not None


def clear(tx: Connection) -> None:
    """Delete all that a rebuild derives again. What came from a record whose text was lost stays."""
    lost = select(records.c.seq).where(records.c.pack.is_(None), records.c.outcome == Outcome.READ.value)
    for table in (events, closes, commits, links):
        tx.execute(delete(table).where(table.c.seq.not_in(lost)))
    for table in (
        related,
        schema.branches,
        schema.mergers,
        schema.reviews,
        schema.tags,
        items,
        outdated,
        item_errors,
    ):
        tx.execute(delete(table))
    tx.execute(
        insert(outdated).from_select(["repo", "number"], select(events.c.repo, events.c.number).distinct())
    )


def _only(verbs: Collection[Verb]) -> str:
    return f"AND verb IN {tuple(sorted(map(str, verbs)))}"


def _link_nearby(tx: Connection, new: str, old: str, seqs: tuple[int, int], *, paged: bool) -> None:
    """Link closes with the commits that are near them in time or on a page, and may have their title."""
    seconds = int(LANDING_WINDOW.total_seconds())
    searches = [
        ("at", seconds, f"{new}.subject != '' AND {old}.subject IN ({new}.subject, '')"),
        ("at", seconds, f"{new}.subject = '' AND {old}.subject IS NOT NULL"),
    ]
    if paged:
        searches.append(("place", NEARBY_PLACES, "closes.page = commits.page"))
    for axis, reach, also in searches:
        run(tx, _LINK_NEARBY.format(new=new, old=old, axis=axis, also=also), (*seqs, reach, reach))


def _load(tx: Connection, repo: str, numbers: list[int], condition: str = "") -> dict[int, History]:
    found = {number: History(Ref(repo, number), [], [], related=[]) for number in numbers}
    wanted = f"repo = ? AND number IN ({placeholders(numbers)})"
    names = ", ".join(f'"{name}"' for name in _COLUMNS)
    for row in fetch(tx, f"SELECT {names} FROM events WHERE {wanted} {condition}", (repo, *numbers)):
        event = _event(row)
        found[event.ref.number].events.append(event)
    linked = f"SELECT number, commits.* FROM commits JOIN (SELECT number, seq FROM links WHERE {wanted}) AS l"
    for number, *rest in fetch(tx, f"{linked} ON commits.seq = l.seq", (repo, *numbers)):
        found[number].commits.append(_commit(rest))
    return {number: history for number, history in found.items() if history.events}


def _event_row(event: Event, seq: int) -> tuple[Any, ...]:
    converted = (*event.ref, str(event.kind), str(event.verb), to_epoch(event.at), event.truncated)
    return (*_plain_fields(event), seq, *converted, event.can_merge, *(event.page_position or _NO_POSITION))


def _event(row: Sequence[Any]) -> Event:
    seq, repo, number, kind, verb, at, cut, can_merge, page, place = row[len(_PLAIN_COLUMNS) :]
    return Event(
        seq=seq,
        ref=Ref(repo, number),
        kind=_KINDS[kind],
        verb=_VERBS[verb],
        at=from_epoch(at),
        truncated=bool(cut),
        can_merge=None if can_merge is None else bool(can_merge),
        page_position=PagePosition(page, place) if page else None,
        **dict(zip(_PLAIN_COLUMNS, row, strict=False)),
    )


def _commit_row(commit: Commit, seq: int) -> tuple[Any, ...]:
    repo, sha, branch, at, *content, page_position, _ = commit
    return (
        repo,
        sha,
        branch,
        to_epoch(at),
        *content,
        *(page_position or _NO_POSITION),
        seq,
        commit_subject_key(commit),
    )


def _commit(row: Sequence[Any]) -> Commit:
    repo, sha, branch, at, pusher, message, truncated, empty, page, order, seq, _ = row
    where = PagePosition(page, order) if page else None
    return Commit(
        repo, sha, branch, from_epoch(at), pusher, message, bool(truncated), bool(empty), where, seq
    )
