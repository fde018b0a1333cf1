"""Decides when a source is behind, which period it has not covered, and when a post should wait for it."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from bot.model import SourceState, State
from bot.times.dates import Period

_MIN_ALLOWED_LAG = timedelta(minutes=15)
_BACKFILL_GRACE = timedelta(hours=1)
_MAX_CATCH_UP_WAIT = timedelta(minutes=10)
_REPORT_MISSING_FOR = timedelta(days=7)
_MIN_ENDED_PRS = 10


def is_behind(last_pull: datetime, now: datetime, pull_every_seconds: float) -> bool:
    """Return whether a source has missed three pulls, and at least 15 minutes."""
    lag = abs(now - last_pull)  # It is in the future if the clock was wrong then.
    return lag > max(timedelta(seconds=3 * pull_every_seconds), _MIN_ALLOWED_LAG)


def has_newly_missing_mail(state: SourceState, now: datetime) -> bool:
    return bool(state.missing and state.missing_at and now - state.missing_at < _REPORT_MISSING_FOR)


def is_backfilling(state: SourceState, now: datetime) -> bool:
    """Return whether a source's first pull is worth waiting for.

    It is not if it failed before it stored anything, or has been failing for an hour.
    """
    if state.pulled_at:
        return False
    if not state.failing_since:
        return True
    return bool(state.bookmark) and now - state.failing_since < _BACKFILL_GRACE


class CatchUpWait:
    """Holds posts back after downtime until every source has been tried, for ten minutes at most."""

    def __init__(self, pull_every_seconds: float) -> None:
        self._every = pull_every_seconds
        self._behind_since: datetime | None = None

    def should_wait(self, states: Iterable[SourceState], now: datetime) -> bool:
        if not any(state.tried_at and is_behind(state.tried_at, now, self._every) for state in states):
            self._behind_since = None
            return False
        self._behind_since = self._behind_since or now
        return now - self._behind_since < _MAX_CATCH_UP_WAIT


def unconfirmed_merges(counts: Mapping[State, int]) -> tuple[int, int] | None:
    """Return how many ended PRs have no merge notice, and of how many, if that is most of them."""
    unconfirmed = counts.get(State.CLOSED, 0) + counts.get(State.PROBABLY_MERGED, 0)
    ended = unconfirmed + counts.get(State.MERGED, 0)
    return (unconfirmed, ended) if ended >= _MIN_ENDED_PRS and unconfirmed > ended / 2 else None


def first_gap(covered: Iterable[Period], wanted: Period) -> Period | None:
    reached = wanted.start
    for period in sorted(covered):
        if reached >= wanted.end:
            return None
        if period.start > reached:
            return Period(reached, min(period.start, wanted.end))
        reached = max(reached, period.end)
    return Period(reached, wanted.end) if reached < wanted.end else None
