"""Reads the date in a header."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from bot.errors import InputError
from bot.times.zones import find_zone

# Archives write 1970 where they know no date, and a wrong clock must not outlast every other event.
_PLAUSIBLE_YEARS = range(1995, 2100)
_ZONE = re.compile(r":\d\d ?(?:\d{4} )?([A-Za-z+-][^\s(]*)")
_RFC_ZONE = re.compile(r"(?i)[+-]\d{4}|[ECMP][SD]T|UTC?|GMT|Z")


def parse_date(text: str) -> datetime | None:
    """Read a mail, HTTP or ISO 8601 date as UTC. One that cannot be read is None, never the present."""
    try:
        at = datetime.fromisoformat(text.strip()) if text[4:5] == "-" else _mail_date(text)
        at = at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError, InputError):  # 31 February; a lone comma; IST
        return None
    return at if at.year in _PLAUSIBLE_YEARS else None


def _mail_date(text: str) -> datetime:
    """Read a date whose zone may be +01:00 or CET, which the standard library would take for UTC."""
    at, zone = parsedate_to_datetime(text), _ZONE.search(text)
    if zone is None or _RFC_ZONE.fullmatch(zone[1]):
        return at
    return at.replace(tzinfo=find_zone(zone[1]))
