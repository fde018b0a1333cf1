"""Applies the author's comments to the turn."""

from collections.abc import Sequence
from datetime import timedelta

from bot.model import Reason, Turn
from bot.review.acts import Act, Comment
from bot.review.turn.parking import parked_in_words
from bot.review.turn.state import Evidence, Parked, TurnState

_TOO_SOON = timedelta(hours=1)


def apply_opening(state: TurnState, opening: Comment) -> None:
    state.now = opening.event.at
    # A bot's description quotes other people's release notes.
    by_person = not opening.rules.is_bot(opening.event.actor)
    mentioned = state.note_mentions([opening]) if by_person else []
    state.parked = parked_in_words(opening) if by_person else None
    if state.parked:
        state.move(Reason.WORK_PROMISED, state.parked.evidence)
    else:
        state.move(Reason.NO_REVIEW, Evidence(opening), (mention.login for mention in mentioned))


def apply_author_run(state: TurnState, run: Sequence[Comment]) -> None:
    mentioned = state.note_mentions(run)
    if merging := next(filter(None, (_merge_promise(state, comment) for comment in run)), None):
        state.feedback, state.parked = [], None
        state.move(Reason.MERGE_PROMISED, merging, [state.author])
        return
    question = next((Evidence(r, asked) for r in reversed(run) if (asked := r.last_question)), None)
    state.author_asked = question is not None
    parking = _note_parking(state, run)
    deciding = parking.evidence if parking else _deciding_comment(state, run)
    if deciding and deciding.sentence:
        state.feedback = []
        state.move(Reason.WORK_PROMISED, deciding)
    elif deciding or mentioned or _hands_back(state, run):
        if state.unsettled_reviewers or any(mention.is_question for mention in mentioned):
            state.parked = None  # the author wants an answer after all
        state.hand_back(question or deciding or Evidence(run[-1]), mentioned)


def _note_parking(state: TurnState, run: Sequence[Comment]) -> Parked | None:
    parking = None
    for comment in run:
        if said := parked_in_words(comment):
            state.parked = parking = said
        elif state.parked and not comment.on_code and (comment.asks_for_review or comment.find(Act.UNPARK)):
            state.parked = parking = None
    return parking


def _deciding_comment(state: TurnState, run: Sequence[Comment]) -> Evidence | None:
    """Return the last comment that keeps the turn (with its promise) or hands it over (with none)."""
    question_comment = None
    for comment in reversed(run):
        if comment.asks_for_review:
            return question_comment or Evidence(comment)
        if comment.last_question:
            question_comment = question_comment or Evidence(comment)
        # Work that is firmly promised goes on while a question beside it is open.
        if promise := comment.find(Act.PROMISE) if question_comment else comment.find(Act.PROMISE, Act.OFFER):
            return Evidence(comment, promise)
        if comment.find(Act.DONE) or (state.reason is Reason.WORK_PROMISED and comment.find(Act.UNPARK)):
            return question_comment or Evidence(comment)
        if question_comment and not comment.on_code:
            break
    return question_comment


def _merge_promise(state: TurnState, comment: Comment) -> Evidence | None:
    """Return the author's promise to merge. A committer may announce that by voting for their own work."""
    if state.blockers:
        return None
    said = comment.find(Act.PROMISE_MERGE)
    if not said and not state.feedback and comment.event.text.startswith("+1"):
        said = comment.approval
    return Evidence(comment, said) if said else None


def _hands_back(state: TurnState, run: Sequence[Comment]) -> bool:
    """Return whether an author who promised, asked and reported nothing has still handed the turn back."""
    if state.reason is Reason.WORK_PROMISED:
        return False
    if state.turn is Turn.AUTHOR:
        # To agree with a request is to take it on.
        agrees = all(comment.is_courtesy or comment.concedes for comment in run)
        return not agrees and not _has_only_begun(state, run)
    return state.turn is Turn.UNKNOWN


def _has_only_begun(state: TurnState, run: Sequence[Comment]) -> bool:
    """Return whether the author has quickly answered only one or two of many code comments."""
    if len(state.feedback) <= 2 * len(run) or not all(comment.on_code for comment in run):
        return False
    reviewed, answered = state.feedback[-1].event.at, run[-1].event.at
    return bool(reviewed and answered and answered - reviewed < _TOO_SOON)
