"""Finds what new records changed, by computing an item's status with them and without."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime

from bot.model import Event, History, Status, Verb
from bot.review import Rules, compute_status, human_events, identity

_COMMENT_VERBS = (Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED)


@dataclass(frozen=True, slots=True)
class Change:
    before: Status | None  # None if the item was not known
    after: Status
    events: tuple[Event, ...] = ()  # by humans; repeats and edits are not among them

    @property
    def comments(self) -> list[Event]:
        return [event for event in self.events if event.verb in _COMMENT_VERBS]

    @property
    def opened(self) -> bool:
        return self.after.author is not None and not (self.before and self.before.author)

    @property
    def landed(self) -> bool:
        return self.after.landed and not (self.before and self.before.landed)

    @property
    def closed(self) -> bool:
        return self.after.ended and not self.after.landed and not (self.before and self.before.ended)

    @property
    def turn_moved(self) -> bool:
        before, after = self.before, self.after
        if before is None or before.turn != after.turn or bool(before.parked) != bool(after.parked):
            return True
        # It went to the other side and came back, or it now waits on somebody else.
        moved = before.waiting_since != after.waiting_since or not set(after.waiting_on) <= set(
            before.waiting_on
        )
        return moved and bool(self.events)


def until(history: History, time: datetime) -> History:
    """Return the history as it stood at a time. Undated records cannot be placed, so they stay."""
    return History(
        history.ref,
        [event for event in history.events if event.at is None or event.at < time],
        [commit for commit in history.commits if commit.at is None or commit.at < time],
    )


def change_in(history: History, fresh: Container[int], rules: Rules) -> Change:
    """Compare an item before and after the records whose sequence numbers are in `fresh`."""
    events = [event for event in history.events if event.seq not in fresh]
    commits = [commit for commit in history.commits if commit.seq not in fresh]
    known = {identity(event) for event in human_events(events, rules)}
    return Change(
        before=compute_status(events, commits, rules) if events else None,
        after=compute_status(history.events, history.commits, rules),
        events=tuple(event for event in human_events(history.events, rules) if identity(event) not in known),
    )
