"""What GitHub's API last showed of a pull request, and the CI result on its present head."""

from collections.abc import Sequence
from itertools import takewhile

from bot.model import Check, CheckResult, Event
from bot.review.rules import Rules
from bot.verbs import STATE_VERBS, Verb

_ONLY_BY_GRAPHQL = (Verb.DECISION_SEEN, Verb.REQUIRED_CHECKED)  # so a later reading by REST outdates them
_VERDICTS = (
    ("ci_failed", CheckResult.FAILED),
    ("ci_passed", CheckResult.PASSED),
    ("ci_running", CheckResult.RUNNING),
)


class GitHubState:
    def __init__(self, events: Sequence[Event]) -> None:
        self._latest = {event.verb: event for event in events if event.verb in STATE_VERBS}
        api = self._latest.get(Verb.API_SEEN)
        self.is_by_rest = api is not None and api.detail == "rest"
        for verb in _ONLY_BY_GRAPHQL if self.is_by_rest else ():
            self._latest.pop(verb, None)
        # Mail may tell of a push before the API is asked again.
        telling = (e for e in reversed(events) if e.verb in (Verb.PULL_SEEN, Verb.PUSHED, Verb.CHECKED))
        self._has_new_head = next((event.verb is Verb.PUSHED for event in telling), False)
        self.is_known = Verb.PULL_SEEN in self._latest

    def text(self, verb: Verb) -> str:
        return self._latest[verb].text if verb in self._latest else ""

    def has(self, verb: Verb) -> bool:
        return verb in self._latest

    def on_head(self, verb: Verb) -> Event | None:
        """Return the latest such state, unless it is about an earlier head."""
        seen = None if self._has_new_head else self._latest.get(verb)
        return seen if seen and seen.head == self._latest.get(Verb.PULL_SEEN, seen).head else None

    @property
    def merge_state(self) -> str:
        """Return "clean", "blocked", "behind", "unstable" or another of GitHub's words; or ""."""
        seen = self.on_head(Verb.MERGE_STATE_SEEN)
        return seen.text if seen else ""

    @property
    def decision(self) -> str:
        """Return "approved", "review_required" or "changes_requested"; or "" if none is required or known."""
        return self.text(Verb.DECISION_SEEN)

    @property
    def conflict(self) -> Event | None:
        seen = self.on_head(Verb.CONFLICT_SEEN)
        return seen if seen and seen.detail == "yes" else None

    def result(self, verb: Verb) -> str:
        """Return the CheckResult of all checks or of the required ones, or ""."""
        seen = self.on_head(verb)
        return seen.detail if seen else ""

    @property
    def failed_check(self) -> Event | None:
        """Return a failure, unless GitHub shows that only optional checks have failed."""
        if self.result(Verb.REQUIRED_CHECKED):
            verb = Verb.REQUIRED_CHECKED
        elif self.merge_state == "unstable" and not self.has(Verb.REQUIRED_CHECKED):
            return None  # This is all that REST tells of what is required.
        else:
            verb = Verb.CHECKED
        return self.on_head(verb) if self.result(verb) == CheckResult.FAILED else None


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
