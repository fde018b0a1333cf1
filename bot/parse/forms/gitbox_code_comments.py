"""Splits a GitBox review mail into its code comments: each has a file heading, a diff hunk and text."""

import re
from typing import NamedTuple

from bot.parse.text import MAX_EVENTS, dedent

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


class MailPart(NamedTuple):
    """One comment of a mail."""

    text: str | None  # None if the mail was cut before it
    path: str | None = None
    hunk: str = ""


def code_comments(content: str) -> list[MailPart]:
    if blocks := _blocks(_HEADING, content):
        return [_part(path, block, _find_label(block)) for path, block in blocks]
    blocks = _blocks(_FLATTENED_HEADING, content) or [(None, content)]
    return [_part(path, block, _LABEL.search(block)) for path, block in blocks]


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


def _find_label(block: str) -> re.Match[str] | None:
    # In the first era the label looks like a line of the hunk, so there the last one counts.
    return _LABEL_LINE.search(block) or _LABEL.match(block, block.rfind("\n Review comment:") + 2)


def _part(path: str | None, block: str, label: re.Match[str] | None) -> MailPart:
    if label is None:
        return MailPart(None, path)
    return MailPart(dedent(block[label.end() :], "   "), path, block[: label.start()])
