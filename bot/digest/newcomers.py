"""Finds first-time contributors whose pull request nobody has answered."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from bot.digest.waits import is_live
from bot.model import Kind, Ref, Status

_MIN_HISTORY = timedelta(days=14)  # With less mail than this before an opening, everybody would look new.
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


def confirmed_newcomers(
    candidates: Sequence[Status], first_mail_at: datetime, has_earlier_pr: Callable[[Status], bool]
) -> frozenset[Ref]:
    """Keep the candidates whose author has no earlier pull request, in enough mail to tell."""
    return frozenset(
        status.ref
        for status in candidates
        if status.opened_at and status.opened_at - first_mail_at >= _MIN_HISTORY
        if not has_earlier_pr(status)
    )
