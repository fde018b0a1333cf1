"""Runs the regular expressions that users write, and switches off any that keeps timing out."""

import re
from functools import cache

import regex

from bot.errors import InputError

_TITLE_TIMEOUT_SECONDS = 0.01
_MAX_TIMEOUTS = 5
# Brackets that stand alone, with no quantifier or word against them; or C++, which as a pattern is any "c".
_LIKE_A_TAG = re.compile(r"(?<![\w\\\[])\[(?P<inside>[^\[\]\\^]+)\](?![\w*+{?\]])|(?<![\w\\])[A-Za-z]\+\+")
_RANGE = re.compile(r"a-[fz]|A-[FZ]|[01]-9|^(?:\w-\w)+$")


class UserPattern:
    def __init__(self, text: str, timeout_seconds: float) -> None:
        """Compile a pattern to ignore case, or raise InputError."""
        try:
            self._compiled = regex.compile(text, regex.IGNORECASE | regex.MULTILINE)
        except (regex.error, ValueError, RecursionError) as error:
            fix = "Put a backslash before any of ( ) [ ] { } * + ? that is meant literally."
            raise InputError(f"“{text}” is not a usable pattern: {error}.", fix) from None
        self.text = text
        self.timeouts = 0
        self._timeout_seconds = timeout_seconds

    @property
    def is_too_slow(self) -> bool:
        return self.timeouts >= _MAX_TIMEOUTS

    def find_all(self, text: str) -> list[regex.Match[str]]:
        """Return the matches. A search that times out has none."""
        if self.is_too_slow:
            return []
        try:
            # Holding the GIL keeps other threads' work from counting towards the time-out.
            return list(self._compiled.finditer(text, timeout=self._timeout_seconds, concurrent=False))
        except TimeoutError:
            self.timeouts += 1
            return []


@cache
def title_pattern(text: str) -> UserPattern:
    """Return the one pattern for a title filter. Clearing the cache gives a slow one another try."""
    return UserPattern(_LIKE_A_TAG.sub(_escape_if_tag, text), _TITLE_TIMEOUT_SECONDS)


def _escape_if_tag(match: re.Match[str]) -> str:
    """Make [WIP] mean those five characters, and leave [0-9], [Ww] and [:,] as character classes."""
    inside = match["inside"] or match[0]
    is_both_cases = len(inside) == 2 and inside[0].swapcase() == inside[1]
    is_class = is_both_cases or _RANGE.search(inside) or not any(map(str.isalpha, inside))
    return match[0] if is_class else re.escape(match[0])
