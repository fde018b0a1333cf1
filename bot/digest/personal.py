"""One person's view: what waits on them, and how their own pull requests stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.digest.changes import Change
from bot.digest.waits import is_live, longest_first, passed_milestone
from bot.model import Kind, Status, Turn
from bot.subscription import among


@dataclass(frozen=True, slots=True)
class Desk:
    waiting: tuple[Status, ...]  # on them, as author or as reviewer
    called_in: tuple[Status, ...]
    own: tuple[Status, ...]  # the rest of what they opened

    def __len__(self) -> int:
        return len(self.waiting) + len(self.called_in) + len(self.own)


@dataclass(frozen=True, slots=True)
class Briefing:
    news: tuple[Change, ...]  # with only other people's acts
    reminders: tuple[Status, ...]

    def __len__(self) -> int:
        return len(self.news) + len(self.reminders)


def desk_of(login: str, statuses: Iterable[Status], now: datetime) -> Desk:
    live = sorted((s for s in statuses if s.kind is Kind.PULL and is_live(s, now)), key=longest_first)
    waiting = [status for status in live if waits_on(login, status)]
    others = [status for status in live if not waits_on(login, status)]
    return Desk(
        waiting=tuple(waiting),
        called_in=tuple(s for s in others if among(login, s.called_in) and not among(login, [s.author])),
        own=tuple(status for status in others if among(login, [status.author])),
    )


def briefing(login: str, desk: Desk, changes: Sequence[Change], since: datetime, now: datetime) -> Briefing:
    """What others did since the last one, and the waits on this person that have grown long."""
    on_desk = {status.ref for status in (*desk.waiting, *desk.called_in, *desk.own)}
    news = []
    for change in sorted(changes, key=lambda change: change.after.ref):
        status = change.after
        acts = tuple(act for act in change.acts if not among(login, [act.actor]))
        ended_by_other = status.ending is not None and not among(login, [status.ending.actor])
        ended = (change.landed or change.closed) and ended_by_other and among(login, [status.author])
        if ended or (acts and status.ref in on_desk):
            news.append(replace(change, acts=acts))
    told = {change.after.ref for change in news}
    due = (s for s in desk.waiting if s.ref not in told and passed_milestone(s, since, now))
    return Briefing(tuple(news), tuple(due))


def waits_on(login: str, status: Status) -> bool:
    theirs = status.turn is Turn.AUTHOR and among(login, [status.author])
    return not status.parked and (theirs or among(login, status.waiting_on))
