"""Cron schedules.

APScheduler's cron trigger numbers weekdays from Monday, fires twice in a repeated hour and loses a day of
midnight jobs each spring, so times are worked out here with cronsim, which follows Debian's cron.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from cronsim import CronSim, CronSimError

from bot.errors import InputError
from bot.times.zones import find_zone

_SOME_DAY = datetime(2024, 1, 1, tzinfo=UTC)


def check_cron(cron: str) -> str:
    fix = "Give minute, hour, day, month and weekday, as in “0 9 * * 1-5” for weekdays at 9:00."
    try:
        if len(cron.split()) != 5:
            raise CronSimError("it needs five fields")
        next(CronSim(cron, _SOME_DAY))
    except (CronSimError, StopIteration) as error:
        why = str(error).lower() or "it never fires"
        raise InputError(f"“{cron}” is not a cron schedule: {why}.", fix) from None
    return cron


@dataclass(frozen=True, slots=True)
class Schedule:
    cron: str
    timezone: str = "UTC"

    @property
    def zone(self) -> tzinfo:
        return find_zone(self.timezone)

    @property
    def weekdays(self) -> frozenset[int]:
        """Return the days of the week on which it can fire, from Sunday as 0."""
        return frozenset(day % 7 for day in CronSim(self.cron, _SOME_DAY).weekdays if isinstance(day, int))

    def next_after(self, time: datetime) -> datetime:
        slots = (slot.astimezone(UTC) for slot in CronSim(self.cron, time.astimezone(self.zone)))
        # Asked during a repeated hour, cronsim offers that hour's first pass, which is over.
        return next(slot for slot in slots if slot > time)
