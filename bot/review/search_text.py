"""Gathers the words by which an item can be found, and finds where a search's words stand in them."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from bot.model import Event, Ref, Status
from bot.review.discussion import Discussion

_MAX_CHARS = 200_000  # PostgreSQL takes a megabyte for each item.
_TERM = re.compile(r"[^\W_]+")
_LANGUAGES = re.compile(r"[cC](?<!\w.)(\+\+|#)")  # A first letter makes the search quick.
_BEFORE_CHARS, _AFTER_CHARS = 35, 75
_DOUBLED = re.compile(r"(?<=\w\w([bdgmnpt]))\1$")  # as in "pinned"
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ions?|ing|ers?|ed|e?s|[ey])$")


class SearchText(NamedTuple):
    ref: Ref
    at: datetime | None
    title: str  # with its author and paths
    body: str  # the description, and people's comments


class SearchExcerpt(NamedTuple):
    event: Event
    pieces: list[str]  # every second one is a word that matched


def search_text(discussion: Discussion, status: Status) -> SearchText:
    texts = [event.text for event in searched_events(discussion)]
    body = "\n".join([*status.files, *status.changed_files[:100], *texts])
    if len(body) > _MAX_CHARS:
        body = f"{body[: _MAX_CHARS // 2]} {body[-_MAX_CHARS // 2 :]}"
    title = f"{status.title or ''} {status.author or ''}"
    return SearchText(
        status.ref, status.last_human_at or status.opened_at, _spelled_out(title), _spelled_out(body)
    )


def searched_events(discussion: Discussion) -> list[Event]:
    return [event for event in discussion.human_events if event.text]


def terms_of(text: str) -> list[str]:
    return _TERM.findall(_spelled_out(text).lower())


def matcher(terms: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern for the words that the index would take for these terms, near enough."""
    stems = (
        r"c\+\+|cpp"
        if term == "cpp"
        else re.escape(_DOUBLED.sub("", _ENDING.sub("", term))) + r"[^\W_]*" * (len(term) > 2)
        for term in terms
    )
    return re.compile(rf"(?i)(?<![^\W_])({'|'.join(stems)})(?![^\W_])")


def best_excerpt(events: Sequence[Event], terms: Sequence[str]) -> SearchExcerpt | None:
    """Return the passage in which most of the terms stand together."""
    pattern, best, most = matcher(terms), None, 0
    for event in events:
        for match in list(pattern.finditer(event.text))[:20]:
            start, end = max(0, match.start() - _BEFORE_CHARS), match.end() + _AFTER_CHARS
            found = len({word.lower()[:4] for word in pattern.findall(event.text, start, end)})
            if found > most:
                best, most = (event, start, end), found
        if most >= len(terms):
            break
    if best is None:
        return None
    event, start, end = best
    words = event.text[start:end].split()
    is_cut = start > 0, end < len(event.text)
    words = words[is_cut[0] : len(words) - is_cut[1]] if len(words) > 4 else words
    return SearchExcerpt(event, pattern.split("…" * is_cut[0] + " ".join(words) + "…" * is_cut[1]))


def _spelled_out(text: str) -> str:
    """Write C++ and C# in letters, since an index keeps nothing else."""
    return _LANGUAGES.sub(lambda name: "cpp" if name[1] == "++" else "csharp", text)
