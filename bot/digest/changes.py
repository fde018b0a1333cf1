"""Finds what new records changed, by computing an item's status with them and without."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.model import Event, History, Status
from bot.review import Discussion, Rules, identity, status_of
from bot.verbs import COMMENT_VERBS, Verb


@dataclass(frozen=True, slots=True)
class Change:
    discussion: Discussion
    earlier: Discussion
    before: Status | None  # None if the item was not known
    after: Status
    events: tuple[Event, ...] = ()  # by humans; repeats and edits are not among them

    @property
    def comments(self) -> list[Event]:
        return [event for event in self.events if event.verb in COMMENT_VERBS]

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
    earlier = history.only(lambda record: record.at is None or record.at < time)
    return earlier._replace(corrections=[c for c in history.corrections if c.at <= time])


def change_in(history: History, fresh: Container[int], rules: Rules, after: Status | None = None) -> Change:
    """Compare an item before and after the records whose sequence numbers are in `fresh`."""
    return change_between(history.only(lambda record: record.seq not in fresh), history, rules, after)


def change_between(earlier: History, history: History, rules: Rules, after: Status | None = None) -> Change:
    """Compare two histories of an item. `after` is the second one's status, if that is already known."""
    then, now = Discussion(earlier, rules), Discussion(history, rules)
    return Change(
        discussion=now,
        earlier=then,
        before=status_of(then) if earlier.events else None,
        after=after or status_of(now),
        events=tuple(_new_events(then.human_events, now.human_events)),
    )


def _new_events(then: Sequence[Event], now: Sequence[Event]) -> Iterator[Event]:
    """Yield what was not known. A mailed code comment that only gets its id from the API is not new."""
    known, still_there = set(map(identity, then)), set(map(identity, now))
    renamed = Counter(
        (e.actor, e.path) for e in then if e.verb is Verb.CODE_COMMENTED and identity(e) not in still_there
    )
    for event in now:
        if identity(event) in known:
            continue
        if event.thread_id and renamed[event.actor, event.path]:
            renamed[event.actor, event.path] -= 1
        else:
            yield event
