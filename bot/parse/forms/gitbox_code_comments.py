"""Splits a GitBox review mail into its code comments: each has a file heading, a diff hunk and text."""

import re

from bot.parse.result import MAX_EVENTS
from bot.parse.text import dedent

# Typed text is indented three spaces, so a heading pasted into a comment does not match.
# Web archives shorten the rule to "##", and wrap a long path onto the next line.
# The rule comes before its look-behinds because a literal start makes the search of long hunks quick.
_HEADING = re.compile(
    r"##(?:(?<=\n##)|(?<=\n ##))#{0,8}+ *+\n"
    r"(?P<margin> ?)(?P<name>[^\n]{1,1000}+(?:\n(?! ?##)[^\n]{1,1000}+){0,2}+)\n ?#{2,10}+(?!\S)"
)
_FLATTENED_HEADING = re.compile(
    r"##(?<=\s##)#{0,8}+\s++(?P<margin>)(?P<name>[^\s#]\S{0,1000}+(?:\s[^\s#]\S{0,1000}+){0,9}+)\s++#{2,10}+(?!\S)"
)
_LABEL_LINE = re.compile(r"\nReview [Cc]omment:")
_LABEL = re.compile(r"Review\s[Cc]omment:")
_PATH_LABEL = "File path: "


def code_comments(content: str) -> list[tuple[str | None, str | None]]:
    """Return each comment's path and text. Either is None if the mail was cut before it."""
    if blocks := _blocks(_HEADING, content):
        return [(path, _words(block)) for path, block in blocks]
    blocks = _blocks(_FLATTENED_HEADING, content) or [(None, content)]
    return [(path, _after(_LABEL.search(block))) for path, block in blocks]


def _blocks(pattern: re.Pattern[str], content: str) -> list[tuple[str | None, str]]:
    """Return each heading's path, and what lies between it and the next."""
    blocks: list[tuple[str | None, str]] = []
    path, start = None, 0
    for heading in pattern.finditer(content):
        margin, name = heading.groups()
        name = " ".join(name.split())
        # A hunk can hold such lines too, after a space. Only the first era, with no batches, had that space.
        if (margin and start) or not (name.startswith(_PATH_LABEL) or name.endswith(":")):
            continue
        if start:
            blocks.append((path, content[start : heading.start()]))
        path, start = name[len(_PATH_LABEL) :] if name.startswith(_PATH_LABEL) else name[:-1], heading.end()
        if margin or len(blocks) == MAX_EVENTS - 1:
            break
    return [*blocks, (path or None, content[start:])] if start else []


def _words(block: str) -> str | None:
    # In the first era the label looks like a line of the hunk, so there the last one counts.
    return _after(_LABEL_LINE.search(block) or _LABEL.match(block, block.rfind("\n Review comment:") + 2))


def _after(label: re.Match[str] | None) -> str | None:
    return dedent(label.string[label.end() :], "   ") if label else None
