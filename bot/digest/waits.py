"""Ranks the items that are waiting on somebody, and finds first-time contributors among them."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.model import Kind, Reason, Ref, Status, Turn

LIVE_FOR = timedelta(days=30)
STALE_AFTER = timedelta(days=14)
_MILESTONES = tuple(timedelta(days=days) for days in (3, 7, 14))
_NEVER = datetime.max.replace(tzinfo=UTC)
MIN_HISTORY = timedelta(days=365)  # Many regulars go for months without opening a pull request.
_REVIEWS_OF_A_REGULAR = 2
_SHORTEST_HISTORY = timedelta(days=30)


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
    if any(now - correction.at <= LIVE_FOR for correction in status.corrections if not correction.declines):
        return True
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


@dataclass(frozen=True, slots=True)
class FirstPulls:
    """When each author, in lower case, was first seen with a pull request; and how far back that looks."""

    by_author: Mapping[str, datetime]
    known_since: datetime | None

    def can_tell(self, at: datetime) -> bool:
        return self.known_since is not None and at - self.known_since >= _SHORTEST_HISTORY

    def only_since(self, at: datetime) -> datetime | None:
        """Return the start of the history, if it is too short to call anybody new without saying so."""
        return self.known_since if self.known_since and at - self.known_since < MIN_HISTORY else None

    def is_new(self, status: Status, since: datetime) -> bool:
        """Return whether its author had no pull request before a time, or before this one."""
        first = self.by_author.get((status.author or "").lower())
        return first is not None and status.opened_at is not None and first >= min(since, status.opened_at)


def possible_newcomers(statuses: Sequence[Status], now: datetime) -> list[Status]:
    """Return the live pull requests that nobody has replied to, except those of regular reviewers."""
    pulls = [status for status in statuses if status.kind is Kind.PULL]
    reviews = Counter(who for status in pulls for who in status.participants if who != status.author)
    return [
        status
        for status in pulls
        if status.author and status.opened_at and not status.first_response_at and not status.by_bot
        if is_live(status, now) and reviews[status.author] < _REVIEWS_OF_A_REGULAR
    ]


def is_first_pr(status: Status, first_mail_at: datetime, *, first_in_archive: bool | None) -> bool:
    """Decide for an author with no earlier pull request stored. `first_in_archive` is None if unknown."""
    if first_in_archive is not None:
        return first_in_archive
    enough_mail = status.opened_at is not None and status.opened_at - first_mail_at >= MIN_HISTORY
    return enough_mail or status.called_first_pr
