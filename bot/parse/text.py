"""People's words, taken out of a generator's layout and kept within bounds."""

import re

from bot import limits

_TITLE_CHARS = 400
_FOOTER_CHARS = 2000
_WRAPPED = re.compile(r"\n(?=[^\n ])")


def dedent(block: str, indent: str) -> str:
    """Generators indent every typed line, so a line with no indent was wrapped on the way."""
    block = block.lstrip("\n")
    if not block.startswith(" "):  # an archive dropped the indent
        return block.strip()
    return _WRAPPED.sub(" ", block.strip()).replace("\n" + indent, "\n")


def capped(text: str, truncated: bool = False) -> tuple[str, bool]:
    """An event's text, and whether it may be incomplete."""
    if len(text) > limits.EVENT_TEXT_CHARS:
        return text[: limits.EVENT_TEXT_CHARS], True
    return text, truncated


def capped_message(message: str) -> tuple[str, bool]:
    """A long commit message loses its middle: its first line and its footer name the pull request."""
    if len(message) <= limits.EVENT_TEXT_CHARS:
        return message, False
    start = message[: limits.EVENT_TEXT_CHARS - _FOOTER_CHARS - 3]
    # Whole lines only, lest "#1234" be cut to "#12".
    start = start.rpartition("\n")[0] or start
    footer = message[-_FOOTER_CHARS:].partition("\n")[2]
    return f"{start}\n…\n{footer}", True


def clean_title(text: str) -> str | None:
    title = " ".join(text.split())
    return title[: _TITLE_CHARS - 1] + "…" if len(title) > _TITLE_CHARS else title or None


def phrase(words: str) -> str:
    """A pattern for these words, wherever a line may have been wrapped among them."""
    return words.replace(" ", r"\s++")
