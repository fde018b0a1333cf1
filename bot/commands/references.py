"""Finds the pull request numbers, URLs and JIRA keys in a message, and which repository they mean."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.digest.waits import is_live
from bot.model import Kind, Status
from bot.names import short_name
from bot.typed_names import repo_pattern, unformatted

_NUMBER = r"[1-9][0-9]{0,8}(?![0-9])"
_REFERENCE = re.compile(
    rf"""(?ix)
      (?:https?://[\w.:-]+/|github\.com/)(?P<url_repo>[\w.-]+/[\w.-]+)/(?:pull|pulls|issues)/(?P<url_number>{_NUMBER})[^\s,]*
    | https?://\S*?/browse/(?P<url_key>[a-z][a-z0-9]+-[0-9]+)
    | (?P<repo_url>https?://[\w.:-]+/[\w.-]+/[\w.-]+)/?\#(?P<after_url>{_NUMBER})
    | https?://\S+
    | (?<![a-z0-9./-])(?:
          (?:pr|pull|issue|gh)[\#-]?(?P<tagged>{_NUMBER})
        | (?P<repo>[a-z0-9][\w.-]*(?:/[\w.-]+)?)\#(?P<number>{_NUMBER})
        | (?P<key>[a-z][a-z0-9]+-[0-9]+)(?!\.[0-9x])
        | (?<![0-9]:)\#?(?P<bare>{_NUMBER})(?![.:-][0-9])
      )(?![a-z0-9])
    """,
    re.ASCII,
)
_IN_REPO = re.compile(
    r"(?i)[*_`]*\s+(?:in|of|on|from)\s+(?:the\s+)?(?:repo(?:sitory)?\s+)?(\S+)(?:\s+repo(?:sitory)?\b)?"
)
# After "12 in", any other word is a repository, even one that has not been seen.
_NOT_REPOS = re.compile(
    "a|an|any|ci|detail|draft|full|good|here|main|master|my|need|our|progress|review|some|that|the|this|time"
    "|trouble|your|one|two|three|four|five|six|seven"
)
_FILLERS = re.compile("#|&|about|and|for|from|in|is|issues?|me|no|number|of|on|prs?|pull|request|the|this|up")
_SEPARATOR = re.compile(r"(?i)[ ,]*(?:and |& )?")
_COUNT_OR_DAY = re.compile(
    r"(?i)[0-9]{1,3} (?:(?:min|minute|h|hr|hour|d|day|w|wk|week|fortnight|mo|month|quarter|y|yr|year)s?"
    r"|[ap]\.?m|o.clock|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?= [0-9]{4}|$| mine$))\b"
)
_PUNCTUATION = "*_`\"'“”‘’()?!.,:;"


class NumberRef(NamedTuple):
    number: int
    repo: str | None = None  # "apache/arrow" or just "arrow"

    def __str__(self) -> str:
        return f"{self.repo or ''}#{self.number}"


class TicketRef(NamedTuple):
    key: str

    def __str__(self) -> str:
        return self.key


Reference = NumberRef | TicketRef


class References(NamedTuple):
    found: list[Reference]
    rest: str  # the other words, less those such as "of" or "PR" at either end


def parse_references(text: str, repos: Collection[str] = (), *, only_first: bool = False) -> References:
    """Find the references in a text. A bare number takes the repository that is named beside it.

    With `only_first`, later numbers are left in the rest, as in "12 for 2 weeks".
    """
    found: list[Reference] = []
    words: list[str] = []
    position = 0
    while not (only_first and found) and (match := _REFERENCE.search(text, position)):
        reference = _reference(match)
        words += text[position : match.start() if reference else match.end()].split()
        position = match.end()
        if reference:
            found.append(reference)
            place = _IN_REPO.match(text, position)
            if place and _is_bare(reference) and _names_a_repo(place, repos):
                found, position = _in_repo(found, _repo_name(place[1])), place.end()
    words += text[position:].split()
    named = [word for word in words if _is_known(_repo_name(word), repos)]
    if len(named) == 1 and any(map(_is_bare, found)):
        found = _in_repo(found, _repo_name(named[0]))
        words.remove(named[0])
    return References(list(dict.fromkeys(found)), " ".join(_trimmed(words)))


def for_each_pr(text: str) -> list[str]:
    """Turn "1, 2 and 3 for a week" into a text for each: "1 for a week", and so on."""
    typed: list[str] = []
    position = 0
    while (match := _REFERENCE.match(text, position)) and _reference(match):
        if typed and (_COUNT_OR_DAY.match(text, position) or (match["key"] and not match["key"].isupper())):
            break  # "12 2 weeks", or a login such as "bo-2"
        typed.append(match[0])
        position = separator.end() if (separator := _SEPARATOR.match(text, match.end())) else match.end()
    rest = text[position:].strip()
    return [f"{one} {rest}".strip() for one in dict.fromkeys(typed)] if typed[1:] else [text]


def with_references_as(placeholder: str, text: str) -> str:
    return _REFERENCE.sub(lambda match: placeholder if _reference(match) else match[0], text)


def _reference(match: re.Match[str]) -> Reference | None:
    if key := match["key"] or match["url_key"]:
        return TicketRef(key.upper())
    number = match["url_number"] or match["after_url"] or match["tagged"] or match["number"] or match["bare"]
    repo = match["url_repo"] or match["repo_url"] or match["repo"]
    return NumberRef(int(number), repo and repo_pattern(repo)) if number else None


def _is_bare(reference: Reference) -> bool:
    return isinstance(reference, NumberRef) and reference.repo is None


def _in_repo(found: list[Reference], repo: str) -> list[Reference]:
    return [NumberRef(one.number, one.repo or repo) if isinstance(one, NumberRef) else one for one in found]


def _repo_name(word: str) -> str:
    return repo_pattern(unformatted(word.rstrip("?!.,:;")).strip("*`"))


def _is_known(name: str, repos: Collection[str]) -> bool:
    return any(name in (repo, short_name(repo)) for repo in repos)


def _names_a_repo(place: re.Match[str], repos: Collection[str]) -> bool:
    name = _repo_name(place[1])
    if _is_known(name, repos):
        return True
    follows_in = place[0].strip("*_` ").lower().startswith("in")
    is_like_a_name = re.fullmatch(
        r"[a-z][\w.-]*(?:/[\w.-]+)?", name
    ) is not None and not _NOT_REPOS.fullmatch(name)
    return is_like_a_name and (follows_in or "/" in name)


def _trimmed(words: list[str]) -> list[str]:
    """Drop punctuation, and the words at either end that add nothing."""
    words = [word for word in words if word.strip(_PUNCTUATION)]
    kept = [
        index for index, word in enumerate(words) if not _FILLERS.fullmatch(word.strip(_PUNCTUATION).lower())
    ]
    if not kept:
        return []
    is_this_week = kept[0] > 0 and words[kept[0] - 1].lower() == "this"
    return words[kept[0] - is_this_week : kept[-1] + 1]


def split_since(text: str) -> tuple[str, str]:
    """Split "1234 since thursday" into the references and "since thursday", if that is there."""
    since = re.search(r"(?i)(?:^|\s)since\b", text)
    return (text[: since.start()], text[since.start() :].strip()) if since else (text, "")


def repos_called(name: str, repos: Collection[str], aliases: Mapping[str, str]) -> list[str]:
    """Return the repositories that have this full, short or former name."""
    spellings = {repo: repo for repo in repos} | dict(aliases)
    matching = {repo for spelling, repo in spellings.items() if name in (spelling, short_name(spelling))}
    return sorted(matching.intersection(repos))


def likeliest_first(statuses: Sequence[Status], default_repo: str | None, now: datetime) -> list[Status]:
    """Order items that share a number: live pull requests first, then the default repository's."""

    def rank(status: Status) -> tuple[bool, bool]:
        live = status.kind is Kind.PULL and is_live(status, now)
        return not live, status.ref.repo != default_repo

    return sorted(statuses, key=rank)
