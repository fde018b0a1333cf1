"""Ranks the items that are waiting on somebody."""

from collections.abc import Container, Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.model import Reason, Ref, Status, Turn

LIVE_FOR = timedelta(days=30)
STALE_AFTER = timedelta(days=14)
_MILESTONES = tuple(timedelta(days=days) for days in (3, 7, 14))
_NEVER = datetime.max.replace(tzinfo=UTC)


class Need(StrEnum):
    """What a wait needs."""

    NEWCOMER = "newcomer"
    QUESTION = "question"
    BACK = "back-with-reviewer"
    READY = "ready-to-merge"
    APPROVED = "approved"  # but GitHub does not confirm that it is ready
    CLOSE = "can-be-closed"
    UNREVIEWED = "no-review-seen"
    AUTHOR = "with-author"
    UNKNOWN = "unknown"


def is_live(status: Status, now: datetime) -> bool:
    if status.ended:
        return False
    last = status.last_human_at or status.opened_at  # a bot's pull request may have no human yet
    # Undated input has no age, so nothing shows it to be dormant.
    return now - last <= LIVE_FOR if last else bool(status.participants)


def need_of(status: Status, newcomers: Container[Ref] = ()) -> Need:
    if status.closable:
        return Need.CLOSE
    if status.turn is Turn.COMMITTER:
        return Need.READY if status.is_ready else Need.APPROVED
    if status.turn is not Turn.REVIEWERS:
        return Need.AUTHOR if status.turn is Turn.AUTHOR else Need.UNKNOWN
    if status.ref in newcomers:
        return Need.NEWCOMER
    return {Reason.QUESTION: Need.QUESTION, Reason.NO_REVIEW: Need.UNREVIEWED}.get(status.reason, Need.BACK)


def passed_milestone(status: Status, since: datetime | None, until: datetime) -> bool:
    began = status.waiting_since
    return bool(began and since and any(since < began + wait <= until for wait in _MILESTONES))


def longest_first(status: Status) -> tuple[datetime, Ref]:
    return status.waiting_since or _NEVER, status.ref


def queue(statuses: Iterable[Status], now: datetime) -> list[Status]:
    """Sort live items by who must act, then by longest wait. Dormant ones with a request come last."""
    order = [Turn.COMMITTER, Turn.REVIEWERS, Turn.AUTHOR]
    waiting = (s for s in statuses if s.turn in order and (is_live(s, now) or s.awaits_requested_review))
    return sorted(waiting, key=lambda s: (order.index(s.turn), not is_live(s, now), *longest_first(s)))


def stale(statuses: Iterable[Status], now: datetime, silence: timedelta = STALE_AFTER) -> list[Status]:
    """Return the items that have long been silent, most recent first: those are the likeliest to be saved."""
    heard = ((last, s) for s in statuses if not s.ended and (last := s.last_human_at or s.opened_at))
    silent = [(now - last, status) for last, status in heard if now - last >= silence]
    return [status for _, status in sorted(silent, key=lambda pair: (pair[0], pair[1].ref))]
