"""Computes a period's figures, beside those of the period before. The weekly review is its seven-day case."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from statistics import median

from bot.digest.response_times import TargetFigures
from bot.digest.waits import FirstPulls
from bot.model import Ref, Status
from bot.times.dates import Period

WEEK = timedelta(days=7)
_MIN_BARS, _MAX_BARS = 6, 13
_QUIET = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Figures:
    """A duration counts in the period in which it ended, so that past periods do not change."""

    period: Period
    opened: int
    merged: int
    closed: int
    backlog: int  # open at its end
    contributors: int  # who opened a pull request
    new_contributors: int | None  # None if too little is known of the time before
    reviewers: tuple[tuple[str, int], ...]  # a login, and how many pull requests it reviewed
    to_response: timedelta | None  # median
    responses: int
    to_merge: timedelta | None  # median, over the merges whose opening was seen
    merges_timed: int


@dataclass(frozen=True, slots=True)
class ReportInput:
    pulls: Sequence[Status]  # every one that was open or active since `earliest`
    comments: Sequence[tuple[Ref, str, datetime]]
    first_pulls: FirstPulls
    held: Period | None  # the first record and the last


@dataclass(frozen=True, slots=True)
class Report:
    figures: Figures
    before: Figures | None  # None unless all of that period is held
    trend: tuple[Figures, ...]  # in whole weeks, oldest first
    held: Period | None
    new_since: datetime | None  # "new" means not seen since then; None if that is long enough to mean new
    targets: tuple[TargetFigures, ...] = ()  # `app` adds these, which need more than statuses


def earliest(period: Period) -> datetime:
    """Return the start of the earliest period that a report tells of."""
    return min(period_before(period).start, _bars(period)[0].start)


def report(period: Period, given: ReportInput) -> Report:
    def is_held(other: Period) -> bool:  # One that is held only in part would look like a slow one.
        return given.held is not None and other.start >= given.held.start - _QUIET

    by_ref = {status.ref: status for status in given.pulls}
    before, bars = period_before(period), _bars(period)
    return Report(
        figures=_figures(period, given, by_ref),
        before=_figures(before, given, by_ref) if is_held(before) else None,
        trend=tuple(_figures(bar, given, by_ref) for bar in bars if is_held(bar)),
        held=given.held,
        new_since=given.first_pulls.only_since(period.start),
    )


def period_before(period: Period) -> Period:
    """Return as many days before; or for whole months, as many months."""
    start, end = period
    if start.day == end.day == 1 and start.hour == end.hour == 0 and start < end - timedelta(days=27):
        year, month = divmod(2 * (12 * start.year + start.month) - (12 * end.year + end.month) - 1, 12)
        return Period(start.replace(year=year, month=month + 1), start)
    return Period(start - (end - start), start)


def _bars(period: Period) -> list[Period]:
    weeks = (period.end - period.start) / WEEK
    size = ceil(round(weeks) / _MAX_BARS) or 1
    backs = range(max(_MIN_BARS, round(weeks / size)), 0, -1)
    return [Period(period.end - back * size * WEEK, period.end - (back - 1) * size * WEEK) for back in backs]


def _figures(period: Period, given: ReportInput, by_ref: Mapping[Ref, Status]) -> Figures:
    def within(time: datetime | None) -> bool:
        return time is not None and period.start <= time < period.end

    def taken(pairs: Sequence[tuple[datetime | None, datetime | None]]) -> list[timedelta]:
        return [end - begin for begin, end in pairs if begin and end and within(end) and end >= begin]

    pulls = given.pulls
    opened = [status for status in pulls if within(status.opened_at)]
    ended = [(status, status.ending.at) for status in pulls if status.ending and within(status.ending.at)]
    responses = taken([status.first_review_wait for status in pulls if status.first_review_wait])
    merges = taken([(status.opened_at, at) for status, at in ended if status.landed])
    merged = sum(status.landed for status, _ in ended)
    reviewed = {
        (ref, login) for ref, login, at in given.comments if within(at) and login in by_ref[ref].reviewers
    }
    commented_on = {ref for ref, _, at in given.comments if at < period.end}
    can_tell = given.first_pulls.can_tell(period.start)
    return Figures(
        period=period,
        opened=len(opened),
        merged=merged,
        closed=len(ended) - merged,
        backlog=sum(_was_open(status, period.end, status.ref in commented_on) for status in pulls),
        contributors=len({status.author for status in opened}),
        new_contributors=len({s.author for s in opened if given.first_pulls.is_new(s, period.start)})
        if can_tell
        else None,
        reviewers=tuple(
            sorted(Counter(login for _, login in reviewed).items(), key=lambda pair: (-pair[1], pair[0]))
        ),
        to_response=_median(responses),
        responses=len(responses),
        to_merge=_median(merges),
        merges_timed=len(merges),
    )


def _was_open(status: Status, at: datetime, was_commented_on: bool) -> bool:
    """One whose opening was not seen counts from the first sign of it."""
    has_ended = status.ending is not None and (status.ending.at is None or status.ending.at < at)
    seen_at = status.opened_at or status.last_human_at
    return not has_ended and (was_commented_on or (seen_at is not None and seen_at < at))


def _median(times: Sequence[timedelta]) -> timedelta | None:
    return timedelta(seconds=median(time.total_seconds() for time in times)) if times else None
