"""Reads the words that dates, periods and schedules share: weekdays, times of day and lengths of time."""

import re
from datetime import time, timedelta

from bot.errors import InputError

WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")  # in cron's order
TIME_OF_DAY = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h](?P<minute>[0-9]{2})(?::00)?)?(?P<half>am|pm)?")

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)} | {
    "a": 1,
    "an": 1,
    "a couple of": 2,
    "couple of": 2,
    "couple": 2,
    "a couple": 2,
    "few": 3,
    "a few": 3,
    "twenty": 20,
    "thirty": 30,
    "sixty": 60,
    "ninety": 90,
}
_UNITS = {
    "min minute": timedelta(minutes=1),
    "h hr hour": timedelta(hours=1),
    "d day": timedelta(days=1),
    "w wk week": timedelta(weeks=1),
    "fortnight": timedelta(weeks=2),
    "mo month": timedelta(days=30),
    "quarter": timedelta(days=90),
    "y yr year": timedelta(days=365),
}
_UNIT_NAMED = {name: unit for names, unit in _UNITS.items() for name in names.split()}
_LENGTH = re.compile(
    rf"(?:(?:for|over|in|the|last|past|next) )*"
    rf"(?:(?P<number>[0-9]{{1,4}}(?:\.[0-9])?) ?|(?P<word>{'|'.join(_COUNTS)}) )?"
    rf"(?P<unit>{'|'.join(_UNIT_NAMED)})s?"
)
_MAX_LENGTH = timedelta(days=50 * 365)


def normalized(text: str) -> str:
    """Return a time in lower case and unformatted, with "9 a.m." as "9am" and "noon" as "12pm"."""
    words = " ".join(text.lower().split()).strip(" *_`\"'“”‘’?!,")
    words = re.sub(r"(?<=[0-9]) ?([ap])\.? ?m\b\.?", r"\1m", words)
    words = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12pm", words)
    words = re.sub(r"\b(?:12 )?midnight\b", "12am", words)
    return re.sub(r" ?o['’]clock\b", ":00", words).removesuffix(".")


def weekday_number(word: str) -> int | None:
    """Return the number that cron gives a weekday, which may be shortened or in the plural."""
    stem = word.removesuffix("s")
    return next(
        (number for number, day in enumerate(WEEKDAYS) if len(stem) >= 3 and day.startswith(stem)), None
    )


def time_of_day(word: str) -> time:
    match = TIME_OF_DAY.fullmatch(word)
    if not match or int(match["hour"]) > (12 if match["half"] else 23) or int(match["minute"] or 0) > 59:
        raise InputError(f"“{word}” is not a time of day.", "Say it as in 9:00, 4pm or noon.")
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    return time(hour, int(match["minute"] or 0))


def length_of_time(words: str) -> timedelta | None:
    """Return how long "3d" or "the last two weeks" is, or None if the words are no length of time."""
    match = _LENGTH.fullmatch(words)
    if not match:
        return None
    count = float(match["number"]) if match["number"] else _COUNTS.get(match["word"], 1)
    length = count * _UNIT_NAMED[match["unit"]]
    if not length or length > _MAX_LENGTH:
        raise InputError(f"“{words}” is no usable period.", "Give one between a minute and 50 years.")
    return length
