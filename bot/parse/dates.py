"""When a mail was sent. A date that cannot be read is None, never the present."""

import re
from datetime import UTC, datetime

from bot.parse.headers import Headers

# Archives write 1970 where they know no date, and a wrong clock must not outlast every other event.
_YEARS = range(1995, 2100)
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTHS = {name.lower(): f"{number:02}" for number, name in enumerate(_MONTH_NAMES, 1)}
_USUAL = re.compile(r"\w{3}, +(\d\d?) (\w{3}) (\d{4}) (\d\d:\d\d:\d\d) ([+-]\d{4})", re.ASCII)
_ENVELOPE = re.compile(r" (\w{3}) +(\d\d?) (\d\d:\d\d(?::\d\d)?) (?:([+-]\d{4}|[A-Z]{3,4}) )?(\d{4})")


def sent_at(headers: Headers) -> datetime | None:
    """The Date header, else the first hop's Received, else the `From ` line."""
    if at := parse_date(headers.get("date")):
        return at
    # The first hop is the one that every archive's copy has in common.
    for hop in headers.last("received", 5):
        if at := parse_date(hop.rpartition(";")[2].strip()):
            return at
    if stamp := _ENVELOPE.search(headers.envelope):
        month, day, time, zone, year = stamp.groups("+0000")
        return parse_date(f"{day} {month} {year} {time} {zone}")
    return None


def parse_date(text: str) -> datetime | None:
    try:
        if usual := _USUAL.match(text):
            day, month, year, time, zone = usual.groups()
            at = datetime.fromisoformat(f"{year}-{_MONTHS.get(month.lower())}-{day.zfill(2)}T{time}{zone}")
        elif text:
            at = _parse_unusual(text)
        else:
            return None
        return at.astimezone(UTC) if at.year in _YEARS else None
    except (ValueError, OverflowError, IndexError):  # 31 February; a year of 20 digits; a lone comma
        return None


def _parse_unusual(text: str) -> datetime:
    from email.utils import parsedate_to_datetime  # slow to import, and seldom needed

    at = datetime.fromisoformat(text) if text[4:5] == "-" else parsedate_to_datetime(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)
