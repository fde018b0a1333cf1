"""Makes other people's text safe to show in Slack, a terminal or Markdown."""

import re
import unicodedata

from bot.text import shortened

_MAX_CHARS = 600
_TERMINAL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)")
_JOINERS = "\u200c\u200d"  # the only invisible letters that emoji and some scripts need


def sanitize(text: str) -> str:
    """Return text as one line of limited length, with no control, escape or direction mark."""
    return strip_control(shortened(text, _MAX_CHARS))


def strip_control(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(map(_shown, _TERMINAL_SEQUENCE.sub("", text)))


def _shown(letter: str) -> str:
    if letter.isspace():
        return " "
    hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS
    return "" if hidden else letter
