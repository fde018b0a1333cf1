"""Applies the comments of anybody but the author to the turn."""

from collections.abc import Sequence

from bot.model import Reason, Turn, Verb
from bot.review.acts import Act, Comment
from bot.review.mentions import addressees, requests_to
from bot.review.turn.state import Evidence, Mention, TurnState


def apply_reviewer_run(state: TurnState, reviewer: str, run: Sequence[Comment]) -> None:
    if _answers_for_author(state, reviewer, run):
        state.hand_back(Evidence(run[-1]), state.note_mentions(run))
        return
    _note_reviewer(state, reviewer)
    mentioned = state.note_mentions(run)
    approval = _note_verdict(state, reviewer, run)
    merging = next(
        (
            Evidence(comment, comment.find(Act.PROMISE_MERGE, Act.REPORT_MERGE))
            for comment in run
            if comment.find(Act.PROMISE_MERGE, Act.REPORT_MERGE)
        ),
        None,
    )
    points = _feedback(state, run)
    if merging and not state.blockers and not any(map(_sets_condition, points)):
        state.feedback, state.unsettled_reviewers, state.parked = [], [], None
        state.move(Reason.MERGE_PROMISED, merging, [reviewer])
    elif points:
        state.feedback += points
        state.unsettled_reviewers = list(dict.fromkeys((reviewer, *state.unsettled_reviewers)))
        state.author_asked = False
        by_button = any(point.event.verb is Verb.CHANGES_REQUESTED for point in state.feedback)
        state.move(Reason.CHANGES_REQUESTED if by_button else Reason.FEEDBACK, Evidence(points[0]))
    else:
        _apply_without_feedback(state, reviewer, run, mentioned, approval)


def skim_reviewer_run(state: TurnState, reviewer: str, run: Sequence[Comment]) -> None:
    """Apply only the verdict of a run that the author has since answered."""
    _note_reviewer(state, reviewer)
    if any(comment.on_code for comment in run):
        state.unsettled_reviewers = list(dict.fromkeys((reviewer, *state.unsettled_reviewers)))
    _note_verdict(state, reviewer, run)


def gives_feedback(run: Sequence[Comment], author: str | None) -> bool:
    """Return whether a run leaves the turn with the author, whatever came before it."""
    if any(comment.find(Act.PROMISE_MERGE, Act.REPORT_MERGE) for comment in run) or run[0].find(Act.DONE):
        return False
    return any(_is_feedback(comment, author) for comment in run)


def _answers_for_author(state: TurnState, person: str, run: Sequence[Comment]) -> bool:
    """Return whether somebody did the author's part: a colleague's "Done", a maintainer's "Rebased"."""
    if not state.feedback or any(comment.last_question or comment.approval for comment in run):
        return False
    if any(not comment.on_code and _offers_for_review(comment) for comment in run):
        return not any(next(requests_to(state.author, comment), None) for comment in run)
    reports = [comment for comment in run if comment.find(Act.DONE)]
    if person not in state.unsettled_reviewers and any(comment.on_code for comment in reports):
        return True
    # What was asked of the whole may be done by anybody, but one report answers no list of code comments.
    return (
        bool(reports)
        and not any(point.on_code for point in state.feedback)
        and not any(_is_feedback(comment, state.author) for comment in run)
    )


def _offers_for_review(comment: Comment) -> bool:
    return any("ready" in sentence.plain for sentence in comment.find_all(Act.PING))


def _note_reviewer(state: TurnState, reviewer: str) -> None:
    state.reviewers.pop(reviewer.lower(), None)
    state.reviewers[reviewer.lower()] = reviewer


def _note_verdict(state: TurnState, reviewer: str, run: Sequence[Comment]) -> Evidence | None:
    approval = None
    for comment in run:
        verb = comment.event.verb
        if verb is Verb.APPROVED or (verb is not Verb.CHANGES_REQUESTED and comment.approval):
            approval = state.approvals[reviewer] = Evidence(comment, comment.approval)
            state.settle(reviewer)
            # Earlier feedback still wants an answer, but no longer a second look.
            state.unsettled_reviewers, state.parked = [], None
        elif verb is Verb.CHANGES_REQUESTED or comment.find(Act.VETO):
            approval = None
            state.approvals.pop(reviewer, None)
            state.blockers.add(reviewer)
    return approval


def _feedback(state: TurnState, run: Sequence[Comment]) -> list[Comment]:
    """Return the comments of a run that ask something of the author."""
    answering = state.author_asked and state.turn is Turn.REVIEWERS
    disputing = state.author_answered and state.turn is Turn.REVIEWERS
    points: list[Comment] = []
    for comment in run:
        # Once a review has asked for one thing, its other code comments need no reading.
        if (points and comment.on_code) or _is_feedback(comment, state.author, answering, disputing):
            points.append(comment)
    return points


def _is_feedback(
    comment: Comment, author: str | None, answering: bool = False, disputing: bool = False
) -> bool:
    event = comment.event
    if event.verb is Verb.CHANGES_REQUESTED or comment.suggests_code:
        return True
    if comment.find(Act.VETO) or next(requests_to(author, comment), None):
        return True
    if not comment.sentences:
        return comment.on_code
    if not (comment.on_code or answering or disputing) or comment.approval or event.verb is Verb.APPROVED:
        return False
    # A plain statement counts if it is made of the code, or follows the author's question or answer.
    return not (
        (comment.is_courtesy if answering else comment.starts_with_thanks)
        or comment.find(Act.WAIVE, Act.WITHDRAW, Act.PROMISE_REVIEW, Act.DONE)
        or (not comment.on_code and comment.find(Act.PING))
        or comment.find(Act.PROMISE)
        or any(login.lower() != (author or "").lower() for login, _ in addressees(comment))
    )


def _sets_condition(comment: Comment) -> bool:
    """Return whether an offer to merge waits for the author: "Please rebase, and I'll merge"."""
    return comment.find(Act.SET_CONDITION) is not None


def _apply_without_feedback(
    state: TurnState,
    reviewer: str,
    run: Sequence[Comment],
    mentioned: list[Mention],
    approval: Evidence | None,
) -> None:
    promise = _promise(run)
    if (promise or mentioned) and not any(point.on_code for point in state.feedback):
        # The reviewer has moved on from what they last asked in the conversation.
        state.feedback = [
            point for point in state.feedback if point.event.actor != reviewer or reviewer in state.blockers
        ]
    if _retracts(state, reviewer, run) and not state.feedback:
        state.move(state.default_reason, Evidence(run[-1]), [reviewer])
    awaited = state.reason is Reason.WORK_PROMISED and not approval and (state.parked or not promise)
    if state.feedback or awaited:
        return
    if state.turn is Turn.COMMITTER and not approval:
        return
    if approval:
        # Somebody who is only copied in, or asked to merge, holds nothing up.
        mentioned = [
            mention for mention in mentioned if mention.wants_answer and not _asks_to_merge(mention, approval)
        ]
    if mentioned:
        state.wait_for_answer(mentioned)
    elif approval and (doubt := _second_opinion(run)):
        state.move(state.default_reason, doubt)
    elif approval and state.blockers:
        state.move(state.default_reason, Evidence(approval.comment), sorted(state.blockers))
    elif approval:
        state.move(Reason.APPROVED, approval)
    elif promise:
        state.move(Reason.REVIEW_PROMISED, promise, [reviewer])
    elif state.reason is Reason.QUESTION and reviewer.lower() in map(str.lower, state.on):
        state.move(state.default_reason, Evidence(run[-1]))


def _asks_to_merge(mention: Mention, approval: Evidence) -> bool:
    return (
        mention.evidence == approval and approval.sentence is not None and "merge" in approval.sentence.plain
    )


def _second_opinion(run: Sequence[Comment]) -> Evidence | None:
    return next(
        (Evidence(comment, said) for comment in run if (said := comment.find(Act.ASK_SECOND_OPINION))), None
    )


def _retracts(state: TurnState, reviewer: str, run: Sequence[Comment]) -> bool:
    """Drop the last feedback if this reviewer wrote it and now says "never mind". Return whether they did."""
    own = state.feedback and state.feedback[-1].event.actor == reviewer
    if own and reviewer not in state.blockers and any(comment.find(Act.WITHDRAW) for comment in run):
        state.feedback.pop()
        return True
    return False


def _promise(run: Sequence[Comment]) -> Evidence | None:
    for comment in run:
        if said := comment.find(Act.PROMISE_REVIEW) or comment.find(Act.PROMISE, Act.OFFER):
            return Evidence(comment, said)
    return None
