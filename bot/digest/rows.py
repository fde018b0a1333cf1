"""Chooses the rows of a digest's channel message: what a maintainer can move today.

A list of the longest waits reads the same every day, and gets muted. So a wait is named when it becomes
due, and then once a week, on a weekday that its number decides. That takes no memory of earlier digests.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from itertools import zip_longest

from bot.digest.changes import Change
from bot.digest.waits import Need, longest_first
from bot.model import Reason, Ref, Status, Turn
from bot.names import contains_ignoring_case
from bot.subscription import Filters

MAX_ROWS = 15
_DISCUSSIONS = 3
_MIN_NEW_COMMENTS = 3
_LONG_COMMENT_CHARS = 400
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_A_MONDAY = datetime(2001, 1, 1, tzinfo=UTC)
_OVERDUE_AFTER = 3 * _DAY  # where no response target is set
_WEEKDAYS = 5
_NO_REMINDER_WITHIN = timedelta(days=4)  # of its first row, which may have waited out a weekend


class Group(Enum):
    """The sections of the channel message, in order."""

    READY = auto()
    APPROVED = auto()
    NOBODY_HAS_IT = auto()
    OVERDUE = auto()
    CAN_BE_CLOSED = auto()
    UNDER_DISCUSSION = auto()


_FOR_REVIEWERS = (Group.NOBODY_HAS_IT, Group.OVERDUE)
_BY_NEED = {Need.READY: Group.READY, Need.APPROVED: Group.APPROVED, Need.CLOSE: Group.CAN_BE_CLOSED}


@dataclass(frozen=True, slots=True)
class Row:
    status: Status
    need: Need
    group: Group
    change: Change | None = None
    deadline: datetime | None = None  # by the response target
    repeats_when_overdue: bool = False

    @property
    def overdue_at(self) -> datetime | None:
        began = self.status.waiting_since
        return self.deadline or (began and began + _OVERDUE_AFTER)

    def is_overdue(self, now: datetime) -> bool:
        """Return whether it has waited too long for a review, whether or not anybody has it."""
        return self.group in _FOR_REVIEWERS and (self.overdue_at is None or self.overdue_at <= now)

    def is_repeated(self, now: datetime) -> bool:
        return self.repeats_when_overdue and self.is_overdue(now)

    @property
    def talk(self) -> int:
        """Return the weight of the period's talk: its length, times the number of people in it."""
        comments = self.change.comments if self.change else []
        length = sum(min(len(comment.text), _LONG_COMMENT_CHARS) for comment in comments)
        return length * len({comment.actor for comment in comments})

    @property
    def order(self) -> tuple[int, bool, int, datetime, Ref]:
        talk = self.talk if self.group is Group.UNDER_DISCUSSION else 0
        return self.group.value, self.need is not Need.NEWCOMER, -talk, *longest_first(self.status)


def row_of(status: Status, need: Need, change: Change | None, filters: Filters, now: datetime) -> Row:
    """Return a wait's row. It is under discussion, at most, while nobody needs to hear of the wait itself."""
    deadline = filters.deadline(status) if status.turn is Turn.REVIEWERS else None
    row = Row(status, need, _group_once_due(status, need), change, deadline, filters.repeats_overdue(status))
    is_early = row.group is Group.OVERDUE and _is_too_soon(row, now)
    return replace(row, group=Group.UNDER_DISCUSSION) if is_early else row


def _group_once_due(status: Status, need: Need) -> Group:
    if need in _BY_NEED and status.reason is not Reason.MERGE_QUEUED:
        return _BY_NEED[need]
    if status.turn is not Turn.REVIEWERS:
        return Group.UNDER_DISCUSSION
    is_taken = (
        status.waiting_on or status.claimed_by or status.reason in (Reason.AUTHOR_REPLIED, Reason.ASSIGNED)
    )
    if (need is Need.NEWCOMER and not status.assignment) or not is_taken:
        return Group.NOBODY_HAS_IT
    return Group.OVERDUE


def choose_rows(rows: Iterable[Row], since: datetime | None, until: datetime) -> tuple[list[Row], list[Row]]:
    """Return the channel's rows, and those that were due and did not fit. With no `since`, all are due."""
    due: dict[Group, list[Row]] = {group: [] for group in Group}
    for row in rows:
        if row.group is not Group.UNDER_DISCUSSION and (since is None or _is_due(row, since, until)):
            due[row.group].append(row)
        elif _is_discussed(row):
            due[Group.UNDER_DISCUSSION].append(replace(row, group=Group.UNDER_DISCUSSION))
    unclaimed = due[Group.NOBODY_HAS_IT]
    due[Group.NOBODY_HAS_IT] = [row for row in unclaimed if not _is_too_soon(row, until)] or unclaimed
    discussed = sorted(due.pop(Group.UNDER_DISCUSSION), key=lambda row: row.order)[:_DISCUSSIONS]
    # Each section gets a row before any gets a second, so that none crowds out another.
    in_turn = [
        group for rows in zip_longest(*due.values()) for group, row in zip(due, rows, strict=True) if row
    ]
    room = in_turn[: MAX_ROWS - len(discussed)]
    shown = [row for group, some in due.items() for row in _fitting(some, room.count(group), since, until)]
    refs = {row.status.ref for row in shown}
    rest = [row for rows in due.values() for row in rows if row.status.ref not in refs]
    return sorted([*shown, *discussed], key=lambda row: row.order), sorted(rest, key=lambda row: row.order)


def _due_at(row: Row) -> datetime | None:
    """Return when a wait is first a row."""
    began = row.status.waiting_since
    if row.group is Group.OVERDUE:
        return row.overdue_at
    if began and row.group is Group.NOBODY_HAS_IT and row.need is not Need.NEWCOMER:
        return min(began + _DAY, row.deadline or began + _DAY)
    return began


def _is_due(row: Row, since: datetime, until: datetime) -> bool:
    if row.is_repeated(until):
        return True
    has_missed_its_target = row.deadline is not None and since < row.deadline <= until
    return not _is_too_soon(row, until) and (
        has_missed_its_target or _is_new(row, since) or _is_its_weekday(row, since, until)
    )


def _is_too_soon(row: Row, until: datetime) -> bool:
    due_at = _due_at(row)
    return due_at is not None and due_at > until


def _is_new(row: Row, since: datetime) -> bool:
    """Return whether it became due in the period, by its date or by what has just been heard of it."""
    due_at, change = _due_at(row), row.change
    if due_at and due_at > since:
        return True
    if change is None:
        return False
    before = change.before
    return (
        before is None or before.turn is not row.status.turn or (row.status.is_ready and not before.is_ready)
    )


def _is_its_weekday(row: Row, since: datetime, until: datetime) -> bool:
    first = _A_MONDAY + row.status.ref.number % _WEEKDAYS * _DAY
    latest = until - (until - first) % _WEEK
    due_at = _due_at(row) or row.status.last_human_at
    return latest > since and (due_at is None or latest >= due_at + _NO_REMINDER_WITHIN)


def _is_discussed(row: Row) -> bool:
    """Return whether there was an exchange or a sizeable review, not just a ping or an author's notes."""
    comments = row.change.comments if row.change else []
    return len(comments) >= _MIN_NEW_COMMENTS and len(row.status.participants) > 1


def _fitting(rows: Sequence[Row], room: int, since: datetime | None, until: datetime) -> list[Row]:
    """Return newcomers, long waits, then new ones. Long waits that do not all fit take turns by week."""
    ordered = sorted(rows, key=lambda row: row.order)
    newcomers = [row for row in ordered if row.need is Need.NEWCOMER]
    others = ordered[len(newcomers) :]
    new = [row for row in others if since is None or _is_new(row, since)]
    long = [row for row in others if since is not None and not _is_new(row, since)]
    start = (until - _A_MONDAY) // _WEEK * max(room - len(newcomers), 1) % len(long) if long else 0
    # A new approval says more than an old one, but a new wait says less.
    is_news_first = bool(rows) and rows[0].group not in _FOR_REVIEWERS
    in_turn = [*long[start:], *long[:start]]
    return [*newcomers, *(new + in_turn if is_news_first else in_turn + new)][:room]


def logins_to_mention(status: Status) -> list[str]:
    """Return the people and teams that are waited on by a fact or a person's word. A guess pings nobody."""
    if status.turn_is_a_guess:
        return []
    # A label says only that reviewers have the turn, and the names are then a guess too.
    known = [*status.requested, *(correction.login for correction in status.corrections)]
    return [login for login in status.waiting_on if contains_ignoring_case(login, known)]
