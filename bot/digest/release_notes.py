"""Groups a period's merged pull requests into release notes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.digest.waits import FirstPulls
from bot.model import Status
from bot.subscription import Filters
from bot.times.dates import Period

_NONE = "Other changes"
_REVERT = re.compile(r"(?i)(?:^|[\]:] ?)revert\b")


@dataclass(frozen=True, slots=True)
class ReleaseNotes:
    period: Period
    branch: str | None
    groups: Mapping[str, Sequence[Status]]  # by component, largest first
    reverts: Sequence[Status]  # those that were reverted, and those that revert
    by_bots: Sequence[Status]
    first_timers: Sequence[Status]  # each one's first merge
    new_since: datetime | None  # as in a report
    branch_unknown: int  # left out, since a branch was asked for

    @property
    def merged(self) -> list[Status]:
        return [*(status for group in self.groups.values() for status in group), *self.reverts, *self.by_bots]


def release_notes(
    statuses: Iterable[Status], period: Period, branch: str | None, filters: Filters, first_pulls: FirstPulls
) -> ReleaseNotes:
    endings = {s.ref: (s, s.ending) for s in statuses if s.landed and s.ending and filters.admits(s)}
    within = [
        (at, s, ending)
        for s, ending in endings.values()
        if (at := ending.at) and period.start <= at < period.end
    ]
    within.sort(key=lambda row: (row[0], row[1].ref))
    merged = [status for _, status, ending in within if branch is None or branch in ending.branches]
    by_people = [status for status in merged if not filters.folds(status)]
    first_timers: dict[str | None, Status] = {}
    for status in by_people if first_pulls.can_tell(period.start) else ():
        if not status.by_bot and first_pulls.is_new(status, period.start):
            first_timers.setdefault(status.author, status)
    return ReleaseNotes(
        period=period,
        branch=branch,
        groups=_by_component(status for status in by_people if not _is_revert(status)),
        reverts=list(filter(_is_revert, by_people)),
        by_bots=list(filter(filters.folds, merged)),
        first_timers=list(first_timers.values()),
        new_since=first_pulls.only_since(period.start),
        branch_unknown=sum(not ending.branches for _, _, ending in within) if branch else 0,
    )


def _is_revert(status: Status) -> bool:
    return bool((status.ending and status.ending.reverted) or _REVERT.search(status.title or ""))


def _by_component(statuses: Iterable[Status]) -> dict[str, list[Status]]:
    """List each under its first component, so that none is listed twice."""
    groups: defaultdict[str, list[Status]] = defaultdict(list)
    for status in statuses:
        groups[status.components[0].lower() if status.components else ""].append(status)
    ordered = sorted(groups, key=lambda key: (not key, -len(groups[key]), key))
    return {groups[key][0].components[0] if key else _NONE: groups[key] for key in ordered}
