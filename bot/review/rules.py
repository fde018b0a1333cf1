"""Matches logins, branches and text against the built-in tables and the config's additions."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache

import regex

from bot.errors import ConfigError, InputError
from bot.model import Account, ModelOptions
from bot.patterns import UserPattern
from bot.review.idioms.bots import BOT_IDIOMS, BOT_SUFFIX, BOTS
from bot.review.idioms.dialects import DIALECTS
from bot.review.idioms.feedback import FEEDBACK_IDIOMS
from bot.review.idioms.progress import REVIEW_IDIOMS
from bot.review.idioms.verdicts import VERDICT_IDIOMS


def _with_dialects(tables: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    merged = {table: dict(rows) for table, rows in tables.items()}
    for dialect, patterns in DIALECTS.items():
        for table, pattern in patterns.items():
            merged.setdefault(table, {})[dialect] = pattern
    return merged


IDIOMS = _with_dialects(VERDICT_IDIOMS | REVIEW_IDIOMS | FEEDBACK_IDIOMS | BOT_IDIOMS)
# Config keys with no built-in rows, and the table that each one's patterns are searched as.
_CONFIG_ONLY = {"offer": "promise", "closing": "closing"}
_BOT_LOGIN = re.compile("|".join(BOTS.values()))
# These open pull requests, but answer no review.
_SERVICE = re.compile(r"(?:github-actions|dependabot(?:-preview)?|renovate(?:-?bot)?)(?:\[bot\])?")
_TIMEOUT_SECONDS = 0.05
_MAIN_BRANCHES = ("main", "master", "trunk", "develop", "dev")


def compiled_rows(rows: Iterable[str]) -> re.Pattern[str]:
    """Join patterns into one that matches only where a word starts."""
    return re.compile(rf"(?<![a-z0-9'])(?:{'|'.join(rows)})", re.MULTILINE)


@cache
def _built_in(table: str) -> re.Pattern[str]:
    return compiled_rows(IDIOMS[table].values())


@lru_cache(maxsize=4096)  # Several rules ask the same of one sentence.
def _search(table: str, lowered: str) -> re.Match[str] | None:
    return _built_in(table).search(lowered) if table in IDIOMS else None


class Rules:
    def __init__(
        self,
        bots: Sequence[str] = (),
        humans: Sequence[str] = (),
        main_branches: Sequence[str] = (),
        idioms: Mapping[str, Sequence[str]] = {},
        language_model: ModelOptions | None = None,
    ) -> None:
        self.language_model = language_model
        self._known_bots = {login.lower(): True for login in bots} | {
            login.lower(): False for login in humans
        }
        self._agent_names: Collection[str] = ()
        self._main_branches = frozenset((*_MAIN_BRANCHES, *main_branches))
        self._configured: dict[str, list[UserPattern]] = {}
        for key, patterns in idioms.items():
            self._configured.setdefault(_CONFIG_ONLY.get(key, key), []).extend(
                _compile_configured(key, patterns)
            )

    def with_accounts(self, accounts: Sequence[Account]) -> "Rules":
        """Return these rules with what behaviour shows about some accounts. The config overrides that."""
        if not accounts:
            return self
        rules = copy(self)
        rules._known_bots = {account.login: account.is_bot for account in accounts} | self._known_bots
        return rules

    def on_item(self, actors: Collection[str], author: str | None) -> "Rules":
        """Return these rules with the names by which people address one item's apps, as "@helper"."""
        rules, people = copy(self), {actor.lower() for actor in actors}
        apps = {name for actor in people if actor.endswith("[bot]") for name in _names_of_app(actor)}
        rules._known_bots = dict.fromkeys(apps - people, True) | self._known_bots
        if author and self.is_bot(author) and not _SERVICE.fullmatch(author.lower()):
            rules._agent_names = {author.lower(), *_names_of_app(author.lower())}
        return rules

    def is_agent(self, login: str | None) -> bool:
        """Return whether a login is that of a coding agent which wrote the item."""
        return (login or "").lower() in self._agent_names

    def is_bot(self, login: str | None) -> bool:
        name = (login or "").lower()
        return self._known_bots.get(name, bool(_BOT_LOGIN.fullmatch(name)))

    def is_bot_by_suffix(self, login: str) -> bool:
        """Return whether a login ends like a bot's. That is weak evidence: some people choose such names."""
        return re.fullmatch(BOT_SUFFIX, login.lower()) is not None

    def configured_patterns(self) -> list[UserPattern]:
        return [pattern for patterns in self._configured.values() for pattern in patterns]

    def is_main(self, branch: str) -> bool:
        return branch in self._main_branches

    def find(self, table: str, lowered: str) -> re.Match[str] | regex.Match[str] | None:
        """Search lower-case text for an idiom of one table, built-in or configured."""
        if match := _search(table, lowered):
            return match
        for pattern in self._configured.get(table, ()):
            if configured := pattern.find_all(lowered):
                return configured[0]
        return None

    def is_configured(self, table: str, lowered: str) -> bool:
        return any(pattern.find_all(lowered) for pattern in self._configured.get(table, ()))

    def captures(self, table: str, lowered: str) -> list[str]:
        """Return what the groups of every matching row captured, without repeats."""
        groups = [match.groups() for match in _built_in(table).finditer(lowered)]
        for pattern in self._configured.get(table, ()):
            groups += [match.groups() for match in pattern.find_all(lowered)]
        return list(dict.fromkeys(text for row in groups for text in row if text))


def _names_of_app(login: str) -> tuple[str, str]:
    name = login.removesuffix("[bot]")
    return name, name.partition("-")[0]


def _compile_configured(table: str, patterns: Sequence[str]) -> list[UserPattern]:
    key = f"rules.idioms.{table}"
    if table not in IDIOMS and table not in _CONFIG_ONLY:
        raise ConfigError(f"{key} is not an idiom table.", f"Use one of: {', '.join(sorted(IDIOMS))}.")
    try:
        compiled = [UserPattern(pattern, _TIMEOUT_SECONDS) for pattern in patterns]
    except InputError as error:
        raise ConfigError(f"{key} has a bad pattern. {error.cause}", error.fix) from None
    for pattern in compiled:
        if pattern.find_all(""):
            cause = f"{key} has a pattern that matches every comment, {pattern.text!r}."
            raise ConfigError(cause, "Make it require at least one word.")
    return compiled
