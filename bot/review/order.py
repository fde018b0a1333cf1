"""Puts events in order, and replaces impossible dates. Ties break on content, not on arrival."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.model import MAX_AHEAD, Event, History, PagePosition
from bot.verbs import COMMENT_VERBS, TRAITS, Verb

EARLIEST = datetime.min.replace(tzinfo=UTC)
NO_POSITION = PagePosition("", -1)
_COMPARED = 50


def precedence(event: Event) -> tuple[Any, ...]:
    """Return a sort key over every field but `seq`: by time, with undated events last, by page position."""
    return (
        event.at is None,
        event.at or EARLIEST,
        NO_POSITION if event.at else event.page_position or NO_POSITION,
        TRAITS[event.verb].rank,
        event.comment_id or 0,
        event.position,
        event.verb,
        event.actor or "",
        event.truncated,
        event.text,
        event.path or "",
        event.detail,
        event.title or "",
        event.kind,
        event.thread,
        event.code,
        event.thread_id or 0,
        str(event.can_merge),
        event.head,
        event.site,
        event.review_id or 0,
        event.page_position or NO_POSITION,
    )


def by_precedence(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=precedence)


def first_and_last(alike: Sequence[Event]) -> Sequence[Event]:
    """Return those of some like events, in order, that one more is compared with. All would be quadratic."""
    return alike if len(alike) <= 2 * _COMPARED else [*alike[:_COMPARED], *alike[-_COMPARED:]]


def in_order(events: Iterable[Event]) -> list[Event]:
    """Sort dated events by time, and fit undated ones in by comment id and page position."""
    ordered = by_precedence(events)
    if not ordered or ordered[-1].at:
        return ordered
    placed: list[Event] = []
    for event in sorted(ordered, key=lambda e: e.at is None and e.comment_id is None):
        placed.insert(len(placed) if event.at else _slot(event, placed), event)
    return placed


def _slot(event: Event, placed: list[Event]) -> int:
    """Return the index at which an undated event belongs. It is mostly near the end, so look from there."""
    if event.verb is Verb.OPENED:
        return 0
    by_id = by_page = len(placed)
    for index in reversed(range(len(placed))):
        other = placed[index]
        # Each verb numbers its comments in a series of its own.
        if event.comment_id and other.comment_id and other.verb is event.verb:
            if (other.comment_id, other.position) <= (event.comment_id, event.position):
                break
            by_id = index
        elif _on_same_page(event, other):
            if (other.page_position or NO_POSITION) > (event.page_position or NO_POSITION):
                by_page = index
            elif not event.comment_id:
                break
    return min(by_id, by_page)


def _on_same_page(event: Event, other: Event) -> bool:
    ours, theirs = event.page_position, other.page_position
    return ours is not None and theirs is not None and ours.page == theirs.page


def without_future_dates(history: History, now: datetime) -> History:
    """Return the history with its impossible dates replaced, or the very same object if it has none."""
    limit = now + MAX_AHEAD
    dates = [event.at for event in history.events] + [commit.at for commit in history.commits]
    if not any(at and at > limit for at in dates):
        return history
    commits = [c._replace(at=None) if c.at and c.at > limit else c for c in history.commits]
    return history._replace(events=list(_redated(history.events, limit)), commits=commits)


def _redated(events: Sequence[Event], limit: datetime) -> Iterator[Event]:
    """Put such a comment just before the next thing that arrived. Undated, it would stay the last word."""
    highest_id: defaultdict[Verb, int] = defaultdict(int)
    for event in events:
        if event.at and event.at <= limit:
            highest_id[event.verb] = max(highest_id[event.verb], event.comment_id or 0)
    next_at: datetime | None = None
    for event in sorted(events, key=lambda event: -event.seq):
        if event.at is None or event.at <= limit:
            if event.at and event.verb is not Verb.OPENED:
                next_at = min(event.at, next_at or event.at)
            yield event
        elif event.verb in COMMENT_VERBS and next_at and (event.comment_id or 0) >= highest_id[event.verb]:
            yield event._replace(at=next_at - timedelta(seconds=1))
        else:  # A comment with a later id places it more surely, in the timeline.
            yield event._replace(at=None)
