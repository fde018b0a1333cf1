"""Chooses what a digest says.

A list of the longest waits reads the same every day, and gets muted. So a wait is named only when it is
news, and is otherwise counted.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.digest.cards import Card, discussion_cards, outcome_cards
from bot.digest.changes import Change
from bot.digest.hidden import Snooze, partition
from bot.digest.waits import Need, Wait, is_live, passed_milestone, wait_of
from bot.model import Ref, Status
from bot.subscription import Filters, Section

_CHANNEL_ROWS = 8
_ROWS_PER_NEED = 3


@dataclass(frozen=True, slots=True)
class DigestInput:
    """All that a digest is chosen from."""

    repos: tuple[str, ...]
    since: datetime | None  # None for undated input
    until: datetime
    mails: int
    changes: Sequence[Change]
    quiet: Sequence[Status] = ()  # not ended, and untouched in the period
    newcomers: frozenset[Ref] = frozenset()  # unanswered, and their author's first
    snoozes: Mapping[Ref, Snooze] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    overview: bool = False  # every wait is news to a new subscription


@dataclass(frozen=True, slots=True)
class Digest:
    input: DigestInput
    top: tuple[Wait, ...]  # in the channel
    rest: tuple[Wait, ...]  # in the thread
    cards: tuple[Card, ...]
    outcomes: tuple[Card, ...]
    merged: tuple[Status, ...]
    closed: tuple[Status, ...]
    opened: tuple[Status, ...]
    by_bots: tuple[Status, ...]
    other_waits: int
    parked: int
    snoozed: int
    dormant: int

    @property
    def has_news(self) -> bool:
        """Return whether it is worth a post. Bots' pull requests alone are not."""
        return any((self.top, self.rest, self.cards, self.merged, self.closed, self.opened))

    @property
    def statuses(self) -> list[Status]:
        """Return every item that it names."""
        waits = [wait.status for wait in (*self.top, *self.rest)]
        return [
            *waits,
            *(card.status for card in self.cards),
            *self.merged,
            *self.closed,
            *self.opened,
            *self.by_bots,
        ]


def compose(given: DigestInput, filters: Filters) -> Digest:
    admitted = sorted((c for c in given.changes if filters.admits(c.after)), key=lambda c: c.after.ref)
    changes = {change.after.ref: change for change in admitted if not filters.folds(change.after)}
    quiet = [status for status in given.quiet if filters.admits(status) and not filters.folds(status)]
    not_ended = [status for status in (*(c.after for c in changes.values()), *quiet) if not status.ended]
    live = [status for status in not_ended if is_live(status, given.until)]
    visible = partition(live, filters, given.snoozes, given.until)
    waits = sorted(filter(None, (wait_of(s, given.newcomers) for s in visible.shown)), key=lambda w: w.rank)
    news = (_as_news(wait, changes.get(wait.status.ref), given) for wait in waits)
    named = sorted(filter(None, news), key=lambda wait: wait.rank)
    top = _for_channel(named)

    def section(name: Section, happened: Callable[[Change], bool]) -> list[Change]:
        return [] if name in filters.omit else list(filter(happened, changes.values()))

    merged, closed = section("merged", lambda c: c.landed), section("closed", lambda c: c.closed)
    opened = section("opened", lambda c: c.opened and not filters.hides_parked(c.after))
    changed = [changes[wait.status.ref] for wait in waits if wait.status.ref in changes]
    named_refs = {wait.status.ref for wait in named}
    return Digest(
        input=given,
        top=top,
        rest=tuple(wait for wait in named if wait not in top),
        cards=() if given.overview else discussion_cards([c for c in changed if not c.after.closable]),
        outcomes=() if given.overview else outcome_cards([*changed, *merged, *closed]),
        merged=tuple(sorted((c.after for c in merged), key=lambda status: -len(status.participants))),
        closed=tuple(change.after for change in closed),
        opened=tuple(change.after for change in opened),
        by_bots=tuple(
            c.after for c in admitted if filters.folds(c.after) and (c.opened or c.landed or c.closed)
        ),
        other_waits=sum(wait.status.ref not in named_refs and wait.need is not Need.CLOSE for wait in waits),
        parked=visible.parked,
        snoozed=visible.snoozed,
        dormant=len(not_ended) - len(live),
    )


def _as_news(wait: Wait, change: Change | None, given: DigestInput) -> Wait | None:
    """Return the wait if its turn changed or it passed 3, 7 or 14 days, and None otherwise."""
    moved = (
        change
        and change.turn_moved
        and (change.events or change.opened or change.became_closable or change.checks_moved_it)
    )
    if given.overview or moved:
        return wait
    return replace(wait, reminder=True) if passed_milestone(wait.status, given.since, given.until) else None


def _for_channel(waits: Sequence[Wait]) -> tuple[Wait, ...]:
    """Pick the channel's rows: one for each need, then up to three, then more, so none crowds out another."""
    taken: Counter[Need] = Counter()
    rounds: dict[Ref, int] = {}
    for wait in waits:
        if taken[wait.need] == 0:
            rounds[wait.status.ref] = 1
        else:
            rounds[wait.status.ref] = 2 if taken[wait.need] < _ROWS_PER_NEED else 3
        taken[wait.need] += 1
    eligible = [wait for wait in waits if wait.need is not Need.AUTHOR]
    chosen = sorted(eligible, key=lambda wait: rounds[wait.status.ref])[:_CHANNEL_ROWS]
    return tuple(sorted(chosen, key=lambda wait: wait.rank))
