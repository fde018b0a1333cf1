"""Chooses what a digest says.

A list of the longest waits reads the same every day, and gets muted. So a wait is named only when it is
news, and is otherwise counted.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.digest.changes import Change
from bot.digest.hidden import Snooze, partition
from bot.digest.waits import Need, Wait, is_live, passed_milestone, wait_of
from bot.model import Ref, Status
from bot.subscription import Filters, Section

_CHANNEL_ROWS = 8
_ROWS_PER_NEED = 3
_CARDS = 5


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
    cards: tuple[Change, ...]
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


def compose(digest_input: DigestInput, filters: Filters) -> Digest:
    folded = filters.folds

    admitted = sorted((c for c in digest_input.changes if filters.admits(c.after)), key=lambda c: c.after.ref)
    changes = {change.after.ref: change for change in admitted if not folded(change.after)}
    quiet = [status for status in digest_input.quiet if filters.admits(status) and not folded(status)]
    not_ended = [status for status in (*(c.after for c in changes.values()), *quiet) if not status.ended]
    live = [status for status in not_ended if is_live(status, digest_input.until)]
    visible = partition(live, filters, digest_input.snoozes, digest_input.until)
    waits = sorted(
        filter(None, (wait_of(s, digest_input.newcomers) for s in visible.shown)), key=lambda wait: wait.rank
    )
    news = (_as_news(wait, changes.get(wait.status.ref), digest_input) for wait in waits)
    named = sorted(filter(None, news), key=lambda wait: wait.rank)
    top = _for_channel(named)

    def section(name: Section, happened: Callable[[Change], bool]) -> tuple[Status, ...]:
        return () if name in filters.omit else tuple(c.after for c in changes.values() if happened(c))

    return Digest(
        input=digest_input,
        top=top,
        rest=tuple(wait for wait in named if wait not in top),
        cards=() if digest_input.overview else _cards(waits, changes),
        merged=tuple(sorted(section("merged", lambda c: c.landed), key=lambda s: -len(s.participants))),
        closed=section("closed", lambda c: c.closed),
        opened=section("opened", lambda c: c.opened and not filters.hides_parked(c.after)),
        by_bots=tuple(c.after for c in admitted if folded(c.after) and (c.opened or c.landed or c.closed)),
        other_waits=len(waits) - len(named),
        parked=visible.parked,
        snoozed=visible.snoozed,
        dormant=len(not_ended) - len(live),
    )


def _as_news(wait: Wait, change: Change | None, digest_input: DigestInput) -> Wait | None:
    """Return the wait if its turn changed or it passed 3, 7 or 14 days, and None otherwise."""
    if digest_input.overview or (change and change.turn_moved and (change.events or change.opened)):
        return wait
    return (
        replace(wait, reminder=True)
        if passed_milestone(wait.status, digest_input.since, digest_input.until)
        else None
    )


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


def _cards(waits: Sequence[Wait], changes: Mapping[Ref, Change]) -> tuple[Change, ...]:
    """Pick the discussions that get a card, in order of rank, preferring those with something to quote."""
    changed = (changes[wait.status.ref] for wait in waits if wait.status.ref in changes)
    discussed = list(filter(_is_discussion, changed))
    kept = sorted(discussed, key=lambda change: change.after.quote is None)[:_CARDS]
    return tuple(sorted(kept, key=discussed.index))


def _is_discussion(change: Change) -> bool:
    """Return whether there was an exchange or a sizeable review, not just a ping or an author's notes."""
    return len(change.comments) >= 3 and len(change.after.participants) > 1
