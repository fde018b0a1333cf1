"""Cron schedules and time zones.

APScheduler's cron trigger numbers weekdays from Monday, fires twice in a repeated hour and loses a day of
midnight jobs each spring, so times are worked out here with cronsim, which follows Debian's cron.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from bot.errors import InputError

_SOME_DAY = datetime(2024, 1, 1, tzinfo=UTC)


def find_zone(name: str) -> ZoneInfo:
    """Return the time zone with this name or city, in any case, or raise InputError."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        zones = sorted(available_timezones())
    # People type "europe/berlin", or just the city.
    by_name = {zone.rpartition("/")[2].lower(): zone for zone in reversed(zones)} | {
        z.lower(): z for z in zones
    }
    if name.lower() in by_name:
        return ZoneInfo(by_name[name.lower()])
    near = get_close_matches(name.lower(), by_name, n=1)
    fix = f"Did you mean {by_name[near[0]]}?" if near else "Use a name such as Europe/Berlin or UTC."
    raise InputError(f"“{name}” is not a time zone.", fix)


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
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def next_after(self, time: datetime) -> datetime:
        slots = (slot.astimezone(UTC) for slot in CronSim(self.cron, time.astimezone(self.zone)))
        # Asked during a repeated hour, cronsim offers that hour's first pass, which is over.
        return next(slot for slot in slots if slot > time)
