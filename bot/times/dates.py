"""Reads one date in words, such as "yesterday noon", "this week" or "Feb 1"."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from bot.errors import InputError
from bot.times.words import length_of_time, normalized, time_of_day, weekday_number

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_YEARS = range(1971, 9000)
_DAYS_FROM_TODAY = {
    "the day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "the day after tomorrow": 2,
}
_TIME = re.compile(
    r"(?:^| )(?:at )?([0-9]{1,2}(?::[0-9]{2}(?::00|[ap]m)?|(?:\.[0-9]{2})?[ap]m))(?: on)?(?: |$)"
    r"|(?:^| )at ([0-9]{1,2})$"
)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MONTH_NAME = re.compile(r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})(?:[./-][0-9]{2,4})?")
_YEAR_FIRST = re.compile(r"[0-9]{4}(?:[./-][0-9]{1,2}){1,2}")
_FIX = "Say it as in 3d, two weeks, yesterday, monday, Feb 1 or 2026-05-19T09:00."


class Period(NamedTuple):
    start: datetime
    end: datetime  # equal to the start for a single moment


def parse_date(text: str, now: datetime, *, future: bool = False) -> Period:
    """Return the moment, day, week or month that a text names, or raise InputError.

    Days begin at midnight in the zone of `now`. A weekday, or a date with no year, is the latest one, or with
    `future` the next.
    """
    words = re.sub(r"^(?:on|in|during) (?=[a-z]|[0-9]{4}|[0-9]+ ?[a-z]{3})", "", normalized(text))
    found = _exact_moment(words, now) or _relative(words, now, future) or _day_and_time(words, now, future)
    if found is None or found.start.year not in _YEARS:
        raise InputError(f"“{text.strip()}” is not a time.", _FIX)
    return found


def full_date(text: str) -> date:
    """Return a day that is written with its year, where there is no today to reckon from."""
    days = {
        parse_date(text, datetime.fromisoformat(f"{year}-07-01T00:00Z")).start.date() for year in (2000, 2004)
    }
    if len(days) > 1:
        raise InputError(f"“{text}” does not say which year.", "Write it as in 2026-12-25.")
    return days.pop()


def _exact_moment(words: str, now: datetime) -> Period | None:
    if words == "now":
        return Period(now, now)
    try:
        given = datetime.fromisoformat(words.upper())
    except ValueError:
        return None
    if given.year not in _YEARS:
        return None
    given = given if given.tzinfo else given.replace(tzinfo=now.tzinfo)
    is_whole_day = len(words) <= len("2026-05-19")
    return Period(given, given + _DAY if is_whole_day else given)


def _relative(words: str, now: datetime, future: bool) -> Period | None:
    """Read "this week", "next month", "Q1", "2025", "the weekend" or "3 days ago"."""
    if calendar := re.fullmatch(r"(this|next) (week|month|quarter|year)", words):
        current = _calendar_period(calendar[2], now)
        return current if calendar[1] == "this" else _calendar_period(calendar[2], current.end)
    if quarter := re.fullmatch(r"q([1-4])(?: (?:of )?(20[0-9]{2}))?", words):
        start = _midnight(now).replace(year=int(quarter[2] or now.year), month=3 * int(quarter[1]) - 2, day=1)
        return _calendar_period(
            "quarter", start if quarter[2] or start <= now else start.replace(year=now.year - 1)
        )
    if re.fullmatch(r"20[0-9]{2}", words) and int(words) <= now.year:
        return _calendar_period("year", now.replace(year=int(words), month=1, day=1))
    if words in ("this morning", "overnight", "last night"):
        return Period(start := _midnight(now) - (timedelta() if "morning" in words else _DAY / 4), start)
    if re.fullmatch(r"(?:(?:over|the|last|this) )*weekend", words):
        saturday = (
            _midnight(now)
            - (now.weekday() - 5) % 7 * _DAY
            + (_WEEK if future and now.weekday() < 5 else timedelta())
        )
        return Period(saturday, saturday + 2 * _DAY)
    if length := length_of_time(words.removesuffix(" ago")):
        is_ahead = (future and not words.endswith(" ago") and "last" not in words) or "next" in words
        moment = now + length if is_ahead else now - length
        return Period(moment, moment)
    return None


def _calendar_period(unit: str, within: datetime) -> Period:
    today = _midnight(within)
    if unit == "week":
        monday = today - today.weekday() * _DAY
        return Period(monday, monday + _WEEK)
    months = _MONTHS_IN[unit]
    start = today.replace(month=today.month - (today.month - 1) % months, day=1)
    return Period(start, (start + months * 31 * _DAY).replace(day=1))


def _day_and_time(words: str, now: datetime, future: bool) -> Period | None:
    clock = _TIME.search(words)
    if clock is None:
        return _day(words, now, future)
    at = time_of_day(clock[1] or clock[2])
    rest = f"{words[: clock.start()]} {words[clock.end() :]}".strip(" ,")
    day = _day(rest or "today", now, future)
    if day is None:
        return None
    moment = datetime.combine(day.start.date(), at, now.tzinfo)
    if not rest and (moment <= now if future else moment > now):
        moment += _DAY if future else -_DAY
    return Period(moment, moment)


def _day(words: str, now: datetime, future: bool) -> Period | None:
    days = _DAYS_FROM_TODAY.get(words, _days_to_weekday(words, now, future))
    if days is None:
        return _calendar_date(words, now, future)
    start = _midnight(now) + days * _DAY
    return Period(start, start + _DAY)


def _days_to_weekday(words: str, now: datetime, future: bool) -> int | None:
    which, _, name = words.rpartition(" ")
    weekday = weekday_number(name)
    if weekday is None or which not in ("", "this", "last", "next"):
        return None
    ahead, behind = (weekday - now.isoweekday()) % 7, (now.isoweekday() - weekday) % 7
    if which == "last":
        return -(behind or 7)
    return (ahead or 7) if future or which == "next" else -behind


def _calendar_date(words: str, now: datetime, future: bool) -> Period | None:
    """Read a day or a month of the calendar, with dateutil, which only this needs to be imported for."""
    from dateutil import parser

    if numeric := _NUMERIC_DATE.fullmatch(words):
        first, second = int(numeric[1]), int(numeric[2])
        if first != second and max(first, second) <= 12:
            raise InputError(f"In “{words}”, either number could be the month.", "Name it, as in Feb 1.")
    elif not (_MONTH_NAME.search(words) or _YEAR_FIRST.fullmatch(words)) or ":" in words:
        return None  # dateutil would make a date of any number
    try:
        # What differs between two readings came from the defaults, and so was not in the text.
        one, other = (
            parser.parse(
                words.removeprefix("the "), default=datetime(year, 1, day, tzinfo=now.tzinfo), ignoretz=True
            )
            for year, day in ((2000, 1), (2004, 9))
        )
    except (ValueError, OverflowError):
        return None
    has_year, has_day = one.year == other.year, one.day == other.day
    if one.time() != time() or one.year not in _YEARS or (has_year and str(one.year) not in words):
        return None  # such as "feb 30", which it takes for 2030
    years = [one.year] if has_year else [now.year + (step if future else -step) for step in range(9)]
    for year in years:
        try:
            start = one.replace(year=year, tzinfo=now.tzinfo)
        except ValueError:  # 29 February
            continue
        period = Period(start, start + _DAY) if has_day else _calendar_period("month", start)
        if has_year or (period.end > now if future else period.start <= now):
            return period
    return None


def _midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), time(), moment.tzinfo)
