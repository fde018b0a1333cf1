"""Counts how often a subscription's response target was met. It names nobody."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from bot.model import UNNAMED, Event, Status
from bot.review import Discussion
from bot.review.bot_commands import requested_by_command
from bot.review.discussion import is_review
from bot.subscription import Subscription
from bot.times.dates import Period
from bot.verbs import COMMENT_VERBS, Verb

_RESPONSES = COMMENT_VERBS | {Verb.REVIEW_SUBMITTED, Verb.MERGED, Verb.CLOSED}
_ANYBODY = "*"


class ReviewWait(NamedTuple):
    began: datetime
    ended: datetime | None = None
    was_answered: bool = False


class TargetCount(NamedTuple):
    met: int
    missed: int


class TargetFigures(NamedTuple):
    subscription: Subscription
    in_period: TargetCount
    before: TargetCount


def review_waits(discussion: Discussion, status: Status, teams: Collection[str] = ()) -> Iterator[ReviewWait]:
    """Yield each time from an opening or a review request to the next response, less drafts.

    With `teams`, of others' pull requests only the requests to them count, and only a member's response.
    """
    author = discussion.known_author
    if author is None:
        return
    ours = {name for team in teams for name in (team, *discussion.history.teams.get(team, ()))}
    is_for_anybody = not teams or author.lower() in ours
    by_people = {
        id(c.event) for c in discussion.comments if c.event.verb not in COMMENT_VERBS or is_review(c)
    }
    is_draft, is_closed = discussion.was_opened_as_a_draft, False
    asked = {_ANYBODY} if is_for_anybody and status.opened_at else set()
    began = None
    for event in (event for event in discussion.events if event.at):
        assert event.at
        actor = (event.actor or author).lower()
        is_a_response = event.verb in _RESPONSES and id(event) in by_people and actor != author.lower()
        is_answered = is_a_response and (is_for_anybody or actor in ours)
        if is_answered:
            asked.clear()
        elif event.verb is Verb.REQUEST_REMOVED:
            asked.discard((event.detail or UNNAMED).lower())
        is_draft = {Verb.DRAFTED: True, Verb.READIED: False}.get(event.verb, is_draft)
        is_closed = {Verb.CLOSED: True, Verb.MERGED: True, Verb.REOPENED: False}.get(event.verb, is_closed)
        if began and (not asked or is_draft or is_closed):
            yield ReviewWait(began, event.at, is_answered)
            began = None
        asked |= {name for name in _requested_in(event, discussion) if is_for_anybody or name in ours}
        if asked and not (began or is_draft or is_closed):
            began = event.at
    if began and status.ending:  # by a commit
        yield ReviewWait(began, status.ending.at or began)
    elif began and not status.parked:
        yield ReviewWait(began)


def count_target(
    waits: Iterable[ReviewWait], subscription: Subscription, period: Period, now: datetime
) -> TargetCount:
    """A wait counts when it is answered in time or its deadline passes, so past periods do not change."""
    met = missed = 0
    for began, ended, was_answered in waits:
        deadline = subscription.deadline_from(began)
        if deadline and (ended or now) > deadline:
            missed += period.start <= deadline < period.end
        elif ended and was_answered:
            met += period.start <= ended < period.end
    return TargetCount(met, missed)


def _requested_in(event: Event, discussion: Discussion) -> list[str]:
    names = [event.detail or UNNAMED] if event.verb is Verb.REVIEW_REQUESTED else requested_by_command(event)
    return [name.lower() for name in names if not discussion.rules.is_bot(name)]
