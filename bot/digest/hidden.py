"""What digests and lists count but do not show: parked, snoozed and bots' pull requests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from bot.model import Ref, Status
from bot.subscription import Filters


@dataclass(frozen=True, slots=True)
class Snooze:
    """Hides one item in one conversation, until a time or until a person acts on it."""

    by: str
    until: datetime
    last_human_at: datetime | None  # the item's, when it was snoozed, so that late mail ends the snooze too

    def hides(self, status: Status, now: datetime) -> bool:
        latest = status.last_human_at
        acted = latest is not None and (self.last_human_at is None or latest > self.last_human_at)
        return now < self.until and not acted and not status.ended


@dataclass(slots=True)
class Partition:
    """The items to show, and how many were hidden for each reason."""

    shown: list[Status] = field(default_factory=list)
    parked: int = 0
    by_bots: int = 0
    snoozed: int = 0


def partition(
    statuses: Iterable[Status], filters: Filters, snoozes: Mapping[Ref, Snooze], now: datetime
) -> Partition:
    result = Partition()
    for status in statuses:
        if filters.hides_parked(status):
            result.parked += 1
        elif filters.folds(status):
            result.by_bots += 1
        elif active_snooze(status, snoozes, now):
            result.snoozed += 1
        else:
            result.shown.append(status)
    return result


def active_snooze(status: Status, snoozes: Mapping[Ref, Snooze], now: datetime) -> Snooze | None:
    snooze = snoozes.get(status.ref)
    return snooze if snooze and snooze.hides(status, now) else None


def without_snoozed(statuses: Iterable[Status], snoozes: Mapping[Ref, Snooze], now: datetime) -> list[Status]:
    return [status for status in statuses if not active_snooze(status, snoozes, now)]
