"""Reads titles: the latest wording, components and JIRA keys."""

import re
from collections.abc import Sequence
from operator import attrgetter

from bot.model import Event
from bot.review.order import in_order

_TICKET = re.compile(r"(?<![A-Za-z0-9-])[A-Z][A-Z0-9]{1,19}-[0-9]{1,7}(?![0-9A-Za-z]|[.-][0-9])")
# These look like JIRA keys.
_STANDARDS = frozenset({"AES", "CVE", "GH", "ISO", "JDK", "JSR", "PEP", "RFC", "SHA", "UTF", "UCS", "CRC"})
_LEADING_TAGS = re.compile(
    r"(?:\[[^\[\]]{0,40}\]|[A-Za-z][A-Za-z0-9]{1,19}-[0-9]{1,7}\b|MINOR:|WIP\b|[ :.,-])*"
)
_BRACKETED = re.compile(r"\[([^\[\]]{1,40})\]")
_SCOPE = re.compile(r"(?:feat|fix|docs?|chore|refactor|perf|tests?|build|ci|style)\(([^()]{1,40})\)!?:")
_NOT_COMPONENT = re.compile(
    r"(?:wip|w\.i\.p\.?|draft|rfc|poc|dnm|do.?not.?\w+|don'?t.\w+|minor|trivial|hotfix|follow.?up|backport"
    r"|on.hold|(?:skip|no).\w+|\w+-(?:[0-9]+|x+)|(?:issue )?#?[0-9][0-9.x]*|branch-.*)$",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
# A cut line shorter than this fits too many titles.
_MIN_PREFIX = 10
_KEY_CHARS = 24


def latest_title(events: Sequence[Event]) -> str | None:
    titles = set(map(attrgetter("title"), events)) - {None, ""}
    if len(titles) < 2:
        return titles.pop() if titles else None
    titled = [event for event in events if event.title]
    dated = [event for event in titled if event.at]
    ordered = [event.title or "" for event in in_order(dated or titled)]
    latest = ordered[-1]
    if latest.endswith("…"):
        fuller = [title for title in sorted(titles) if title.startswith(latest[:-1].rstrip())]
        return str(max(fuller, key=lambda title: (not title.endswith("…"), len(title))))
    return latest


def tickets(title: str) -> tuple[str, ...]:
    keys = _TICKET.findall(title)
    return tuple(dict.fromkeys(key for key in keys if key.partition("-")[0] not in _STANDARDS))


def components(title: str) -> tuple[str, ...]:
    start = _tags_end(title)
    tags = _BRACKETED.findall(title, 0, start)
    if scope := _SCOPE.match(title, start):
        tags.append(scope[1])
    names = (name.strip() for tag in tags for name in tag.split(","))
    return tuple(dict.fromkeys(name for name in names if name and not _NOT_COMPONENT.match(name)))


def same_subject(title: str, line: str, *, truncated: bool = False) -> bool:
    """Return whether a commit's first line is this title, ignoring case, punctuation and leading tags."""
    truncated = truncated or line.endswith(("…", "..."))
    ours, theirs = _words(title), _words(line)
    if not ours or not theirs:
        return False
    return (
        ours == theirs
        or (truncated and len(line) >= _MIN_PREFIX and ours.startswith(theirs))
        or (title.endswith("…") and len(ours) >= _MIN_PREFIX and theirs.startswith(ours))
    )


def subject_key(title: str, *, truncated: bool = False) -> str:
    """Return a key that is equal wherever `same_subject` holds, or "" if too little of the title is known."""
    words = _words(title)
    cut_short = (truncated or title.endswith(("…", "..."))) and len(words) < _KEY_CHARS
    return "" if cut_short else words[:_KEY_CHARS]


def without_leading_tags(title: str) -> str:
    return title[_tags_end(title) :]


def _tags_end(title: str) -> int:
    tags = _LEADING_TAGS.match(title)
    return tags.end() if tags else 0


def _words(title: str) -> str:
    return " ".join(_WORD.findall(without_leading_tags(title).casefold()))
