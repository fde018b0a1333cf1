"""Replays an item's comments in order, to find whose turn it is."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.model import COMMENT_VERBS, Event, Quote, Reason, Turn, Verb
from bot.review.acts import Comment
from bot.review.mentions import all_mentions
from bot.review.quotes import best_quote, quoted
from bot.review.rules import Rules
from bot.review.turn.author import apply_author_run, apply_opening
from bot.review.turn.guess_author import likely_author
from bot.review.turn.parking import parked_by_title
from bot.review.turn.reviewer import apply_reviewer_run, gives_feedback, skim_reviewer_run
from bot.review.turn.state import TURNS, Evidence, Parked, TurnState

# One review, or one round of answers, comes as many mails.
_MAX_GAP_IN_RUN = timedelta(minutes=30)


class TurnVerdict(NamedTuple):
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


def decide_turn(
    human: Sequence[Comment], opening: Event | None, author: str | None, title: str, rules: Rules
) -> TurnVerdict:
    comments = [event for event in human if event.event is not opening]
    state = TurnState(author or likely_author(comments))
    if opening:
        apply_opening(state, Comment(opening, rules))
    runs = list(_comment_runs(comments))
    start = _last_round(runs, state.author)
    _skim(state, runs[:start], {event.event.actor.lower() for event in human if event.event.actor})
    for run in runs[start:]:
        _apply_run(state, run)
    return _verdict(state, author, parked_by_title(title, rules))


def _comment_runs(comments: Sequence[Comment]) -> Iterator[list[Comment]]:
    run: list[Comment] = []
    for comment in comments:
        if run and not _same_run(run[-1].event, comment.event):
            yield run
            run = []
        run.append(comment)
    if run:
        yield run


def _same_run(before: Event, event: Event) -> bool:
    if before.actor != event.actor or before.verb not in COMMENT_VERBS or event.verb not in COMMENT_VERBS:
        return False
    return not (before.at and event.at) or event.at - before.at <= _MAX_GAP_IN_RUN


def _last_round(runs: list[list[Comment]], author: str | None) -> int:
    """Return the index of the author's last run before the latest feedback."""
    reviewed = False
    for index in reversed(range(len(runs))):
        event = runs[index][0].event
        if event.verb in COMMENT_VERBS and event.actor:
            if event.actor == author and reviewed:
                return index
            reviewed = reviewed or (event.actor != author and gives_feedback(runs[index], author))
    return 0


def _skim(state: TurnState, runs: list[list[Comment]], speakers: set[str]) -> None:
    """Apply earlier runs for their verdicts, actions and unanswered mentions only, to save parsing them."""
    for run in runs:
        event = run[0].event
        if event.verb not in COMMENT_VERBS:
            _apply_run(state, run)
            continue
        state.called_in.pop((event.actor or "").lower(), None)
        state.note_mentions([comment for comment in run if not speakers.issuperset(all_mentions(comment))])
        if event.actor and event.actor != state.author:
            skim_reviewer_run(state, event.actor, run)
    if state.unsettled_reviewers:
        state.parked = None


def _apply_run(state: TurnState, run: list[Comment]) -> None:
    event = run[0].event
    state.now = event.at
    state.called_in.pop((event.actor or "").lower(), None)
    if event.verb not in COMMENT_VERBS:
        _apply_action(state, Evidence(run[0]))
    elif event.actor is None:
        # A saved page may not say who wrote a comment.
        if state.turn is not Turn.COMMITTER:
            state.move(Reason.UNCLEAR, Evidence(run[-1]))
    elif event.actor == state.author:
        apply_author_run(state, run)
    else:
        apply_reviewer_run(state, event.actor, run)


def _apply_action(state: TurnState, cause: Evidence) -> None:
    """Apply a reopen, a push, or a button that only GitHub's own records report."""
    event = cause.comment.event
    unclear = state.turn is Turn.UNKNOWN
    authors_move = unclear or (state.turn is Turn.AUTHOR and event.actor in (state.author, None))
    if event.verb is Verb.DRAFTED:
        state.draft = state.draft or Parked("draft", cause)
    elif event.verb is Verb.READIED:
        state.draft = state.parked = None
        state.hand_back(cause)
        state.since = state.now
    elif event.verb is Verb.REVIEW_DISMISSED:
        _dismiss(state, cause)
    elif event.verb is Verb.REVIEW_REQUESTED:
        if authors_move:
            state.hand_back(cause)
        _request_review(state, event.detail)
    elif (event.verb is Verb.PUSHED and authors_move) or (event.verb is Verb.REOPENED and unclear):
        state.hand_back(cause)


def _dismiss(state: TurnState, cause: Evidence) -> None:
    reviewer = cause.comment.event.actor or ""
    state.approvals.pop(reviewer, None)
    state.settle(reviewer)
    if not state.feedback and state.reason is not Reason.WORK_PROMISED:
        state.hand_back(cause)


def _request_review(state: TurnState, login: str) -> None:
    if login and state.turn is Turn.REVIEWERS:
        state.on = tuple(dict.fromkeys((*state.on, login)))
    if login:
        state.called_in[login.lower()] = login


def _verdict(state: TurnState, author: str | None, parked: str | None) -> TurnVerdict:
    reason, cause, since = state.reason, state.cause, state.since
    if reason is Reason.MERGE_PROMISED:
        parked = None
    elif parking := state.draft or state.parked:
        reason, cause, parked = Reason.PARKED, parking.evidence, parked or parking.mark
        since = cause.comment.event.at
    elif parked:
        reason = Reason.PARKED
    if reason is Reason.FEEDBACK or reason is Reason.CHANGES_REQUESTED:
        quote = best_quote(state.feedback, state.author)
    else:
        quote = quoted(*cause) if cause else None
    return TurnVerdict(
        reason,
        cause.comment.event.url if cause else "",
        ((author,) if author else ()) if TURNS[reason] is Turn.AUTHOR else state.on,
        None if reason is Reason.UNCLEAR else since,
        quote,
        parked,
        tuple(sorted(state.called_in.values())),
    )
