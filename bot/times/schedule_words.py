"""Reads and writes a schedule in words, such as "monday to friday at noon, New York"."""

import re
from collections.abc import Collection
from datetime import time
from difflib import get_close_matches

from bot.errors import InputError
from bot.times.schedule import Schedule
from bot.times.words import TIME_OF_DAY, WEEKDAYS, normalized, time_of_day, weekday_number
from bot.times.zones import UnknownZoneError, describe_zone, zone_name

_DAY_SETS = {
    "daily": "*",
    "day": "*",
    "everyday": "*",
    "weekday": "1-5",
    "workday": "1-5",
    "weekend": "0,6",
    "weekly": "1",
}
_FILLERS = ("every", "each", "on", "at", "and", "&", "in", "from", "time", "timezone")
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_DAY_RANGE = re.compile(rf"\b({_DAY}) ?(?:-|–|to|through|thru|until|till) ?({_DAY})\b")
_DAY_LIST = re.compile(rf"\b({_DAY})/")
_SPACED_OFFSET = re.compile(r"\b(utc|gmt) ?([+−–-]) ?")
_FIX = "Say it as in “weekdays 9:00 Europe/Berlin” or “mon,thu 4pm”."


def begins_schedule(word: str) -> bool:
    words = _words(word)
    return bool(words) and (
        words[0] in _FILLERS
        or _cron_days(words[0]) is not None
        or TIME_OF_DAY.fullmatch(words[0]) is not None
    )


def parse_schedule(text: str, default: Schedule) -> Schedule:
    """Parse days, a time and a zone, in any order. What is left out stays as in the default."""
    minute, hour, _, _, weekdays = default.cron.split()
    days: list[str] = []
    times: set[time] = set()
    zone_words: list[str] = []
    for word in _words(text):
        if field := _cron_days(word):
            days.append(field)
        elif word[0].isdigit():
            times.add(time_of_day(word))
        elif word not in _FILLERS:
            zone_words.append(word)
    zone = _zone(zone_words) if zone_words else default.timezone
    if len({at.minute for at in times}) > 1:
        raise InputError("The times of a schedule must share their minutes.", _FIX)
    if times:
        minute, hour = str(min(times).minute), ",".join(str(at.hour) for at in sorted(times))
    weekdays = "*" if "*" in days else ",".join(dict.fromkeys(days)) or weekdays
    return Schedule(f"{minute} {hour} * * {weekdays}", zone)


def in_words(schedule: Schedule) -> str:
    minute, hours, day, month, weekdays = schedule.cron.split()
    zone = describe_zone(schedule.timezone)
    named = _named_days(weekdays)
    if not (named and day == month == "*" and minute.isdigit() and hours.replace(",", "").isdigit()):
        return f"cron “{schedule.cron}” {zone}"
    times = " and ".join(f"{int(hour)}:{int(minute):02}" for hour in hours.split(","))
    return f"{named} {times} {zone}"


def parse_days(text: str) -> frozenset[int]:
    """Return the days of the week in words such as "sunday to thursday", from Sunday as 0."""
    fields = [_cron_days(word) for word in _words(text) if word not in _FILLERS]
    if not fields or None in fields:
        raise InputError(f"“{text}” are not days of the week.", "Say them as in mon-fri or sun-thu.")
    return frozenset(day for field in fields for day in Schedule(f"0 0 * * {field}").weekdays)


def days_in_words(days: Collection[int]) -> str:
    field = ",".join(map(str, sorted(days)))
    return _named_days({"1,2,3,4,5": "1-5", "0,1,2,3,4,5,6": "*"}.get(field, field)) or ""


def _named_days(weekdays: str) -> str | None:
    named = {"*": "daily", "1-5": "weekdays", "0,6": "weekends"}.get(weekdays)
    if not named and re.fullmatch(r"[0-7](,[0-7])*", weekdays):
        return ", ".join(WEEKDAYS[int(number) % 7].title() for number in weekdays.split(","))
    return named


def _words(text: str) -> list[str]:
    words = _DAY_LIST.sub(r"\1,", _DAY_RANGE.sub(r"\1-\2", normalized(text)))
    words = re.sub(r"\b(?:week|work|working|business) (days?)\b", r"week\1", words)
    return re.sub(r"[,()`\"“”]", " ", _SPACED_OFFSET.sub(r"\1\2", words)).split()


def _cron_days(word: str) -> str | None:
    if word.removesuffix("s") in _DAY_SETS:
        return _DAY_SETS[word.removesuffix("s")]
    first, dash, last = word.partition("-")
    start, end = weekday_number(first), weekday_number(last if dash else first)
    if start is None or end is None:
        return None
    if (start, end) == (1, 5):
        return "1-5"
    return ",".join(str((start + step) % 7) for step in range((end - start) % 7 + 1))


def _zone(words: list[str]) -> str:
    """Read the words that are neither a day nor a time."""
    try:
        return zone_name(" ".join(words))
    except UnknownZoneError as error:
        for word in words:
            if near := get_close_matches(
                word, ["weekdays", "weekends", "daily", "weekly", *WEEKDAYS], n=1, cutoff=0.75
            ):
                raise InputError(f"“{word}” is not a day or a time.", f"Did you mean “{near[0]}”?") from None
        cause = f"“{' '.join(words)}” is not a day, a time or a time zone that I know."
        raise InputError(cause, f"{_FIX} For a zone: {error.fix[0].lower()}{error.fix[1:]}") from None
