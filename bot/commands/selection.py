"""Parses the person, component and repository that narrow a list, as in `queue C++ ana`."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot import typed_names
from bot.commands.references import Reference, TicketRef
from bot.model import Status
from bot.names import contains_ignoring_case, is_same_login, short_name

TEAM_PREFIX = "team:"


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
        """Return the team that a word names. A login of the same name goes first, except after "team:"."""
        name = typed_names.team_among(word.removeprefix(TEAM_PREFIX), self.teams)
        return name if name in self.teams and not self.login(word) else None

    def component(self, word: str) -> str | None:
        typed = typed_names.components(word)[0].lower().replace("cpp", "c++")
        return next((name for name in self.components if name.lower().replace("cpp", "c++") == typed), None)


class Selection(NamedTuple):
    """An item must fit one entry of each list that is not empty."""

    components: tuple[str, ...] = ()
    logins: tuple[str, ...] = ()
    repos: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()

    def admits(self, status: Status) -> bool:
        people = (status.author, *status.waiting_on)
        return (
            (
                not self.components
                or any(contains_ignoring_case(c, status.components) for c in self.components)
            )
            and (not self.logins or any(is_same_login(typed, who) for typed in self.logins for who in people))
            and (not self.repos or status.ref.repo in self.repos)
            and (not self.teams or any(team in status.teams for team in self.teams))
        )

    def describe(self) -> str:
        return ", ".join([*self.components, *self.teams, *self.logins, *map(short_name, self.repos)])


def parse_selection(text: str, known: KnownNames, reserved: Collection[str] = ()) -> tuple[Selection, str]:
    """Return what the known names in a text select, and its other words. `reserved` words are no names."""
    components, logins, repos, teams, rest = [], [], [], [], []
    for word in typed_names.split_list(text.replace(" and ", " and\0 ")):
        if word.lower() in reserved:
            rest.append(word)
        elif not word.startswith("@") and (component := known.component(word)):
            components.append(component)
        elif not word.startswith("@") and (repo := known.repo(word)):
            repos.append(repo)
        elif team := known.team(word):
            teams.append(team)
        elif word.startswith("@") or known.login(word):
            logins.append(typed_names.check_login(word))
        elif word.startswith("["):
            components += typed_names.components(word)
        else:
            rest.append(word.removesuffix("\0"))
    if components or logins or repos or teams:
        while rest and rest[-1].lower() in _JOINTS:
            rest.pop()
        while rest[1:] and rest[0].lower() in _JOINTS and rest[1].lower() in (*_JOINTS, "since", "between"):
            rest.pop(0)
    return Selection(tuple(components), tuple(logins), tuple(repos), tuple(teams)), " ".join(rest)


_JOINTS = ("and", "by", "for", "in", "of", "on")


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
