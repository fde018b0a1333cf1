"""Making other people's words safe to show on any surface."""

import re
import unicodedata

from bot.text import shortened

_LONGEST = 600
_TERMINAL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)")
_JOINERS = "\u200c\u200d"  # the only invisible letters that emoji and some scripts need


def sanitize(text: str) -> str:
    """One bounded line, with no control, escape or direction mark."""
    return strip_control(shortened(text, _LONGEST))


def strip_control(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(map(_shown, _TERMINAL_SEQUENCE.sub("", text)))


def _shown(letter: str) -> str:
    if letter.isspace():
        return " "
    hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS
    return "" if hidden else letter
