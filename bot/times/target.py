"""A response target, such as "1 working day", and the deadline that it gives a wait."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.errors import InputError
from bot.times.words import length_of_time, normalized

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_OFFICE_HOURS = 9 * _HOUR, 17 * _HOUR
_LONGEST = 15 * _DAY
_WORKING = re.compile(r"\b(?:working|work|business|office)[ -]?(?=day|hour|h\b|d\b)")
_FIX = "Say it as in “1 working day”, “24 hours” or “4 working hours”."


class Target(NamedTuple):
    length: timedelta
    in_office_hours: bool = False

    def __str__(self) -> str:
        is_in_days = not self.in_office_hours and not self.length % _DAY
        count = self.length // (_DAY if is_in_days else _HOUR)
        unit = "working day" if is_in_days else "working hour" if self.in_office_hours else "hour"
        return f"{count} {unit}{'' if count == 1 else 's'}"


def parse_target(text: str) -> Target:
    words, says_working = _WORKING.subn("", normalized(text).removeprefix("within "))
    length = length_of_time(words)
    is_in_days = re.search(r"d(?:ays?)?$", words)
    is_in_hours = re.search(r"h(?:(?:ou)?rs?)?$", words) and not words.endswith("month")
    if not length or not (is_in_days or is_in_hours) or length % _HOUR:
        raise InputError(f"“{text}” is not a number of days or of whole hours.", _FIX)
    if length > _LONGEST:
        raise InputError(f"A response target is at most {_LONGEST.days} working days.", _FIX)
    return Target(length, bool(says_working and is_in_hours))


@dataclass(frozen=True, slots=True)
class WorkingDays:
    zone: tzinfo
    weekdays: Collection[int]  # as cron numbers them, from Sunday as 0
    holidays: Collection[date]

    def deadline(self, start: datetime, target: Target) -> datetime:
        """Return when a target's working time has passed. A working day is all of its 24 hours."""
        day, left = start.astimezone(self.zone).date(), target.length
        hours = _OFFICE_HOURS if target.in_office_hours else (timedelta(), _DAY)
        while True:
            if day.isoweekday() % 7 in self.weekdays and day not in self.holidays:
                midnight = datetime.combine(day, time(), self.zone)
                opens, closes = ((midnight + offset).astimezone(UTC) for offset in hours)
                begin = max(opens, start.astimezone(UTC))
                if closes - begin >= left:
                    return begin + left
                left -= max(closes - begin, timedelta())
            day += _DAY
