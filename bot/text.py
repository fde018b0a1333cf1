"""Shortens other people's text, and makes it safe to show in Slack, a terminal or Markdown."""

import re
import unicodedata

import regex

_MAX_CHARS = 600
_TERMINAL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)")
_JOINERS = "\u200c\u200d"  # the only invisible letters that emoji and some scripts need


def shortened(text: str, limit: int) -> str:
    """Cut text to a limit: at a word if one is near, and not inside inline code, an emoji or a letter."""
    if len(text) <= limit:
        return text
    end = text.rfind(" ", limit * 2 // 3, limit)
    if end < 0:
        end = max((cluster.start() for cluster in regex.finditer(r"\X", text[:limit])), default=0)
    if text.count("`", 0, end) % 2 and text.rfind("`", 0, end) > limit // 3:
        end = text.rfind("`", 0, end)
    return text[:end].rstrip(" ,;:.-(") + "…"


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


def singular(noun: str) -> str:
    """Return "label" for "labels", and "branch" for "branches"."""
    return noun.removesuffix("es") if noun.endswith("ches") else noun.removesuffix("s")
