"""Reads a time zone: an IANA name, a city, an abbreviation or an offset."""

import re
import unicodedata
from datetime import UTC, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import InputError
from bot.times.zone_names import ABBREVIATIONS, AMBIGUOUS, PLACES

_OFFSET = re.compile(
    r"(?i)(?:utc|gmt)? ?(?P<sign>[+−–-]) ?(?P<hours>[0-9]{1,2}?)(?::?(?P<minutes>[0-5][0-9]))?"
)
_SUFFIX = re.compile(r"(?: (?:standard|daylight|summer))? time$")
_MAX_OFFSET = timedelta(hours=14)
_MISSPELT_CUTOFF = 0.87  # "Berln" is Berlin; "Lublin" is not Dublin
_FIX = "Give a large city in it, or a name such as Europe/Berlin, PST or UTC+2."


class UnknownZoneError(InputError):
    """The text is not like any zone's name, so it may have been meant as something else."""


@lru_cache(maxsize=256)
def find_zone(text: str) -> tzinfo:
    """Return the zone that a text names, or raise InputError. `str` of it is a name that this reads again."""
    text = text.strip()
    # These come first, since IANA's GMT+2 is west of Greenwich, and its EST has no summer time.
    if offset := _OFFSET.fullmatch(text):
        return _fixed_offset(offset)
    name = _SUFFIX.sub("", _plain(text))
    if name in AMBIGUOUS:
        raise InputError(f"“{text}” names several time zones.", f"Say which: {' or '.join(AMBIGUOUS[name])}.")
    if name in _informal_names():
        return ZoneInfo(_informal_names()[name])
    try:
        return ZoneInfo(text)
    except (KeyError, ValueError, OSError):
        return ZoneInfo(_search(text, name))


def zone_name(text: str) -> str:
    return str(find_zone(text))


def describe_zone(name: str) -> str:
    """Return a zone's name, with the true offset if it is one of IANA's, whose sign is reversed."""
    reversed_sign = re.fullmatch(r"Etc/GMT([+-][1-9][0-9]?)", name)
    return f"{name} (UTC{-int(reversed_sign[1]):+})" if reversed_sign else name


def _fixed_offset(match: re.Match[str]) -> tzinfo:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    if offset > _MAX_OFFSET:
        raise InputError(f"No time zone is as far from UTC as “{match[0]}”.", _FIX)
    return timezone(offset if match["sign"] == "+" else -offset) if offset else UTC


def _search(text: str, name: str) -> str:
    """Find a zone by its name in any case, or by its city alone."""
    zones = _iana_names() | _informal_names()
    city = name.rpartition("/")[2]
    if name in zones:
        return zones[name]
    if city in zones and zones[city].lower().partition("/")[0] == name.partition("/")[0]:
        return zones[city]  # as in Asia/Beijing
    # An abbreviation or an offset that is one character off is another zone, so only cities are suggested.
    cities = [known for known in zones if len(known) > 4 and known.replace(" ", "").isalpha()]
    near = get_close_matches(city, cities, n=1, cutoff=_MISSPELT_CUTOFF)
    if near and city not in zones:  # America/London is not in England
        meant = zones[near[0]] if near[0] in _iana_names() else near[0].title()
        raise InputError(f"“{text}” is not a time zone.", f"Did you mean {meant}?")
    raise UnknownZoneError(f"“{text}” is not a time zone that I know.", _FIX)


def _plain(text: str) -> str:
    """Return a name in lower case, with spaces for underscores and no accents."""
    letters = unicodedata.normalize("NFKD", text.replace("_", " ").lower())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


@cache
def _informal_names() -> dict[str, str]:
    return {
        name: zone
        for table in (ABBREVIATIONS, PLACES)
        for zone, names in table.items()
        for name in names.split(", ")
    }


@cache
def _iana_names() -> dict[str, str]:
    zones = sorted(available_timezones(), reverse=True)  # so that the first of two with one city wins
    by_city = {_plain(zone.rpartition("/")[2]): zone for zone in zones} | {"central": "America/Chicago"}
    return by_city | {_plain(zone): zone for zone in zones}
