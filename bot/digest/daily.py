"""Choosing what a digest says.

A list of the longest waits reads the same every day, and gets muted. So a wait is named only when it
is news, and is otherwise counted.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.digest.changes import Change
from bot.digest.snooze import Snooze
from bot.digest.subscription import Filters, Section
from bot.digest.waits import Need, Wait, is_live, passed_milestone, wait_of
from bot.model import Ref, Status

_CHANNEL_ROWS = 9
_ROWS_PER_NEED = 3
_CARDS = 5


@dataclass(frozen=True, slots=True)
class Scene:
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
    scene: Scene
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
        """Bots' pull requests alone are not worth a post."""
        return any((self.top, self.rest, self.cards, self.merged, self.closed, self.opened))


def compose(scene: Scene, filters: Filters) -> Digest:
    def folded(status: Status) -> bool:
        return status.by_bot and filters.bots == "fold"

    def parked(status: Status) -> bool:
        return bool(status.parked) and not filters.wip

    def snoozed(status: Status) -> bool:
        return status.ref in scene.snoozes and scene.snoozes[status.ref].hides(status, scene.until)

    admitted = sorted((c for c in scene.changes if filters.admits(c.after)), key=lambda c: c.after.ref)
    changes = {change.after.ref: change for change in admitted if not folded(change.after)}
    quiet = [status for status in scene.quiet if filters.admits(status) and not folded(status)]
    going = [status for status in (*(c.after for c in changes.values()), *quiet) if not status.ended]
    live = [status for status in going if is_live(status, scene.until)]
    shown = [status for status in live if not parked(status) and not snoozed(status)]
    waits = sorted(filter(None, (wait_of(s, scene.newcomers) for s in shown)), key=lambda wait: wait.rank)
    named = [wait for wait in waits if _is_news(wait.status, changes.get(wait.status.ref), scene)]
    top = _for_channel(named)

    def section(name: Section, happened: Callable[[Change], bool]) -> tuple[Status, ...]:
        return () if name in filters.omit else tuple(c.after for c in changes.values() if happened(c))

    return Digest(
        scene=scene,
        top=top,
        rest=tuple(wait for wait in named if wait not in top),
        cards=() if scene.overview else _cards(waits, changes),
        merged=tuple(sorted(section("merged", lambda c: c.landed), key=lambda s: -len(s.participants))),
        closed=section("closed", lambda c: c.closed),
        opened=section("opened", lambda c: c.opened and not parked(c.after)),
        by_bots=tuple(c.after for c in admitted if folded(c.after) and (c.opened or c.landed or c.closed)),
        other_waits=len(waits) - len(named),
        parked=sum(map(parked, live)),
        snoozed=sum(snoozed(status) and not parked(status) for status in live),
        dormant=len(going) - len(live),
    )


def _is_news(status: Status, change: Change | None, scene: Scene) -> bool:
    moved = change is not None and change.turn_moved and bool(change.acts or change.opened)
    return scene.overview or moved or passed_milestone(status, scene.since, scene.until)


def _for_channel(waits: Sequence[Wait]) -> tuple[Wait, ...]:
    """The first of every need, then the second, and so on: no one need crowds out the others."""
    taken: Counter[Need] = Counter()
    places = []
    for wait in waits:
        if wait.need is not Need.AUTHOR:
            places.append((taken[wait.need] // _ROWS_PER_NEED, taken[wait.need] > 0, wait.rank, wait))
            taken[wait.need] += 1
    chosen = [wait for *_, wait in sorted(places, key=lambda place: place[:3])[:_CHANNEL_ROWS]]
    return tuple(sorted(chosen, key=lambda wait: wait.rank))


def _cards(waits: Sequence[Wait], changes: Mapping[Ref, Change]) -> tuple[Change, ...]:
    discussed = (
        change for wait in waits if (change := changes.get(wait.status.ref)) and _is_discussion(change)
    )
    return tuple(discussed)[:_CARDS]


def _is_discussion(change: Change) -> bool:
    """An exchange between people, or a review of some size. Not a ping, nor an author's notes."""
    return len(change.talk) >= 3 and len(change.after.participants) > 1
