"""Parses the names and qualifiers that narrow a list, as in `queue C++ not ana label:bug`."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from bot import typed_names
from bot.commands.qualifiers import ME, Qualifier, split_qualifiers
from bot.commands.references import Reference, TicketRef
from bot.errors import InputError
from bot.model import Status
from bot.names import is_same_login, repo_matches, short_name
from bot.review.areas import area_key

TEAM_PREFIX = "team:"

_LINKING_WORDS = ("and", "by", "for", "in", "of", "on", "with")
_NEGATIONS = ("not", "no", "except", "without", "excluding")
_PLAIN = {
    "failing": Qualifier("status", ("failure",)),
    "conflicts": Qualifier("is", ("conflicting",)),
    "approved": Qualifier("review", ("approved",)),
    "drafts": Qualifier("is", ("draft",)),
}


@dataclass(frozen=True, slots=True)
class KnownNames:
    """The names that a typed word may be."""

    repos: Collection[str] = ()
    logins: Collection[str] = ()
    components: Collection[str] = ()
    numbers: Collection[int] = ()
    teams: Collection[str] = ()

    @classmethod
    def of(
        cls,
        repos: Collection[str],
        statuses: Iterable[Status],
        numbers: Collection[int] = (),
        teams: Collection[str] = (),
    ) -> "KnownNames":
        logins: set[str] = set()
        components: set[str] = set()
        for status in statuses:
            logins.update(filter(None, (status.author, *status.participants, *status.waiting_on)))
            components.update(status.components)
        return cls(
            repos, sorted(name for name in logins if "/" not in name), sorted(components), numbers, teams
        )

    def has(self, reference: Reference) -> bool:
        """Return whether a reference is surely to a pull request, and not just a number."""
        return (
            isinstance(reference, TicketRef) or reference.repo is not None or reference.number in self.numbers
        )

    def repo(self, word: str) -> str | None:
        name = typed_names.repo_among(word, self.repos)
        return next((repo for repo in self.repos if name in (repo, short_name(repo))), None)

    def login(self, word: str) -> str | None:
        typed = typed_names.login(word)
        return next((login for login in self.logins if is_same_login(typed, login)), None)

    def team(self, word: str) -> str | None:
        """Return the team that a word names. A login of the same name goes first."""
        name = typed_names.team_among(word, self.teams)
        return name if name in self.teams and not self.login(word) else None

    def component(self, word: str) -> str | None:
        typed = typed_names.components(word)[0]
        alike = [name for name in self.components if area_key(name) == area_key(typed)]
        return min(alike, key=lambda name: (name != typed, name.lower() != typed.lower()), default=None)

    def qualifier(self, word: str) -> Qualifier | None:
        """Return what a plain name stands for."""
        if not word.startswith("@") and (component := self.component(word)):
            return Qualifier("component", (component,))
        if not word.startswith("@") and (repo := self.repo(word)):
            return Qualifier("repo", (repo,))
        if team := self.team(word):
            return Qualifier("team", (team,))
        if word.startswith("@") or self.login(word):
            return Qualifier("person", (word if word == ME else typed_names.check_login(word),))
        return Qualifier("component", tuple(typed_names.components(word))) if word.startswith("[") else None

    def near_login(self, typed: str) -> str | None:
        """Return a login that an unknown one is the start or a part of, or is spelled like."""
        if self.login(typed):
            return None
        spellings, typed = {login.lower(): login for login in self.logins}, typed.lower()
        holding = sorted(
            (one for one in spellings if typed[2:] and typed in one),
            key=lambda one: (one.find(typed), len(one)),
        )
        return next((spellings[one] for one in holding or get_close_matches(typed, spellings, 1, 0.65)), None)


class Selection(NamedTuple):
    """An item must fit one qualifier of each key, and none that is excluded. As on GitHub, labels add up."""

    qualifiers: tuple[Qualifier, ...] = ()

    @classmethod
    def of(cls, qualifiers: Iterable[Qualifier], reader: str | None) -> "Selection":
        merged: dict[object, Qualifier] = {}
        for one in qualifiers:
            if ME in one.values and not reader:
                raise InputError("I don't know your GitHub login here.", "Name it, or tell me with “iam”.")
            values = tuple(
                reader if value == ME and reader else typed_names.login(value) if one.logins else value
                for value in one.values
            )
            key = one if one.is_excluded or one.key in ("label", "is", "review") else one.key
            merged[key] = one._replace(values=(*merged[key].values, *values) if key in merged else values)
        return cls(tuple(merged.values()))

    def admits(self, status: Status) -> bool:
        """What is not known of an item neither includes it nor excludes it."""
        return all(bool(one.fits(status)) != one.is_excluded for one in self.qualifiers)

    def asks_for(self, key: str, *values: str) -> bool:
        """Return whether it includes by a key; with `values`, by one of those."""
        theirs = [
            value for one in self.qualifiers if one.key == key and not one.is_excluded for value in one.values
        ]
        return any(value in values for value in theirs) if values else bool(theirs)

    def repos_among(self, repos: Sequence[str]) -> list[str]:
        by_repo = [one for one in self.qualifiers if one.key == "repo"]
        return [
            repo
            for repo in repos
            if all(repo_matches(repo, one.values) != one.is_excluded for one in by_repo)
        ]

    def undecided_warnings(self, statuses: Sequence[Status]) -> list[str]:
        """Say of how many items a qualifier could not be decided."""
        notes = []
        for one in self.qualifiers:
            others = Selection(tuple(other for other in self.qualifiers if other != one))
            if count := sum(one.fits(status) is None and others.admits(status) for status in statuses):
                effect = "kept" if one.is_excluded else "left out"
                notes.append(f"{one.what_is_unknown} not known for {count:,}, which “{one}” has {effect}.")
        return notes

    def describe(self) -> str:
        return ", ".join(one.describe() for one in self.qualifiers)


def parse_selection(
    text: str, known: KnownNames, reserved: Collection[str] = (), reader: str | None = None
) -> tuple[Selection, str]:
    """Return what the qualifiers and known names in a text select, and its other words.

    `reserved` words are no names. "not" excludes the names that follow, and "by" makes them authors.
    """
    text, found = split_qualifiers(text)
    rest: list[str] = []
    is_excluded = is_author = False
    for word in typed_names.split_list(text.replace(" and ", " and\0 ")):
        name = word.removeprefix("-") if word[1:] else word
        qualifier = None if word.lower() in reserved else known.qualifier(name) or _PLAIN.get(name.lower())
        if qualifier is None:
            is_excluded = word.lower() in _NEGATIONS or (
                is_excluded and word.lower() in (*_LINKING_WORDS, "and\0")
            )
            is_author = word.lower() == "by" or (is_author and word == "and\0")
            rest.append(word.removesuffix("\0"))
            continue
        while rest and rest[-1].lower() in (*_LINKING_WORDS, *_NEGATIONS):
            rest.pop()
        key = "author" if is_author and qualifier.key == "person" else qualifier.key
        found.append(qualifier._replace(key=key, is_excluded=is_excluded or name != word))
    if found:
        while rest and rest[-1].lower() in _LINKING_WORDS:
            rest.pop()
        while (
            rest[1:]
            and rest[0].lower() in _LINKING_WORDS
            and rest[1].lower() in (*_LINKING_WORDS, "since", "between")
        ):
            rest.pop(0)
    return Selection.of(found, reader), " ".join(rest)


def split_branch(text: str) -> tuple[str, str | None]:
    """Split "this week on branch-2.0" into the other words and the branch."""
    named = re.search(
        r"(?i)(?:^| )(?:(?:on |to |in |into )?branch (\S+)"
        r"|(?:on|into) (main|master|trunk|develop|[a-z]+[/-]\S*[0-9x]))(?= |$)",
        text,
    )
    if not named:
        return text, None
    return (text[: named.start()] + text[named.end() :]).strip(), typed_names.unformatted(
        named[1] or named[2]
    )
