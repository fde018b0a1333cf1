"""Gathers the words by which an item can be found, and finds where a search's words stand in them."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from bot.model import Event, Ref, Status
from bot.review.discussion import Discussion
from bot.review.search_words import other_forms

_BEFORE_CHARS, _AFTER_CHARS = 35, 75
_MAX_CHANGED_FILES = 100
_SPELLED_OUT = {"cpp": r"c\+\+|cpp", "csharp": "c#|csharp"}


class SearchText(NamedTuple):
    ref: Ref
    at: datetime | None
    title: str  # with its author
    paths: str  # that were commented on
    body: str  # the changed files, the description, and people's comments


class SearchExcerpt(NamedTuple):
    event: Event
    pieces: list[str]  # every second one is a word that matched


def search_text(discussion: Discussion, status: Status) -> SearchText:
    texts = [event.text for event in searched_events(discussion)]
    body = "\n".join([*status.changed_files[:_MAX_CHANGED_FILES], *texts])
    title = f"{status.title or ''} {status.author or ''}"
    return SearchText(
        status.ref, status.last_human_at or status.opened_at, title, " ".join(status.files), body
    )


def searched_events(discussion: Discussion) -> list[Event]:
    return [event for event in discussion.human_events if event.text]


def matcher(words: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern for what the index would find for these typed words, near enough."""
    patterns = (
        _SPELLED_OUT.get(word.lower())
        or "|".join(
            [
                re.escape(word) + ("[a-z]*" if word[1:] else r"\b" * word.isascii()),
                *(rf"{form}\b" for form in other_forms(word.lower())),
            ]
        )
        for word in words
    )
    start = r"(?:(?<![A-Za-z])|(?<=[a-z])(?![a-z]))"
    return re.compile(rf"{start}((?i:{'|'.join(patterns)}))")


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
