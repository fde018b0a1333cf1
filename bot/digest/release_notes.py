"""Groups a period's merged pull requests into release notes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from bot.digest.waits import FirstPulls
from bot.model import Ref, Status
from bot.review.areas import area_key, area_of
from bot.review.reverts import reverted_title
from bot.review.titles import same_subject
from bot.subscription import Filters
from bot.times.dates import Period

_NONE = "Other changes"


@dataclass(frozen=True, slots=True)
class ReleaseNotes:
    period: Period
    branch: str | None
    groups: Mapping[str, Sequence[Status]]  # by area, largest first
    reverts: Sequence[Status]  # those that were reverted, and those that revert
    reverted: frozenset[Ref]
    by_bots: Sequence[Status]
    first_timers: Sequence[Status]  # each one's first merge
    new_since: datetime | None  # as in a report
    branch_unknown: int  # left out, since a branch was asked for

    @property
    def merged(self) -> list[Status]:
        return [*(status for group in self.groups.values() for status in group), *self.reverts, *self.by_bots]


def release_notes(
    statuses: Sequence[Status],
    period: Period,
    branch: str | None,
    filters: Filters,
    first_pulls: FirstPulls,
    is_wanted: Callable[[Status], bool] = lambda _: True,
) -> ReleaseNotes:
    """`statuses` are all that have been active since the period began, so that every revert is seen."""
    landed = sorted(
        ((s.ending.at, s) for s in statuses if s.landed and s.ending and s.ending.at),
        key=lambda row: (row[0], row[1].ref),
    )
    within = [s for at, s in landed if period.start <= at < period.end and filters.admits(s) and is_wanted(s)]
    reverted = _reverted([s for _, s in landed], period.end)
    merged = [status for status in within if branch is None or branch in status.branches]
    by_people = [status for status in merged if not filters.folds(status)]
    changes = [status for status in by_people if status.reverts is None and status.ref not in reverted]
    first_timers: dict[str | None, Status] = {}
    for status in changes if first_pulls.can_tell(period.start) else ():
        if not status.by_bot and first_pulls.is_new(status, period.start):
            first_timers.setdefault(status.author, status)
    return ReleaseNotes(
        period=period,
        branch=branch,
        groups=_by_area(changes),
        reverts=[s for s in merged if s.ref in reverted or (s.reverts is not None and not filters.folds(s))],
        reverted=frozenset(reverted),
        by_bots=[status for status in merged if filters.folds(status) and status.ref not in reverted],
        first_timers=list(first_timers.values()),
        new_since=first_pulls.only_since(period.start),
        branch_unknown=sum(not status.branches for status in within) if branch else 0,
    )


def _reverted(landed: Sequence[Status], end: datetime) -> set[Ref]:
    """Return what stood undone at a time. `landed` is oldest first. A revert may be reverted in its turn."""
    by_pulls: set[Ref] = set()
    named: set[Ref] = set()
    for place in reversed(range(len(landed))):
        status = landed[place]
        if status.reverts is not None:
            targets = _undone_by(status, landed[:place])
            named |= targets
            if status.ref not in by_pulls and status.ending and status.ending.at and status.ending.at < end:
                by_pulls |= targets
    return by_pulls | {s.ref for s in landed if s.ending and s.ending.reverted and s.ref not in named}


def _undone_by(revert: Status, earlier: Sequence[Status]) -> set[Ref]:
    """Go by the numbers that it names, or else by the title that it quotes, on the same branch."""
    alike = (
        s
        for s in reversed(earlier)
        if s.ref.repo == revert.ref.repo
        and not (s.branches and revert.branches and set(s.branches).isdisjoint(revert.branches))
    )
    if revert.reverts:
        return {status.ref for status in alike if status.ref.number in revert.reverts}
    quoted = reverted_title(revert.title or "")
    return set(islice((s.ref for s in alike if quoted and same_subject(s.title or "", quoted)), 1))


def _by_area(statuses: Sequence[Status]) -> dict[str, list[Status]]:
    """List each under its first area, so that none is listed twice. The commonest spelling is the heading."""
    groups: defaultdict[str, list[Status]] = defaultdict(list)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    areas = [area_of(status.title or "") or "" for status in statuses]
    keys = set(map(area_key, areas))
    for status, whole in zip(statuses, areas, strict=True):
        first = whole.partition("/")[0]  # "C++/Python" goes under C++, if that is a heading anyway
        area = first if first and area_key(first) in keys else whole
        groups[area_key(area)].append(status)
        spellings[area_key(area)][area or _NONE] += 1
    ordered = sorted(groups, key=lambda key: (not key, -len(groups[key]), key))
    return {spellings[key].most_common(1)[0][0]: groups[key] for key in ordered}
