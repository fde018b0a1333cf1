"""Finds first-time contributors whose pull request nobody has answered."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.digest.waits import is_live
from bot.model import Kind, Status

MIN_HISTORY = timedelta(days=365)  # Many regulars go for months without opening a pull request.
_REVIEWS_OF_A_REGULAR = 2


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
