"""Puts events in order. Ties break on content, so arrival order changes nothing."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from bot.model import Event, PagePosition, Verb

EARLIEST = datetime.min.replace(tzinfo=UTC)
NO_POSITION = PagePosition("", -1)

# Within one second: an opening, a push, a review's code comments, its verdict, talk, the ending.
_RANKS = {
    Verb.OPENED: 0,
    Verb.PUSHED: 1,
    Verb.CODE_COMMENTED: 2,
    Verb.COMMENTED: 4,
    Verb.EDITED: 5,
    Verb.CLOSED: 6,
    Verb.REOPENED: 7,
    Verb.MERGED: 8,
}


def precedence(event: Event) -> tuple[Any, ...]:
    """Return a sort key over every field but `seq`: by time, with undated events last, by page position."""
    return (
        event.at is None,
        event.at or EARLIEST,
        NO_POSITION if event.at else event.page_position or NO_POSITION,
        _RANKS.get(event.verb, 3),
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
        event.page_position or NO_POSITION,
    )


def by_precedence(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=precedence)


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
    """Return the index at which an undated event belongs."""
    if event.verb is Verb.OPENED:
        return 0
    if event.comment_id:
        # Each verb numbers its comments in a series of its own.
        series = [
            (index, (other.comment_id, other.position) > (event.comment_id, event.position))
            for index, other in enumerate(placed)
            if other.verb is event.verb and other.comment_id
        ]
        start = max((index + 1 for index, later in series if not later), default=0)
        stop = min((index for index, later in series if later and index >= start), default=len(placed))
    else:
        start, stop = 0, len(placed)
    if page_position := event.page_position:
        for index in range(start, stop):
            other = placed[index].page_position
            if other and other.page == page_position.page and other.order > page_position.order:
                return index
    return stop
