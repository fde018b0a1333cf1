"""Finds the part of a period for which no mail was read."""

from collections.abc import Iterable

from bot.times.dates import Period


def first_gap(covered: Iterable[Period], wanted: Period) -> Period | None:
    reached = wanted.start
    for period in sorted(covered):
        if reached >= wanted.end:
            return None
        if period.start > reached:
            return Period(reached, min(period.start, wanted.end))
        reached = max(reached, period.end)
    return Period(reached, wanted.end) if reached < wanted.end else None
