"""Chooses what `catchup` tells one person about a period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.digest.changes import Change
from bot.digest.daily import DigestInput
from bot.digest.hidden import without_snoozed
from bot.digest.personal import personal_queue
from bot.model import Kind, Status
from bot.names import contains_ignoring_case
from bot.subscription import Filters

LONGEST_CATCHUP = timedelta(days=92)
_MIN_DEBATE = 6  # new comments


@dataclass(frozen=True, slots=True)
class Catchup:
    """Each list is whole, and most notable first. No pull request is in two."""

    input: DigestInput
    waiting: Sequence[Status]  # on them, now
    own: Sequence[Change]  # with only other people's events, as in the next
    reviewed: Sequence[Change]
    merged: Sequence[Change]
    debated: Sequence[Change]
    merged_in_all: int
    opened_in_all: int


def catch_up(login: str | None, given: DigestInput, filters: Filters) -> Catchup:
    """What is theirs is told whatever the filters say."""
    changes = [change for change in given.changes if change.after.kind is Kind.PULL]
    awake = without_snoozed([*given.quiet, *(change.after for change in changes)], given.snoozes, given.until)
    personal = personal_queue(login, awake, given.until) if login else None
    waiting = (
        sorted(personal.waiting, key=lambda s: s.waiting_since or given.until, reverse=True)
        if personal
        else []
    )
    told = {status.ref for status in waiting}
    by_others = [news for change in changes if login and (news := _by_others(change, login))]
    theirs = sorted((change for change in by_others if change.after.ref not in told), key=_most_notable)
    own = [change for change in theirs if contains_ignoring_case(login or "", [change.after.author])]
    reviewed = [
        c for c in theirs if c not in own and contains_ignoring_case(login or "", c.after.participants)
    ]
    told |= {change.after.ref for change in (*own, *reviewed)}
    project = [
        change for change in changes if filters.admits(change.after) and not filters.folds(change.after)
    ]
    rest = sorted((change for change in project if change.after.ref not in told), key=_most_notable)
    return Catchup(
        input=given,
        waiting=waiting,
        own=own,
        reviewed=reviewed,
        merged=sorted((change for change in rest if change.landed), key=lambda c: -_size(c.after)),
        debated=[
            c
            for c in rest
            if not c.after.ended and len(c.comments) >= _MIN_DEBATE and len(c.after.participants) > 1
        ],
        merged_in_all=sum(change.landed for change in project),
        opened_in_all=sum(change.opened for change in project),
    )


def _by_others(change: Change, login: str) -> Change | None:
    """Return what is news to somebody in a change: what followed their last word, and not their merge."""
    own = [index for index, event in enumerate(change.events) if contains_ignoring_case(login, [event.actor])]
    events = change.events[own[-1] + 1 :] if own else change.events
    ending = change.after.ending
    ended = (change.landed or change.closed) and not (
        ending and contains_ignoring_case(login, [ending.actor])
    )
    return replace(change, events=events) if events or ended else None


def _most_notable(change: Change) -> tuple[int, int]:
    return -len(change.comments), -_size(change.after)


def _size(status: Status) -> int:
    return len(status.participants) * (status.comments + status.review_comments)
