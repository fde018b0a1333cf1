"""Parses periods, past times and schedules written in plain words."""

import re
from datetime import datetime, time, timedelta
from difflib import get_close_matches

from bot.errors import InputError
from bot.schedule import Schedule, find_zone

_DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")  # as cron numbers them
_DAY_SETS = {"daily": "*", "day": "*", "weekdays": "1-5", "weekday": "1-5", "weekends": "0,6", "weekly": "1"}
_FILLERS = ("every", "on", "at", "and", "in", "time")
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24}
_PERIOD = re.compile(
    r"(?:for |the |last |past )*(?:([0-9]{1,4}) ?|an? )?(h|hrs?|hours?|d|days?|w|weeks?|months?)",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.]([0-9]{2}))?(am|pm)?")
_SCHEDULE_FIX = "Say it as in “weekdays 9:00 Europe/Berlin” or “mon,thu 4pm”."


def period(text: str) -> timedelta:
    match = _PERIOD.fullmatch(text.strip())
    if not match or int(match[1] or 1) == 0:
        raise InputError(f"“{text}” is not a period.", "Say it as in 12h, 3d or 2 weeks.")
    return timedelta(hours=int(match[1] or 1) * _HOURS[match[2][0].lower()])


def moment(text: str, now: datetime) -> datetime:
    """Parse a time in the past. Days begin at midnight in the zone of `now`."""
    words = text.strip().lower().removeprefix("since ").removesuffix(" ago")
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    if words in ("today", "yesterday"):
        return midnight - timedelta(days=1 if words == "yesterday" else 0)
    if (day := _day_number(words)) is not None:
        return midnight - timedelta(days=(now.isoweekday() - day) % 7)
    if _PERIOD.fullmatch(words):
        return now - period(words)
    try:
        given = datetime.fromisoformat(words.upper())
    except ValueError:
        given = None
    if given is None or not 1971 <= given.year <= 9000:
        fix = "Say it as in 24h, 3d, yesterday, monday, 2026-05-19 or 2026-05-19T09:00."
        raise InputError(f"“{text}” is not a time.", fix)
    return given if given.tzinfo else given.replace(tzinfo=now.tzinfo)


def split_since(text: str, now: datetime) -> tuple[str, datetime | None]:
    """Split "1234 since thursday" into what comes before "since", and the time after it."""
    before, *after = re.split(r"(?i)(?:^|\s)since\b", text, maxsplit=1)
    return before, moment(after[0].strip(" ?."), now) if after else None


def begins_schedule(word: str) -> bool:
    word = word.lower().partition(",")[0]
    return word in _FILLERS or _day_field(word) is not None or _CLOCK.fullmatch(word) is not None


def schedule(text: str, default: Schedule) -> Schedule:
    """Parse days, a time and a zone, in any order. What is left out stays as in the default."""
    minute, hour, _, _, weekdays = default.cron.split()
    zones: list[str] = []
    days: list[str] = []
    clocks: list[tuple[int, int]] = []
    for word in re.sub(r"(?i) (?=[ap]m\b)", "", text).replace(",", " ").split():
        if field := _day_field(word.lower()):
            days.append(field)
        elif word[0].isdigit():
            clocks.append(_clock(word))
        elif word.lower() not in _FILLERS:
            zones.append(_zone(word))
    if len(zones) > 1 or len({minutes for _, minutes in clocks}) > 1:
        raise InputError("A schedule has one time zone, and its times share their minutes.", _SCHEDULE_FIX)
    if clocks:
        minute, hour = str(clocks[0][1]), ",".join(str(hours) for hours, _ in sorted(set(clocks)))
    weekdays = "*" if "*" in days else ",".join(dict.fromkeys(days)) or weekdays
    return Schedule(f"{minute} {hour} * * {weekdays}", zones[0] if zones else default.timezone)


def in_words(schedule: Schedule) -> str:
    minute, hours, day, month, weekdays = schedule.cron.split()
    named = {"*": "daily", "1-5": "weekdays", "0,6": "weekends"}.get(weekdays)
    if not named and re.fullmatch(r"[0-7](,[0-7])*", weekdays):
        named = ", ".join(_DAYS[int(number) % 7].title() for number in weekdays.split(","))
    if not (named and day == month == "*" and minute.isdigit() and hours.replace(",", "").isdigit()):
        return f"cron “{schedule.cron}” {schedule.timezone}"
    times = " and ".join(f"{int(hour)}:{int(minute):02}" for hour in hours.split(","))
    return f"{named} {times} {schedule.timezone}"


def _day_number(word: str) -> int | None:
    stem = word if word in ("tues", "thurs") else word.removesuffix("s")
    return next((number for number, day in enumerate(_DAYS) if len(stem) >= 3 and day.startswith(stem)), None)


def _day_field(word: str) -> str | None:
    if word in _DAY_SETS:
        return _DAY_SETS[word]
    first, dash, last = word.partition("-")
    start, end = _day_number(first), _day_number(last if dash else first)
    if start is None or end is None:
        return None
    if (start, end) == (1, 5):
        return "1-5"
    return ",".join(str((start + step) % 7) for step in range((end - start) % 7 + 1))


def _clock(word: str) -> tuple[int, int]:
    match = _CLOCK.fullmatch(word.lower())
    if not match or int(match[1]) > (12 if match[3] else 23) or int(match[2] or 0) > 59:
        raise InputError(f"“{word}” is not a time of day.", _SCHEDULE_FIX)
    hours = int(match[1])
    if match[3]:
        hours = hours % 12 + (12 if match[3] == "pm" else 0)
    return hours, int(match[2] or 0)


def _zone(word: str) -> str:
    try:
        return find_zone(word).key
    except InputError:
        if "/" in word:
            raise
    near = get_close_matches(word.lower(), [*_DAY_SETS, *_DAYS], n=1)
    fix = f"Did you mean “{near[0]}”?" if near else _SCHEDULE_FIX
    raise InputError(f"“{word}” is not a day, a time or a time zone.", fix)
