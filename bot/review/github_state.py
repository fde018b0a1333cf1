"""What GitHub's API last showed of a pull request. From mail alone, all of it is unknown."""

from collections.abc import Sequence

from bot.model import STATE_VERBS, CheckResult, Event, Verb

_ONLY_BY_GRAPHQL = (Verb.DECISION_SEEN, Verb.REQUIRED_CHECKED)  # so a later reading by REST outdates them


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
