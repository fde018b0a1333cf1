"""Chooses what a digest says: its rows, their cards, and what is only counted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from bot.digest.cards import Card
from bot.digest.changes import Change
from bot.digest.hidden import Snooze, partition
from bot.digest.rows import Group, Row, choose_rows, row_of
from bot.digest.waits import is_live, need_of
from bot.model import Ref, Status, Turn
from bot.subscription import Filters, Section

_MAX_CARDS = 3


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
    overview: bool = False  # a new subscription's first post
    names_all: bool = False  # every wait is due, as for that or for somebody who asks how things stand


@dataclass(frozen=True, slots=True)
class Digest:
    input: DigestInput
    top: tuple[Row, ...]  # in the channel
    rest: tuple[Row, ...]  # that did not fit there
    merged: tuple[Status, ...]
    closed: tuple[Status, ...]
    opened: tuple[Status, ...]
    by_bots: tuple[Status, ...]
    turns: Mapping[Turn, int]  # of all that is live and not hidden
    sizes: Mapping[Group, int]  # likewise
    parked: int
    snoozed: int
    dormant: int
    cards: tuple[Card, ...] = ()  # `app` adds these three, which need more than statuses
    suggested: Mapping[Ref, str] = field(default_factory=dict)
    headlines: Mapping[Ref, str] = field(default_factory=dict)  # by a language model

    @property
    def has_news(self) -> bool:
        """Return whether it is worth a post. Bots' pull requests alone are not."""
        return any((self.top, self.merged, self.closed, self.opened))

    @property
    def more_overdue(self) -> list[Row]:
        """Return the rows that did not fit in the channel, and that the thread must list in full."""
        return [row for row in self.rest if row.is_repeated(self.input.until)]

    @property
    def other_waits(self) -> int:
        """Return how many waits it does not name."""
        named = Counter(row.status.turn for row in (*self.top, *self.rest))
        return sum(
            self.turns.get(turn, 0) - named[turn] for turn in (Turn.AUTHOR, Turn.REVIEWERS, Turn.COMMITTER)
        )

    @property
    def statuses(self) -> list[Status]:
        """Return every item that it names."""
        rows = [row.status for row in (*self.top, *self.rest)]
        return [*rows, *self.merged, *self.closed, *self.opened, *self.by_bots]


def compose(given: DigestInput, filters: Filters) -> Digest:
    admitted = sorted((c for c in given.changes if filters.admits(c.after)), key=lambda c: c.after.ref)
    changes = {change.after.ref: change for change in admitted if not filters.folds(change.after)}
    quiet = [status for status in given.quiet if filters.admits(status) and not filters.folds(status)]
    not_ended = [status for status in (*(c.after for c in changes.values()), *quiet) if not status.ended]
    live = [
        status
        for status in not_ended
        if is_live(status, given.until)
        or (status.awaits_requested_review and filters.repeats_overdue(status))
    ]
    visible = partition(live, filters, given.snoozes, given.until)
    rows = [
        row_of(status, need_of(status, given.newcomers), changes.get(status.ref), filters, given.until)
        for status in visible.shown
    ]
    top, rest = choose_rows(rows, None if given.names_all else given.since, given.until)

    def section(name: Section, happened: Callable[[Change], bool]) -> tuple[Status, ...]:
        return () if name in filters.omit else tuple(c.after for c in changes.values() if happened(c))

    return Digest(
        input=given,
        top=tuple(top),
        rest=tuple(rest),
        merged=tuple(sorted(section("merged", lambda c: c.landed), key=lambda s: -len(s.participants))),
        closed=section("closed", lambda c: c.closed),
        opened=section("opened", lambda c: c.opened and not filters.hides_parked(c.after)),
        by_bots=tuple(
            c.after for c in admitted if filters.folds(c.after) and (c.opened or c.landed or c.closed)
        ),
        turns=Counter(status.turn for status in visible.shown),
        sizes=Counter(row.group for row in rows if row.group is not Group.UNDER_DISCUSSION),
        parked=visible.parked,
        snoozed=visible.snoozed,
        dormant=len(not_ended) - len(live),
    )


def best_cards(rows: Sequence[Row], card_of: Callable[[Row], Card | None]) -> tuple[Card, ...]:
    """Return cards for the three rows with the most talk and something to quote, in the rows' order."""
    cards = ((row, card_of(row)) for row in sorted(rows, key=lambda row: (-row.talk, row.order)))
    telling = ((row, card) for row, card in cards if card and card.summary.quotes)
    return tuple(card for _, card in sorted(islice(telling, _MAX_CARDS), key=lambda pair: pair[0].order))
