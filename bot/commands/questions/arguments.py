"""Takes the period, pull requests, person and component out of a sentence, and leaves placeholders."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from bot.commands.qualifiers import QUALIFIER
from bot.commands.questions.conditions import split_conditions
from bot.commands.questions.words import words_of
from bot.commands.references import Reference, TicketRef, parse_references, with_references_as
from bot.commands.selection import KnownNames
from bot.commands.tags import VERSION, split_tag_range
from bot.errors import InputError
from bot.times.periods import future_time, past_period
from bot.times.words import normalized

_LONGEST_PERIOD = 9  # words
_PUNCTUATION = '?!.,:;*`"“”()'
_POSSESSIVE = re.compile(r"['’]s$")
# Words that are a time only beside a number or a preposition.
_DOUBTFUL = re.compile(
    r"may|march|mar|sat|sun|wed|now|(?:an? |the )?(?:h|d|w|y|min|mo|day|week|month|quarter|year)s?"
)
_COUNT = re.compile(r"(?i)\b(?:top|first|last|oldest|latest|about|over|than) [0-9]{1,2}\b")
_COUNT_OF_THINGS = re.compile(r"(?i)(?<![#0-9])\b[0-9]{1,3}(?= (?:prs|pull|oldest|most|things|people)\b)")
_ONE_RELEASE = re.compile(
    rf"(?i)\b(?:notes|changes|changelog|went|new|merged|shipped) (?:for|in|into|of) ({VERSION})"
)
_BEFORE_A_PERSON = re.compile(
    r"(?i)\b(?:(?:waiting|waits|blocked|stuck) (?:on|for)|assigned to|by) ([a-z0-9][\w-]+)"
)
_BY_A_PERSON = re.compile(r"\b(?:by|from) PERSON")
# After these, "by ana" names who is waited on, and not the author.
_AWAITED = re.compile(
    r"\b(?:blocked|stuck|(?:wait|await|need|want|expect|request|require)\w*(?: \w+){0,3}) $"
)
_AFTER_A_PERSON = re.compile(r"(?i)\b([a-z0-9][\w-]+)(?:['’]s\b| (?:working on|have|been up to|up to)\W*$)")


class Arguments(NamedTuple):
    text: str  # in lower case, with PR, PERSON, TIME and PART in place of the rest
    references: list[Reference]
    period: str = ""
    person: str = ""  # Each of these has all that were named, with spaces between.
    component: str = ""
    repo: str = ""
    conditions: str = ""  # as qualifiers
    names_authors: bool = False  # as in "by ana"
    names_tags: bool = False  # as its period


def arguments_in(sentence: str, known: KnownNames, vocabulary: Collection[str], now: datetime) -> Arguments:
    text, tags = _split_tags(sentence, now)
    text, period = (text, tags) if tags else split_period(sentence, now)
    text = _COUNT.sub(lambda count: _without_its_number(count[0], known), _COUNT_OF_THINGS.sub("", text))
    conditions: list[str] = []
    if not _is_about_a_known_pr(text, known):
        text, conditions = split_conditions(text, known)
    references = parse_references(text, known.repos).found
    words = with_references_as(" PR\0 ", text).split()
    found: dict[str, list[str]] = {"person": [], "part": [], "repo": []}
    for index, word in enumerate(words):
        name = _POSSESSIVE.sub("", word.strip(_PUNCTUATION))
        possessive = word.strip(_PUNCTUATION).removeprefix(name)
        if kind := _kind_of(name, text, known, vocabulary):
            found[kind].append(name)
            words[index] = "repository" if kind == "repo" else f"{kind}\0{possessive}"
    # The marks keep the placeholders apart from the same words as typed.
    masked = re.sub(r"(pr|person|time|part)\0", lambda mark: mark[1].upper(), " ".join(words).lower())
    person, component, repo = (" ".join(dict.fromkeys(names)) for names in found.values())
    names_authors = any(not _AWAITED.search(masked[: by.start()]) for by in _BY_A_PERSON.finditer(masked))
    return Arguments(
        masked, references, period, person, component, repo, " ".join(conditions), names_authors, bool(tags)
    )


def _is_about_a_known_pr(text: str, known: KnownNames) -> bool:
    """A branch such as "release-2" has the shape of a JIRA key, but for its case."""
    named = parse_references(QUALIFIER.sub("", text), known.repos).found
    return any(known.has(one) for one in named if not isinstance(one, TicketRef) or one.key in text)


def _split_tags(sentence: str, now: datetime) -> tuple[str, str]:
    """Like `split_period`, for "since v1.2" or "the notes for v1.2"."""
    text, tags = split_tag_range(sentence, now, "time\0")
    if not tags and (release := _ONE_RELEASE.search(sentence)):
        return sentence.replace(release[1], "time\0"), release[1]
    return text, str(tags or "")


def _without_its_number(count: str, known: KnownNames) -> str:
    """Drop the number of a count such as "top 5". But "about 12" names a pull request, if there is one."""
    is_a_pr = count.lower().startswith("about") and any(map(known.has, parse_references(count).found))
    return count if is_a_pr else re.sub(r"[0-9]", "", count)


def split_period(sentence: str, now: datetime) -> tuple[str, str]:
    """Return a sentence with a mark in place of its longest period, and that period."""
    words = sentence.split()
    for length in range(min(_LONGEST_PERIOD, len(words)), 0, -1):
        for start in range(len(words) - length + 1):
            candidate = " ".join(words[start : start + length]).strip(_PUNCTUATION)
            candidate = _POSSESSIVE.sub("", candidate)
            if _is_period(candidate, now):
                return " ".join([*words[:start], "time\0", *words[start + length :]]), normalized(candidate)
    return sentence, ""


def is_only_ahead(period: str, now: datetime) -> bool:
    """Return whether a period, such as "until monday", cannot be one in the past."""
    try:
        past_period(period, now)
    except InputError:
        return bool(period)
    return False


def _is_period(text: str, now: datetime) -> bool:
    if not text or _DOUBTFUL.fullmatch(text.lower()) or text.isdigit():
        return False
    for read in (past_period, future_time):
        with suppress(InputError):
            return read(text, now) is not None
    return False


def _kind_of(name: str, sentence: str, known: KnownNames, vocabulary: Collection[str]) -> str | None:
    if name.startswith("@"):
        return "person"
    is_ordinary_word = all(word in vocabulary for word in words_of(name.lower()))
    component = known.component(name)
    if component and (not is_ordinary_word or name == component != name.lower()):
        return "part"
    if is_ordinary_word or "\0" in name:
        return None
    if known.repo(name):
        return "repo"
    in_a_persons_place = {*_BEFORE_A_PERSON.findall(sentence), *_AFTER_A_PERSON.findall(sentence)}
    return "person" if known.login(name) or name in in_a_persons_place else None
