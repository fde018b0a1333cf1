"""The code comments in one GitBox mail: for each, a file heading, a diff hunk and the words."""

import re
from itertools import islice

from bot.model import Event
from bot.parse.facts import MOST_FACTS
from bot.parse.text import capped, dedent

# Typed text is indented three spaces, so a heading pasted into a comment does not match.
# Web archives shorten the rule to "##", and wrap a long path onto the next line.
_HEADING = re.compile(
    r"\n(?P<rule> ?#{2,10}) *+\n ?(?P<name>[^\n]{1,1000}+(?:\n[^#\n][^\n]{0,1000}+){0,2})\n(?P=rule)(?!\S)"
)
_FLATTENED_HEADING = re.compile(
    r"\s(?P<rule>#{2,10})\s++(?P<name>[^\s#]\S{0,1000}+(?:\s[^\s#]\S{0,1000}+){0,9})\s++(?P=rule)(?!\S)"
)
_LABEL = re.compile(r"Review\s[Cc]omment:")


def code_comments(batch: Event, content: str, *, cut: bool) -> tuple[Event, ...]:
    """One event a comment, each a copy of `batch` with its own position, path and text."""
    headings = _headings(_HEADING, content)
    flattened = not headings
    headings = headings or _headings(_FLATTENED_HEADING, content) or [(0, 0, None)]
    ends = [start for start, _, _ in headings[1:]] + [len(content)]
    events: list[Event] = []
    for position, ((_, start, path), end) in enumerate(zip(headings, ends, strict=True)):
        words = _words(content[start:end], flattened)
        if words is None and position:
            continue  # with neither id nor text, it could not be told from its whole copy
        text, lost = capped(words or "", words is None or (cut and end == len(content)))
        events.append(batch._replace(text=text, position=position, path=path, cut=lost))
    return tuple(events)


def _headings(pattern: re.Pattern[str], content: str) -> list[tuple[int, int, str | None]]:
    """The start, end and path of each heading."""
    headings: list[tuple[int, int, str | None]] = []
    rule = None
    for heading in islice(pattern.finditer(content), MOST_FACTS):
        name = " ".join(heading["name"].split())
        # A hunk can hold such lines too, but only after a space that the real rule lacks.
        if rule in (None, heading["rule"]) and (name.startswith("File path: ") or name.endswith(":")):
            rule = heading["rule"]
            path = name[len("File path: ") :] if name.startswith("File path: ") else name[:-1]
            headings.append((heading.start(), heading.end(), path or None))
    return headings[:1] if rule and rule.startswith(" ") else headings  # the first era had no batches


def _words(block: str, flattened: bool) -> str | None:
    """What follows the hunk, or None if the mail was cut before it."""
    start = max(block.find("\nReview Comment:"), block.find("\nReview comment:"))
    if start < 0:
        start = block.rfind("\n Review comment:")
    label = _LABEL.search(block, max(start, 0)) if start >= 0 or flattened else None
    return dedent(block[label.end() :], "   ") if label else None
