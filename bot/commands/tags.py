"""Reads a period that is given by tags, as in "since v1.2.0" or "between 1.0 and 1.1"."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from bot.errors import InputError
from bot.times.periods import past_period

LAST_RELEASE = "the last release"

_NOT_A_TIME = r"(?![0-9]| ?(?:[ap]m|[hdw]|(?:hour|day|week|month)s?)\b)"  # as 1.5d and 9.30am are
VERSION = rf"(?:[a-z][\w./-]*?)?(?:\bv[0-9]+|[0-9]+(?:\.[0-9]+)+{_NOT_A_TIME})(?:[\w+-]|\.(?=\w))*"
_TAG = (
    rf"(?:the |tag |release |version ){{0,2}}`?{VERSION}`?(?: (?:release|tag)\b)?"
    r"|tag [\w./+-]*\w|(?:the |our )?(?:last|latest|previous) (?:release|tag)"
)
_NOW = r"now|today|head|main|master"
_RANGE = re.compile(
    rf"(?i)(?<!\S)(?:(?:since|after|from|between) (?P<first>{_TAG})"
    rf"(?: (?:and|to|until) (?:(?P<last>{_TAG})|{_NOW}))?"
    rf"|(?P<left>{VERSION})\.\.\.?(?:(?P<right>{VERSION})|{_NOW}))(?![\w./-]*\w)"
)
ANY_VERSION = re.compile(rf"(?i)(?<!\S){VERSION}")
_NO_RELEASE = re.compile(r"(?i)(?<![a-z])(?:rc|dev|alpha|beta|pre|snapshot|nightly)(?![a-z])")


class TagRange(NamedTuple):
    first: str
    last: str | None = None  # None: until now

    def __str__(self) -> str:
        first, last = (
            name if not name or name == LAST_RELEASE or ANY_VERSION.match(name) else f"tag {name}"
            for name in self
        )
        return f"between {first} and {last}" if last else f"since {first}"


def split_tag_range(text: str, now: datetime, mark: str = "") -> tuple[str, TagRange | None]:
    """Return a text with a mark in place of any range of tags, and that range. 24.12.2025 is a date."""
    found = _RANGE.search(text)
    if not found or _is_a_dated_period(found[0], now):
        return text, None
    first, last = found["first"] or found["left"], found["last"] or found["right"]
    others = f"{text[: found.start()]} {mark} {text[found.end() :]}"
    return " ".join(others.split()), TagRange(_name(first), _name(last) if last else None)


def tags_called(typed: str, names: Collection[str]) -> list[str]:
    """Return the tag of this name; or else those that only add a prefix, as v1.0 and rel/widget-1.0 do."""
    if typed == LAST_RELEASE:
        return [name for name in names if ANY_VERSION.match(name) and not _NO_RELEASE.search(name)][-1:]
    same = [name for name in names if name.lower() == typed.lower()]
    version = re.escape(typed.lower().removeprefix("v"))
    return same or [name for name in names if re.fullmatch(rf"(?:.*[/_-])?v?{version}", name.lower())]


def _name(words: str) -> str:
    if found := ANY_VERSION.search(words.replace("`", "")):
        return found[0]
    return words[len("tag ") :] if words.lower().startswith("tag ") else LAST_RELEASE


def _is_a_dated_period(words: str, now: datetime) -> bool:
    with suppress(InputError):
        return bool(re.search(r"\b[0-9]{4}\b", words) and past_period(words, now))
    return False
