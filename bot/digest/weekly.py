"""Computes the weekly review's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median

from bot.digest.daily import DigestInput
from bot.digest.waits import longest_first, queue
from bot.model import Kind, Status, Turn
from bot.subscription import Filters

WEEK = timedelta(days=7)
TREND_WEEKS = 6


@dataclass(frozen=True, slots=True)
class Week:
    """One week's figures. A duration counts in the week in which it ended, so past weeks do not change."""

    start: datetime
    opened: int
    merged: int
    closed: int
    to_response: timedelta | None  # median, over the first responses given in the week
    responses: int
    to_merge: timedelta | None  # median, over the week's merges whose opening was seen
    merges_timed: int


@dataclass(frozen=True, slots=True)
class WeeklyReview:
    input: DigestInput
    data: tuple[datetime, datetime] | None  # the first mail and the last
    weeks: tuple[Week, ...]  # oldest first; the last is the one reviewed
    longest: tuple[Status, ...]
    unanswered: tuple[Status, ...]
    reviewers: tuple[tuple[str, int], ...]  # a login, and on how many of others' pull requests it spoke


def review(
    digest_input: DigestInput,
    recent: Sequence[Status],
    data: tuple[datetime, datetime] | None,
    filters: Filters,
) -> WeeklyReview:
    """Compute the review from the last week's changes and every item active in the weeks of the trend."""

    def counts(status: Status) -> bool:
        return status.kind is Kind.PULL and filters.admits(status) and not filters.folds(status)

    pulls = list(filter(counts, recent))
    starts = [digest_input.until - WEEK * back for back in range(TREND_WEEKS, 0, -1)]
    # A week that the mail covers only in part would look like a slow one.
    starts = [start for start in starts[:-1] if data and start >= data[0]] + starts[-1:]
    waiting = [s for s in queue(pulls, digest_input.until) if s.turn is not Turn.AUTHOR]
    waiting = [status for status in waiting if not filters.hides_parked(status)]
    waiting.sort(key=longest_first)
    reviewers = Counter(
        login
        for change in digest_input.changes
        if counts(change.after) and change.after.author  # with no author known, any speaker might be it
        for login in {event.actor for event in change.comments}
        if login and login != change.after.author
    )
    return WeeklyReview(
        input=digest_input,
        data=data,
        weeks=tuple(_week(start, pulls) for start in starts),
        longest=tuple(status for status in waiting if status.ref not in digest_input.newcomers)[:5],
        unanswered=tuple(status for status in waiting if status.ref in digest_input.newcomers),
        reviewers=tuple(sorted(reviewers.items(), key=lambda pair: (-pair[1], pair[0]))),
    )


def _week(start: datetime, pulls: Sequence[Status]) -> Week:
    def within(time: datetime | None) -> bool:
        return time is not None and start <= time < start + WEEK

    def taken(pairs: Sequence[tuple[datetime | None, datetime | None]]) -> list[timedelta]:
        return [end - begin for begin, end in pairs if begin and end and within(end) and end >= begin]

    ended = [(status, status.ending.at) for status in pulls if status.ending and within(status.ending.at)]
    responses = taken([(status.opened_at, status.first_response_at) for status in pulls])
    merges = taken([(status.opened_at, at) for status, at in ended if status.landed])
    merged = sum(status.landed for status, _ in ended)
    return Week(
        start=start,
        opened=sum(within(status.opened_at) for status in pulls),
        merged=merged,
        closed=len(ended) - merged,
        to_response=_median(responses),
        responses=len(responses),
        to_merge=_median(merges),
        merges_timed=len(merges),
    )


def _median(times: Sequence[timedelta]) -> timedelta | None:
    return timedelta(seconds=median(time.total_seconds() for time in times)) if times else None
