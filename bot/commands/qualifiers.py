"""The conditions that narrow a list, in GitHub's search syntax: `author:ana`, `-label:bug`, `base:main`."""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import NamedTuple

from bot.errors import InputError
from bot.model import CheckResult, Kind, Reason, Status
from bot.names import contains_ignoring_case, is_same_login, repo_matches, short_name
from bot.review.areas import area_key, area_of
from bot.typed_names import split_list, unquoted

ME = "@me"

_Test = Callable[[Status, str], bool | None]  # None: it is not known

_CI = {"failure": CheckResult.FAILED, "success": CheckResult.PASSED, "pending": CheckResult.RUNNING}
_STATES: dict[str, dict[str, Callable[[Status], bool | None]]] = {
    "is": {
        "open": lambda s: not s.ended,
        "closed": lambda s: s.ended,
        "merged": lambda s: s.landed,
        "unmerged": lambda s: not s.landed,
        "pr": lambda s: s.kind is Kind.PULL,
        "issue": lambda s: s.kind is Kind.ISSUE,
        "draft": lambda s: bool(s.parked),
        "conflicting": lambda s: s.is_conflicting,
    },
    "review": {
        "approved": lambda s: bool(s.approved_by),
        "required": lambda s: not s.approved_by or s.reason is Reason.NEEDS_APPROVAL,
        "changes_requested": lambda s: s.reason is Reason.CHANGES_REQUESTED,
        "none": lambda s: not s.reviewers,
    },
    "draft": {"true": lambda s: bool(s.parked), "false": lambda s: not s.parked},
}
_PEOPLE: dict[str, Callable[[Status], tuple[str | None, ...]]] = {
    "person": lambda s: (s.author, *s.waiting_on),
    "author": lambda s: (s.author,),
    "waiting-on": lambda s: s.waiting_on,
    "review-requested": lambda s: (*s.requested, *s.asked_through_teams),
    "reviewed-by": lambda s: s.reviewers,
    "approved-by": lambda s: s.approved_by,
    "merged-by": lambda s: (s.ending.actor,) if s.ending and s.landed else (),
    "involves": lambda s: (s.author, *s.participants, *s.called_in),
}
_OTHERS: dict[str, _Test] = {
    "component": lambda s, name: (
        area_key(name) in map(area_key, (*s.components, area_of(s.title or "") or ""))
    ),
    "repo": lambda s, pattern: repo_matches(s.ref.repo, [pattern.lower()]),
    "team": lambda s, name: name in s.teams,
    # Only GitHub's API shows every label, and it also shows the base.
    "label": lambda s, name: (
        contains_ignoring_case(name, s.labels) or (False if s.labels or s.branches else None)
    ),
    "base": lambda s, pattern: any(fnmatchcase(name, pattern) for name in s.branches) if s.branches else None,
    "status": lambda s, word: s.ci_result is _CI[word] if s.ci_result else None,
}
_CHOICES = {key: list(states) for key, states in _STATES.items()} | {"status": list(_CI)}
_UNKNOWN = {"label": "Labels are", "base": "The base branch is", "status": "CI is", "is": "Conflicts are"}
_SAME_AS = {
    "user-review-requested": "review-requested",
    "team-review-requested": "review-requested",
    "state": "is",
    "type": "is",
}
# GitHub has these too. They are refused by name, and never taken for words to search for.
_UNSUPPORTED = (
    "archived assignee closed commenter comments created has head in interactions language linked mentions "
    "merged milestone no org project reactions reason sort updated user"
)
_KEYS = [*_STATES, *_PEOPLE, *_OTHERS]
QUALIFIER = re.compile(
    rf"""(?ix)(?<!\S)(?P<minus>-?)(?P<key>{"|".join([*_KEYS, *_SAME_AS, *_UNSUPPORTED.split()])})
    :(?!:)(?P<values>(?:"[^"]*"|“[^”]*”|[^\s"“])+)"""
)


class Qualifier(NamedTuple):
    key: str
    values: tuple[str, ...]  # of which any will do
    is_excluded: bool = False

    def __str__(self) -> str:
        values = ",".join(f'"{value}"' if " " in value else value for value in self.values)
        return f"{'-' if self.is_excluded else ''}{self.key}:{values}"

    @property
    def logins(self) -> tuple[str, ...]:
        return tuple(value for value in self.values if "/" not in value) if self.key in _PEOPLE else ()

    @property
    def what_is_unknown(self) -> str:
        return _UNKNOWN[self.key]

    def describe(self) -> str:
        """Return it as it may be typed. A plain name needs no key."""
        if self.key not in ("component", "person", "repo", "team"):
            return str(self)
        names = map(short_name, self.values) if self.key == "repo" and "/" in self.values[0] else self.values
        return ("not " if self.is_excluded else "") + ", ".join(names)

    def fits(self, status: Status) -> bool | None:
        """Return whether any value fits, whether or not that is excluded. None if it is not known."""
        results = [self._fits(status, value) for value in self.values]
        return any(results) or (None if None in results else False)

    def _fits(self, status: Status, value: str) -> bool | None:
        if self.key in _STATES:
            return _STATES[self.key][value](status)
        if self.key in _PEOPLE:
            return any(is_same_login(value, login) for login in _PEOPLE[self.key](status))
        return _OTHERS[self.key](status, value)


def split_qualifiers(text: str) -> tuple[str, list[Qualifier]]:
    """Return a text's other words, and its qualifiers. Raise InputError for one that cannot be used."""
    return " ".join(QUALIFIER.sub("", text).split()), list(map(_qualifier, QUALIFIER.finditer(text)))


def _qualifier(typed: re.Match[str]) -> Qualifier:
    key = _SAME_AS.get(typed["key"].lower(), typed["key"].lower())
    if key not in _KEYS:
        raise InputError(
            f"I can't filter by “{key}:”.", "I know author, label, base, status, review, is and a few more."
        )
    values = tuple(map(unquoted, split_list(typed["values"].rstrip("?!.")))) or ("",)
    if key in _CHOICES:
        values = tuple(value.lower().replace("-", "_") for value in values)
        if not set(values) <= set(_CHOICES[key]):
            raise InputError(
                f"I can't filter by “{typed[0]}”.", f"After {key}: I know {', '.join(_CHOICES[key])}."
            )
    return Qualifier(key, values, bool(typed["minus"]))
