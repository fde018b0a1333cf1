"""Finds the CI result on the present head."""

from collections.abc import Sequence
from itertools import takewhile

from bot.model import Check, CheckResult, Event, Verb
from bot.review.github_state import GitHubState
from bot.review.rules import Rules

_VERDICTS = (
    ("ci_failed", CheckResult.FAILED),
    ("ci_passed", CheckResult.PASSED),
    ("ci_running", CheckResult.RUNNING),
)


def latest_check(events: Sequence[Event], github: GitHubState, rules: Rules) -> Check | None:
    """Return GitHub's own result for the present head, or else the last that a bot gave since the push."""
    own = github.on_head(Verb.CHECKED)
    if own and own.detail in tuple(CheckResult):
        return Check(CheckResult(own.detail), ", ".join(own.text.splitlines()), f"{own.url}/checks")
    since_push = takewhile(lambda event: event.verb is not Verb.PUSHED, reversed(events))
    checks = (check for event in since_push if (check := _reported_by_bot(event, rules)))
    latest = next(checks, None)
    if latest and latest.result is CheckResult.FAILED and not latest.failing:
        # One bot may repeat another's verdict, less the name of the check.
        before = next(checks, None)
        if before and before.result is CheckResult.FAILED and before.failing:
            return before
    return latest


def _reported_by_bot(event: Event, rules: Rules) -> Check | None:
    if event.verb is Verb.COMMENTED and rules.is_bot(event.actor):
        report = event.text.lower()
        for table, result in _VERDICTS:
            if rules.find(table, report):
                failing = rules.captures(table, report) if result is CheckResult.FAILED else ()
                return Check(result, ", ".join(failing), event.url)
    return None
