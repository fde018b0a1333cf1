"""Chooses what `mine` and the daily DM say to one person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.digest.changes import Change
from bot.digest.waits import is_live, longest_first, passed_milestone
from bot.model import Kind, Status, Turn
from bot.names import contains_ignoring_case
from bot.review.turn.corrections import has_declined


@dataclass(frozen=True, slots=True)
class PersonalQueue:
    waiting: tuple[Status, ...]  # on them, as author or as reviewer
    called_in: tuple[Status, ...]
    own: tuple[Status, ...]  # the rest of what they opened

    def __len__(self) -> int:
        return len(self.waiting) + len(self.called_in) + len(self.own)


@dataclass(frozen=True, slots=True)
class DailyDm:
    news: tuple[Change, ...]  # with only other people's events
    reminders: tuple[Status, ...]

    def __len__(self) -> int:
        return len(self.news) + len(self.reminders)


def personal_queue(login: str, statuses: Iterable[Status], now: datetime) -> PersonalQueue:
    """Sort somebody's live pull requests. A pending request is theirs however old, and comes after those."""
    pulls = sorted((s for s in statuses if s.kind is Kind.PULL), key=longest_first)
    live = [status for status in pulls if is_live(status, now)]
    dormant = [s for s in pulls if s.awaits_requested_review and not is_live(s, now) and waits_on(login, s)]
    waiting = [status for status in live if waits_on(login, status)]
    others = [status for status in live if not waits_on(login, status)]
    return PersonalQueue(
        waiting=(*waiting, *dormant),
        called_in=tuple(
            s
            for s in others
            if contains_ignoring_case(login, [*s.called_in, *s.asked_through_teams])
            and not contains_ignoring_case(login, [s.author])
        ),
        own=tuple(status for status in others if contains_ignoring_case(login, [status.author])),
    )


def could_pick_up(login: str, statuses: Iterable[Status], now: datetime) -> list[Status]:
    """Return others' live pull requests with no review and no pending request, oldest first."""
    free = (s for s in statuses if s.is_unclaimed and not s.by_bot and is_live(s, now))
    free = (s for s in free if not has_declined(login, s.corrections))
    return sorted(
        (s for s in free if not contains_ignoring_case(login, [s.author, *s.called_in])), key=longest_first
    )


def daily_dm(
    login: str, personal: PersonalQueue, changes: Sequence[Change], since: datetime, now: datetime
) -> DailyDm:
    """Return what others did since the last DM, and the waits on this person that have grown long."""
    theirs = {status.ref for status in (*personal.waiting, *personal.called_in, *personal.own)}
    news = []
    for change in sorted(changes, key=lambda change: change.after.ref):
        status = change.after
        events = tuple(event for event in change.events if not contains_ignoring_case(login, [event.actor]))
        ended_by_other = status.ending is not None and not contains_ignoring_case(
            login, [status.ending.actor]
        )
        ended = (
            (change.landed or change.closed)
            and ended_by_other
            and contains_ignoring_case(login, [status.author])
        )
        if ended or (events and status.ref in theirs):
            news.append(replace(change, events=events))
    named = {change.after.ref for change in news}
    due = (s for s in personal.waiting if s.ref not in named and passed_milestone(s, since, now))
    return DailyDm(tuple(news), tuple(due))


def waits_on(login: str, status: Status) -> bool:
    theirs = status.turn is Turn.AUTHOR and contains_ignoring_case(login, [status.author])
    named = any(
        contains_ignoring_case(name, status.waiting_on) for name in (login, *status.teams_asking(login))
    )
    return not status.parked and (theirs or named)
