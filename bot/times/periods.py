"""Reads a period in words: "two weeks", "since feb 1", "between Feb 1 and Feb 10", "until monday"."""

import re
from datetime import date, datetime, timedelta

from bot.errors import InputError
from bot.times.dates import Period, parse_date
from bot.times.words import normalized

_DAY = timedelta(days=1)
_TO = "to|until|till|through|thru"
_RANGES = (
    re.compile(r"(?:since )*between (.+?) and (.+)"),
    re.compile(rf"(?:from |since )*(.+?)(?: (?:{_TO}|-) | ?(?:\.\.|–) ?)(.+)"),
    re.compile(r"(?:from |since )*([a-z]{3,9}(?: [0-9]{1,2})?)-([a-z]{3,9}(?: [0-9]{1,2})?|[0-9]{1,2})"),
)
_SINCE = re.compile(r"(?:(?:since|from|starting) )+")
_UNTIL = re.compile(rf"(?:{_TO}|til|up to|ending) ")
_ONLY = re.compile(r"(?:on|in|during) ")
_LONGEST_GUESS = timedelta(days=180)  # Beyond that, the two dates were more likely swapped.
_MAX_DAYS_LISTED = 366


def past_period(text: str, now: datetime) -> Period:
    """Return the period that a text names, ending now at the latest. A day alone means since that day."""
    words = normalized(text).removeprefix("for ")
    if ends := _split_range(words):
        start, end = _between(*ends, now)
    elif since := _SINCE.match(words):
        start, end = parse_date(words[since.end() :], now).start, now
    else:
        start, end = parse_date(words, now)
        is_whole_period = end - start > _DAY or (end > start and _ONLY.match(words))
        end = end if is_whole_period else now
    if start > now:
        raise InputError("That period begins in the future, or after its end.", "Give an earlier start.")
    return Period(start, min(end, now))


def period_between(since: str | None, until: str | None, now: datetime, usual: timedelta) -> Period:
    """Return the period that `--since` and `--until` give. A relative start counts back from the end."""
    end = end_of(until, now) if until else now
    if not since:
        return Period(end - usual, end)
    if end > now and re.search(r"(?i)today|yesterday|this ", since):
        return Period(past_period(since, now).start, end)
    return past_period(since, end)


def period_words(words: str, since: str | None) -> str | None:
    """Return the period that was given in words or by --since."""
    if words and since:
        raise InputError("That gives the period twice.", "Give it in words or with --since, not both.")
    return f"since {normalized(since)}" if since else words or None


def end_of(text: str, now: datetime) -> datetime:
    """Return the time that follows "until": a day stands for its start."""
    return parse_date(_without_until(text), now).start


def end_of_week(text: str, now: datetime) -> datetime:
    """Return the end of the seven days that follow `weekly`. Any other length is refused."""
    words = re.sub(r"^(?:review|report|summary)\b ?", "", normalized(text))
    if words in ("", "this week"):
        return now
    if _UNTIL.match(words):
        return end_of(words, now)
    start, end = past_period(words, now)
    if end - start != 7 * _DAY:
        fix = f"Say “weekly until Feb 10” for an earlier week, or “digest {words}”."
        raise InputError("The weekly review covers seven days.", fix)
    return end


def future_time(text: str, now: datetime) -> datetime:
    """Return when "two weeks", "until monday" or "tomorrow" is over. "Today" is over at its end."""
    start, end = parse_date(_without_until(text).removeprefix("for "), now, future=True)
    if end <= now:
        raise InputError(f"“{text.strip()}” is in the past.", "Say it as in 3d, two weeks or until monday.")
    return start if start > now else end


def future_period(text: str, now: datetime) -> Period:
    """Return the period that "until monday", "two weeks", "next week" or "Oct 1 to Oct 5" names."""
    words = normalized(text).removeprefix("for ")
    if _UNTIL.match(words):
        return Period(now, future_time(words, now))
    if ends := _split_range(words):
        start = parse_date(ends[0], now, future=True).start
        end = parse_date(ends[1], start, future=True).end
        if (sooner := parse_date(ends[1], now, future=True).end) < start:  # It has already begun.
            start, end = now, sooner
    else:
        start, end = parse_date(words, now, future=True)
        start = now if start == end else start
    if end <= now:
        raise InputError(f"“{text.strip()}” is in the past.", "Say it as in 3d, two weeks or until monday.")
    return Period(max(start, now), end)


def future_days(text: str, now: datetime) -> list[date]:
    """Return the days in a list such as "Dec 24 to Jan 2, May 1"."""
    words = re.sub(r"between (.+?) and ", r"\1 to ", normalized(text))
    words = re.sub(r"(?<=[0-9]{4}-[0-9]{2}-[0-9]{2}) (?=[0-9])", ",", words)
    days: set[date] = set()
    for entry in re.split(r",(?! ?[0-9]{4}(?![0-9./-]))|;| and ", words):
        first, last = _split_range(entry.strip()) or (entry, "")
        start, end = parse_date(first, now, future=True)
        if last:
            end = parse_date(last, start, future=True).end
        count = (end.date() - start.date()).days
        if not 0 < count <= _MAX_DAYS_LISTED:
            raise InputError(
                f"“{entry.strip()}” is not a day or a run of days.", "Say it as in Dec 24 to Jan 2."
            )
        days.update(start.date() + step * _DAY for step in range(count))
    return sorted(days)


def _without_until(text: str) -> str:
    words = normalized(text)
    until = _UNTIL.match(words)
    return words[until.end() :] if until else words


def _split_range(words: str) -> tuple[str, str] | None:
    match = next(filter(None, (pattern.fullmatch(words) for pattern in _RANGES)), None)
    if not match:
        return None
    first, last = match.groups()
    if re.fullmatch(r"[0-9]{1,2}(?:st|nd|rd|th)?", last):  # "feb 1 to 10"
        last = re.sub(r"\b[0-9]{1,2}(?:st|nd|rd|th)?\b", last, first, count=1)
    return first, last


def _between(first: str, last: str, now: datetime) -> Period:
    """Return the period from the start of one date to the end of another. Either may place the other."""
    start, end = parse_date(first, now).start, parse_date(last, now).end
    looking_ahead = Period(start, parse_date(last, start, future=True).end)  # monday to friday, on Wednesday
    looking_back = Period(parse_date(first, end).start, end)  # feb 1 to feb 10 2025
    if start < end:
        return Period(start, end)
    for guess in (looking_ahead, looking_back):
        if timedelta() < guess.end - guess.start < _LONGEST_GUESS:
            return guess
    raise InputError("That period ends before it begins.", "Give the earlier date first.")
