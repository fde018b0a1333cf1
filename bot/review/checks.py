"""Finds the CI result and any conflict on the present head, and the current labels."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.model import Check, CheckResult, Event, Verb
from bot.review.rules import Rules

_VERDICTS = (
    ("ci_failed", CheckResult.FAILED),
    ("ci_passed", CheckResult.PASSED),
    ("ci_running", CheckResult.RUNNING),
)
_LABEL_COMMAND = re.compile(
    r"@[\w-]{0,30}label-?bot,? {0,3}(add|remove|update|replace)? {0,3}:? {0,3}\[([^\[\]]{1,300})\]",
    re.IGNORECASE,
)


def latest_check(events: Sequence[Event], rules: Rules) -> Check | None:
    """Return GitHub's own result for the present head, or else the last that a bot gave since the push."""
    own = about_present_head(events, Verb.CHECKED)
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


def about_present_head(events: Sequence[Event], verb: Verb) -> Event | None:
    """Return the latest check or conflict, unless the head has changed since."""
    heads = (event.head for event in reversed(events) if event.verb is Verb.PULL_SEEN)
    for event in reversed(events):
        if event.verb is Verb.PUSHED:
            return None
        if event.verb is verb:
            return event if event.head == next(heads, event.head) else None
    return None


def has_conflict(events: Sequence[Event]) -> bool:
    seen = about_present_head(events, Verb.CONFLICT_SEEN)
    return seen is not None and seen.detail == "yes"


def _reported_by_bot(event: Event, rules: Rules) -> Check | None:
    if event.verb is Verb.COMMENTED and rules.is_bot(event.actor):
        report = event.text.lower()
        for table, result in _VERDICTS:
            if rules.find(table, report):
                failing = rules.captures(table, report) if result is CheckResult.FAILED else ()
                return Check(result, ", ".join(failing), event.url)
    return None


def labels(events: Sequence[Event]) -> tuple[str, ...]:
    current: list[str] = []
    for event in events:
        current = labels_after(event, current)
    return tuple(dict.fromkeys(filter(None, current)))


def labels_after(event: Event, current: list[str]) -> list[str]:
    """Return the labels after one event, which may list them, change one or be a command to a label bot."""
    if event.verb is Verb.LABELLED:
        return event.detail.splitlines()
    if event.verb in (Verb.LABEL_ADDED, Verb.LABEL_REMOVED):
        others = [name for name in current if name != event.detail]
        return [*others, event.detail] if event.verb is Verb.LABEL_ADDED else others
    if event.verb is not Verb.COMMENTED or "@" not in event.text:
        return current
    own = "\n".join(line for line in event.text.splitlines() if not line.lstrip().startswith(">"))
    for action, listed in _LABEL_COMMAND.findall(own):
        names = [" ".join(name.split()) for name in listed.split(",")]
        if action.lower() == "remove":
            current = [name for name in current if name.lower() not in map(str.lower, names)]
        else:
            current = names if action.lower() in ("update", "replace") else current + names
    return current
