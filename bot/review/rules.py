"""The built-in tables of bots, branches and idioms, extended by config."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import regex

from bot.errors import ConfigError, InputError
from bot.review.idioms.bots import BOT_IDIOMS, BOTS, CI_CUES, CI_TABLES
from bot.review.idioms.feedback import FEEDBACK_IDIOMS
from bot.review.idioms.progress import REVIEW_IDIOMS
from bot.review.idioms.verdicts import CUE, CUED_TABLES, VERDICT_IDIOMS
from bot.validation import PATTERN_TIMEOUT_SECONDS, compile_pattern, search_pattern

IDIOMS: Mapping[str, Mapping[str, str]] = VERDICT_IDIOMS | REVIEW_IDIOMS | FEEDBACK_IDIOMS | BOT_IDIOMS
_MAIN_BRANCHES = ("main", "master", "trunk", "develop", "dev")
_CUE = re.compile(CUE)


class _Tables(dict[str, re.Pattern[str]]):
    """Compiled on first use: most commands judge nothing."""

    def __missing__(self, table: str) -> re.Pattern[str]:
        self[table] = compiled_rows(IDIOMS[table].values())
        return self[table]


_BUILT_IN = _Tables()


class Rules:
    def __init__(
        self,
        bots: Sequence[str] = (),
        humans: Sequence[str] = (),
        main_branches: Sequence[str] = (),
        idioms: Mapping[str, Sequence[str]] = {},
    ) -> None:
        self._told = {login.lower(): True for login in bots} | {login.lower(): False for login in humans}
        self._verdicts: dict[str | None, bool] = {None: False}
        self._main_branches = frozenset((*_MAIN_BRANCHES, *main_branches))
        self._extra = {table: _compile_configured(table, patterns) for table, patterns in idioms.items()}
        self._uncued = any(self._extra.get(table) for table in CUED_TABLES)
        self._ci_uncued = any(self._extra.get(table) for table in CI_TABLES)

    def is_bot(self, login: str | None) -> bool:
        verdict = self._verdicts.get(login)
        if verdict is None:
            name = (login or "").lower()
            verdict = self._told.get(name, bool(re.fullmatch("|".join(BOTS.values()), name)))
            self._verdicts[login] = verdict
        return verdict

    def is_main(self, branch: str) -> bool:
        return branch in self._main_branches

    def may_give_verdict(self, text: str) -> bool:
        """A quick test that spares most comments from being cleaned and searched."""
        return self._uncued or _CUE.search(text.lower()) is not None

    def may_report_check(self, lowered: str) -> bool:
        return self._ci_uncued or any(map(lowered.__contains__, CI_CUES))

    def find(self, table: str, lowered: str) -> re.Match[str] | regex.Match[str] | None:
        match = _BUILT_IN[table].search(lowered)
        return match if match or table not in self._extra else self._find_extra(table, lowered)

    def opens(self, table: str, lowered: str) -> bool:
        """As `find`, for a table whose built-in rows all match at the start."""
        return bool(_BUILT_IN[table].match(lowered) or self._find_extra(table, lowered))

    def _find_extra(self, table: str, lowered: str) -> regex.Match[str] | None:
        for pattern in self._extra.get(table, ()):
            if match := search_pattern(pattern, lowered):
                return match
        return None

    def captures(self, table: str, lowered: str) -> list[str]:
        """What the groups of every matching row hold, once each."""
        groups = [match.groups() for match in _BUILT_IN[table].finditer(lowered)]
        for pattern in self._extra.get(table, ()):
            with suppress(TimeoutError):
                groups += [
                    match.groups() for match in pattern.finditer(lowered, timeout=PATTERN_TIMEOUT_SECONDS)
                ]
        return list(dict.fromkeys(text for row in groups for text in row if text))


def compiled_rows(rows: Iterable[str]) -> re.Pattern[str]:
    """Rows are tried only where a word starts, which also makes a search several times quicker."""
    return re.compile(rf"(?<![a-z0-9'])(?:{'|'.join(rows)})", re.MULTILINE)


def _compile_configured(table: str, patterns: Sequence[str]) -> list[regex.Pattern[str]]:
    key = f"rules.idioms.{table}"
    if table not in IDIOMS:
        raise ConfigError(f"{key} is not an idiom table.", f"Use one of: {', '.join(sorted(IDIOMS))}.")
    try:
        compiled = [compile_pattern(pattern) for pattern in patterns]
    except InputError as error:
        raise ConfigError(f"{key} has a bad pattern. {error.cause}", error.fix) from None
    for pattern in compiled:
        if pattern.match(""):
            cause = f"{key} has a pattern that matches every comment, {pattern.pattern!r}."
            raise ConfigError(cause, "Make it require at least one word.")
    return compiled
