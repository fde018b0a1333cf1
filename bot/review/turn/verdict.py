"""Whose turn it is: walks through people's visits to an item. Keep docs/status.md in step."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.model import Event, Quote, Reason, Turn, Verb
from bot.review.intent import Remark
from bot.review.quotes import quoted, weightiest
from bot.review.rules import Rules
from bot.review.turn.author import author_opens, author_visits
from bot.review.turn.guess_author import likely_author
from bot.review.turn.parking import parked_by_title
from bot.review.turn.reviewer import gives_feedback, reviewer_visited, reviewer_visits
from bot.review.turn.state import TURNS, Attention, Parking, Words

# One review, or one round of answers, comes as many mails.
_ONE_VISIT = timedelta(minutes=30)
_SPOKEN = frozenset(
    {Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED}
)


class Wait(NamedTuple):
    reason: Reason
    url: str = ""
    on: tuple[str, ...] = ()
    since: datetime | None = None
    quote: Quote | None = None
    parked: str | None = None
    called_in: tuple[str, ...] = ()

    @property
    def turn(self) -> Turn:
        return TURNS[self.reason]


def wait_of(
    acts: Sequence[Remark], opening: Event | None, author: str | None, title: str, rules: Rules
) -> Wait:
    remarks = [act for act in acts if act.event is not opening]
    attention = Attention(author or likely_author(remarks))
    if opening:
        author_opens(attention, Remark(opening, rules))
    visits = list(_visits(remarks))
    start = _last_round(visits, attention.author)
    _skim(attention, visits[:start], {act.event.actor.lower() for act in acts if act.event.actor})
    for visit in visits[start:]:
        _take(attention, visit)
    return _wait(attention, author, parked_by_title(title, rules))


def _visits(remarks: Sequence[Remark]) -> Iterator[list[Remark]]:
    visit: list[Remark] = []
    for remark in remarks:
        if visit and not _same_visit(visit[-1].event, remark.event):
            yield visit
            visit = []
        visit.append(remark)
    if visit:
        yield visit


def _same_visit(before: Event, event: Event) -> bool:
    if before.actor != event.actor or before.verb not in _SPOKEN or event.verb not in _SPOKEN:
        return False
    return not (before.at and event.at) or event.at - before.at <= _ONE_VISIT


def _last_round(visits: list[list[Remark]], author: str | None) -> int:
    """The author's last visit before the latest feedback. Reading what came earlier would change little."""
    reviewed = False
    for index in reversed(range(len(visits))):
        event = visits[index][0].event
        if event.verb in _SPOKEN and event.actor:
            if event.actor == author and reviewed:
                return index
            reviewed = reviewed or (event.actor != author and gives_feedback(visits[index], author))
    return 0


def _skim(attention: Attention, visits: list[list[Remark]], speakers: set[str]) -> None:
    """Earlier rounds count for their verdicts, GitHub's buttons, and calls that were never answered."""
    for visit in visits:
        event = visit[0].event
        if event.verb not in _SPOKEN:
            _take(attention, visit)
            continue
        attention.called_in.pop((event.actor or "").lower(), None)
        attention.note_calls([remark for remark in visit if not speakers.issuperset(remark.mentions)])
        if event.actor and event.actor != attention.author:
            reviewer_visited(attention, event.actor, visit)
    if attention.critics:
        attention.parked = None


def _take(attention: Attention, visit: list[Remark]) -> None:
    event = visit[0].event
    attention.now = event.at
    attention.called_in.pop((event.actor or "").lower(), None)
    if event.verb not in _SPOKEN:
        _take_signal(attention, Words(visit[0]))
    elif event.actor is None:
        # A saved page may not say who wrote a comment.
        if attention.turn is not Turn.COMMITTER:
            attention.move(Reason.UNCLEAR, Words(visit[-1]))
    elif event.actor == attention.author:
        author_visits(attention, visit)
    else:
        reviewer_visits(attention, event.actor, visit)


def _take_signal(attention: Attention, cause: Words) -> None:
    """A reopen, or a button that only GitHub's own records tell of."""
    event = cause.remark.event
    unclear = attention.turn is Turn.UNKNOWN
    authors_move = unclear or (attention.turn is Turn.AUTHOR and event.actor in (attention.author, None))
    if event.verb is Verb.DRAFTED:
        attention.draft = attention.draft or Parking("draft", cause)
    elif event.verb is Verb.READIED:
        attention.draft = attention.parked = None
        attention.hand_back(cause)
        attention.since = attention.now
    elif event.verb is Verb.REVIEW_DISMISSED:
        _dismiss(attention, cause)
    elif event.verb is Verb.REVIEW_REQUESTED:
        if authors_move:
            attention.hand_back(cause)
        _request_review(attention, event.detail)
    elif (event.verb is Verb.PUSHED and authors_move) or (event.verb is Verb.REOPENED and unclear):
        attention.hand_back(cause)


def _dismiss(attention: Attention, cause: Words) -> None:
    reviewer = cause.remark.event.actor or ""
    attention.approvals.pop(reviewer, None)
    attention.settle(reviewer)
    if not attention.feedback and attention.reason is not Reason.WORK_PROMISED:
        attention.hand_back(cause)


def _request_review(attention: Attention, login: str) -> None:
    if login and attention.turn is Turn.REVIEWERS:
        attention.on = tuple(dict.fromkeys((*attention.on, login)))
    if login:
        attention.called_in[login.lower()] = login


def _wait(attention: Attention, author: str | None, parked: str | None) -> Wait:
    reason, cause, since = attention.reason, attention.cause, attention.since
    if reason is Reason.MERGE_PROMISED:
        parked = None
    elif parking := attention.draft or attention.parked:
        reason, cause, parked = Reason.PARKED, parking.words, parked or parking.mark
        since = cause.remark.event.at
    elif parked:
        reason = Reason.PARKED
    if reason is Reason.FEEDBACK or reason is Reason.CHANGES_REQUESTED:
        quote = weightiest(attention.feedback, attention.author)
    else:
        quote = quoted(*cause) if cause else None
    return Wait(
        reason,
        cause.remark.event.url if cause else "",
        ((author,) if author else ()) if TURNS[reason] is Turn.AUTHOR else attention.on,
        None if reason is Reason.UNCLEAR else since,
        quote,
        parked,
        tuple(sorted(attention.called_in.values())),
    )
