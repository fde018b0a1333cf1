"""What some new records changed, found by judging an item with them and without."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime

from bot.model import Event, History, Status, Verb
from bot.review import Rules, human_acts, identity, judge

_TALK = (Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED)


@dataclass(frozen=True, slots=True)
class Change:
    before: Status | None  # None if the item was not known
    after: Status
    acts: tuple[Event, ...] = ()  # by humans; repeats and edits are not among them

    @property
    def talk(self) -> list[Event]:
        return [act for act in self.acts if act.verb in _TALK]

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
        return moved and bool(self.acts)


def until(history: History, time: datetime) -> History:
    """The history as it stood at a time. Undated records cannot be placed, so they stay."""
    return History(
        history.ref,
        [event for event in history.events if event.at is None or event.at < time],
        [commit for commit in history.commits if commit.at is None or commit.at < time],
    )


def change_in(history: History, fresh: Container[int], rules: Rules) -> Change:
    """`fresh` holds the sequence numbers of the new records."""
    events = [event for event in history.events if event.seq not in fresh]
    commits = [commit for commit in history.commits if commit.seq not in fresh]
    known = {identity(act) for act in human_acts(events, rules)}
    return Change(
        before=judge(events, commits, rules) if events else None,
        after=judge(history.events, history.commits, rules),
        acts=tuple(act for act in human_acts(history.events, rules) if identity(act) not in known),
    )
