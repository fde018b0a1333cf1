"""Finds first-time contributors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.digest.waits import is_live
from bot.model import Kind, Status

MIN_HISTORY = timedelta(days=365)  # Many regulars go for months without opening a pull request.
_REVIEWS_OF_A_REGULAR = 2
_SHORTEST_HISTORY = timedelta(days=30)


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
