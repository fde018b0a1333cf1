"""Finds what is worth an alert: a PR has become somebody's by a fact, or its author has answered."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.digest.changes import Change
from bot.model import Basis, Event, Kind, Reason, Status, Turn
from bot.names import contains_ignoring_case
from bot.review import Discussion, identity
from bot.review.acts import Comment
from bot.review.mentions import all_mentions
from bot.review.order import EARLIEST
from bot.review.turn.corrections import has_declined
from bot.review.turn.rules import decide_turn
from bot.verbs import COMMENT_VERBS, STATE_VERBS, Verb

# Not "behind", which on a busy branch is true again after every merge.
_FOR_THE_AUTHOR = (
    Reason.CHANGES_REQUESTED,
    Reason.CI_FAILED,
    Reason.CONFLICT,
    Reason.MERGE_FAILED,
    Reason.LABELLED,
)
_ONE_ROUND_OF_ANSWERS = timedelta(hours=24)  # A longer gap between two answers starts another.
_SHORT_CHARS = 25  # as "Done" is, which people do write twice
_WORKING_DAYS, _WORKING_HOURS = range(5), range(9, 18)


class Alert(NamedTuple):
    status: Status
    reason: Reason  # REVIEW_REQUESTED, AUTHOR_REPLIED, or why it is the author's turn
    cause: Event
    comments: Sequence[Comment] = ()  # that may be quoted


def is_working_time(local: datetime) -> bool:
    return local.weekday() in _WORKING_DAYS and local.hour in _WORKING_HOURS


def may_concern(login: str, status: Status) -> bool:
    """Return whether an item is worth loading to look for an alert."""
    return contains_ignoring_case(login, [status.author, *status.requested, *status.participants])


def new_alert(login: str, change: Change) -> Alert | None:
    """Return what a change has newly made somebody's, unless it was their own doing."""
    known = (
        {a.reason: a.cause for a in _alerts(login, change.earlier, change.before)} if change.before else {}
    )
    for alert in _alerts(login, change.discussion, change.after):
        is_own_act = contains_ignoring_case(login, [alert.cause.actor])
        is_repeat = _was_mailed_before(alert.cause, change.earlier)
        if not (is_own_act or is_repeat) and _is_another(alert.cause, known.get(alert.reason)):
            return alert
    return None


def _was_mailed_before(cause: Event, earlier: Discussion) -> bool:
    """GitBox can mail a code comment again, hours later and under the id of its batch."""
    if cause.verb is not Verb.CODE_COMMENTED or len(cause.text) <= _SHORT_CHARS:
        return False
    alike = (e for e in earlier.events if (e.actor, e.path, e.text) == (cause.actor, cause.path, cause.text))
    return any(identity(event) != identity(cause) for event in alike)


def _is_another(cause: Event, known: Event | None) -> bool:
    """Return whether a cause is a new one, and not the known one as another record or reading tells it."""
    if known is None:
        return True
    if cause.verb in STATE_VERBS:  # A second failed check on the same commit is no news.
        return cause.verb is not Verb.PULL_SEEN and cause.head != known.head
    return identity(cause) != identity(known) and (cause.at or EARLIEST) > (known.at or EARLIEST)


def _alerts(login: str, discussion: Discussion, status: Status) -> Iterator[Alert]:
    """Yield each way in which an item is somebody's now, the weightiest first."""
    if status.kind is not Kind.PULL or status.ended or has_declined(login, status.corrections):
        return
    if contains_ignoring_case(login, [status.author]):
        yield from _for_the_author(discussion, status)
        return
    theirs = [
        comment for comment in discussion.by_others if contains_ignoring_case(login, [comment.event.actor])
    ]
    request = next((c for name, c in discussion.requests.items() if name.lower() == login.lower()), None)
    if request and not status.parked:
        readied = discussion.latest(Verb.READIED)
        cause = readied if readied and readied.index > request.index else request
        yield Alert(status, Reason.REVIEW_REQUESTED, cause.event)
    was_asked_again = bool(request and theirs and request.index > theirs[-1].index and not status.parked)
    if not was_asked_again and (answers := _latest_round(_answers_to(theirs, discussion))):
        yield Alert(status, Reason.AUTHOR_REPLIED, answers[0].event, answers)


def _for_the_author(discussion: Discussion, status: Status) -> Iterator[Alert]:
    verdict = decide_turn(discussion)  # An assignment hides these from the status, but they are still theirs.
    cause = verdict.cause
    if not (cause and verdict.turn is Turn.AUTHOR and verdict.basis is Basis.FACT):
        return
    may_be_own_label = verdict.reason is Reason.LABELLED and cause.actor is None
    if verdict.reason in _FOR_THE_AUTHOR and not may_be_own_label:
        said = [c for c in discussion.comments if c.event is cause and cause.verb in COMMENT_VERBS]
        yield Alert(status, verdict.reason, cause, said)


def _answers_to(theirs: Sequence[Comment], discussion: Discussion) -> list[Comment]:
    """Return what the author has written to a reviewer since that reviewer last wrote, less mere thanks."""
    if not theirs or discussion.known_author is None:
        return []
    last, own = theirs[-1], set(theirs)
    login, asks = last.event.actor or "", [ask for ask in discussion.asks if ask.comment in own]
    approval = discussion.votes.approvals.get(login)
    has_reviewed = bool(asks) or any(comment.on_code or comment.is_by_button for comment in theirs)
    if not has_reviewed or (approval and approval.in_same_review(last)):
        return []
    replies = {ask.reply for ask in asks if ask.reply}
    for thread in discussion.threads:
        for place in (place for place, comment in enumerate(thread.comments) if comment in own):
            replies.update(takewhile(discussion.by_author, thread.comments[place + 1 :]))
    later = [c for c in discussion.comments if c.index > last.index and c.event.verb in COMMENT_VERBS]
    replies.update(comment for comment in takewhile(discussion.by_author, later) if not comment.on_code)
    answers = []
    for comment in filter(discussion.by_author, later):
        named = all_mentions(comment)
        is_for_them = login.lower() in named if named else comment in replies
        if is_for_them and not comment.is_courtesy:
            answers.append(comment)
    return answers


def _latest_round(answers: Sequence[Comment]) -> Sequence[Comment]:
    gaps = (not later.is_within(_ONE_ROUND_OF_ANSWERS, earlier) for earlier, later in pairwise(answers))
    return answers[max((place for place, is_gap in enumerate(gaps, 1) if is_gap), default=0) :]
