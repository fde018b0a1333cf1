"""What a visit by anybody but the author does to the turn."""

from collections.abc import Sequence

from bot.model import Reason, Turn, Verb
from bot.review.intent import Remark
from bot.review.turn.state import Attention, Call, Words


def reviewer_visits(attention: Attention, reviewer: str, visit: Sequence[Remark]) -> None:
    if _stands_in(attention, reviewer, visit):
        attention.hand_back(Words(visit[-1]), attention.note_calls(visit))
        return
    _note_reviewer(attention, reviewer)
    calls = attention.note_calls(visit)
    approval = _note_verdict(attention, reviewer, visit)
    merging = next((Words(remark, remark.merge_promise) for remark in visit if remark.merge_promise), None)
    points = _feedback(attention, visit)
    if merging and not attention.blockers and not any(map(_sets_condition, points)):
        attention.feedback, attention.critics, attention.parked = [], [], None
        attention.move(Reason.MERGE_PROMISED, merging, [reviewer])
    elif points:
        attention.feedback += points
        attention.critics = list(dict.fromkeys((reviewer, *attention.critics)))
        attention.author_asked = False
        by_button = any(point.event.verb is Verb.CHANGES_REQUESTED for point in attention.feedback)
        attention.move(Reason.CHANGES_REQUESTED if by_button else Reason.FEEDBACK, Words(points[0]))
    else:
        _asks_nothing(attention, reviewer, visit, calls, approval)


def reviewer_visited(attention: Attention, reviewer: str, visit: Sequence[Remark]) -> None:
    """Skims a visit that the author has since answered, for what outlasts the answer."""
    _note_reviewer(attention, reviewer)
    if any(remark.on_code for remark in visit):
        attention.critics = list(dict.fromkeys((reviewer, *attention.critics)))
    _note_verdict(attention, reviewer, visit)


def gives_feedback(visit: Sequence[Remark], author: str | None) -> bool:
    """Whether a visit leaves the turn with the author, whatever came before it."""
    if any(remark.merge_promise for remark in visit) or visit[0].says("done"):
        return False
    return any(_is_feedback(remark, author) for remark in visit)


def _stands_in(attention: Attention, person: str, visit: Sequence[Remark]) -> bool:
    """Whether somebody else does the author's part: a colleague's "Done", a maintainer's "Rebased"."""
    if not attention.feedback or any(remark.question or remark.approval for remark in visit):
        return False
    if any(not remark.on_code and _offers_for_review(remark) for remark in visit):
        return not any(next(remark.requests(attention.author), None) for remark in visit)
    reports = [remark for remark in visit if remark.says("done")]
    if person not in attention.critics and any(remark.on_code for remark in reports):
        return True
    # What was asked of the whole may be done by anybody, but one report answers no list of code comments.
    return (
        bool(reports)
        and not any(point.on_code for point in attention.feedback)
        and not any(_is_feedback(remark, attention.author) for remark in visit)
    )


def _offers_for_review(remark: Remark) -> bool:
    return any("ready" in sentence.plain for sentence in remark.saying("ping"))


def _note_reviewer(attention: Attention, reviewer: str) -> None:
    attention.reviewers.pop(reviewer.lower(), None)
    attention.reviewers[reviewer.lower()] = reviewer


def _note_verdict(attention: Attention, reviewer: str, visit: Sequence[Remark]) -> Words | None:
    approval = None
    for remark in visit:
        verb = remark.event.verb
        if verb is Verb.APPROVED or (verb is not Verb.CHANGES_REQUESTED and remark.approval):
            approval = attention.approvals[reviewer] = Words(remark, remark.approval)
            attention.settle(reviewer)
            # Earlier feedback still wants an answer, but no longer a second look.
            attention.critics, attention.parked = [], None
        elif verb is Verb.CHANGES_REQUESTED or remark.objection:
            approval = None
            attention.approvals.pop(reviewer, None)
            attention.blockers.add(reviewer)
    return approval


def _feedback(attention: Attention, visit: Sequence[Remark]) -> list[Remark]:
    """The visit's remarks that want something of the author."""
    answering = attention.author_asked and attention.turn is Turn.REVIEWERS
    disputing = attention.author_answered and attention.turn is Turn.REVIEWERS
    points: list[Remark] = []
    for remark in visit:
        # Once a review has asked for one thing, its other code comments need no reading.
        if (points and remark.on_code) or _is_feedback(remark, attention.author, answering, disputing):
            points.append(remark)
    return points


def _is_feedback(
    remark: Remark, author: str | None, answering: bool = False, disputing: bool = False
) -> bool:
    event = remark.event
    if event.verb is Verb.CHANGES_REQUESTED or "```suggestion" in event.text:
        return True
    if remark.objection or next(remark.requests(author), None):
        return True
    if not remark.sentences:
        return remark.on_code
    if not (remark.on_code or answering or disputing) or remark.approval or event.verb is Verb.APPROVED:
        return False
    # A plain statement counts if it is made of the code, or follows the author's question or answer.
    return not (
        (remark.is_courtesy if answering else remark.opens_kindly)
        or any(map(remark.says, ("waiver", "retraction", "review_promise", "done")))
        or (not remark.on_code and remark.says("ping"))
        or remark.firm_promise
        or any(login.lower() != (author or "").lower() for login, _ in remark.calls)
    )


def _sets_condition(remark: Remark) -> bool:
    """Whether an offer to merge waits for the author: "Please rebase, and I'll merge"."""
    return remark.says("condition") is not None


def _asks_nothing(
    attention: Attention, reviewer: str, visit: Sequence[Remark], calls: list[Call], approval: Words | None
) -> None:
    promise = _promise(visit)
    if (promise or calls) and not any(point.on_code for point in attention.feedback):
        # The reviewer has moved on from what they last asked in the conversation.
        attention.feedback = [
            point
            for point in attention.feedback
            if point.event.actor != reviewer or reviewer in attention.blockers
        ]
    if _retracts(attention, reviewer, visit) and not attention.feedback:
        attention.move(attention.unhurried, Words(visit[-1]), [reviewer])
    awaited = attention.reason is Reason.WORK_PROMISED and not approval and (attention.parked or not promise)
    if attention.feedback or awaited:
        return
    if attention.turn is Turn.COMMITTER and not approval:
        return
    if approval:
        # Somebody who is only copied in, or asked to merge, holds nothing up.
        calls = [call for call in calls if call.wants_answer and not _asks_to_merge(call, approval)]
    if calls:
        attention.ask(calls)
    elif approval and (doubt := _second_opinion(visit)):
        attention.move(attention.unhurried, doubt)
    elif approval and attention.blockers:
        attention.move(attention.unhurried, Words(approval.remark), sorted(attention.blockers))
    elif approval:
        attention.move(Reason.APPROVED, approval)
    elif promise:
        attention.move(Reason.REVIEW_PROMISED, promise, [reviewer])
    elif attention.reason is Reason.QUESTION and reviewer.lower() in map(str.lower, attention.on):
        attention.move(attention.unhurried, Words(visit[-1]))


def _asks_to_merge(call: Call, approval: Words) -> bool:
    return call.words == approval and approval.sentence is not None and "merge" in approval.sentence.plain


def _second_opinion(visit: Sequence[Remark]) -> Words | None:
    return next((Words(remark, said) for remark in visit if (said := remark.says("second_opinion"))), None)


def _retracts(attention: Attention, reviewer: str, visit: Sequence[Remark]) -> bool:
    """A "never mind" takes back the last point, if it was this reviewer's."""
    own = attention.feedback and attention.feedback[-1].event.actor == reviewer
    if own and reviewer not in attention.blockers and any(remark.says("retraction") for remark in visit):
        attention.feedback.pop()
        return True
    return False


def _promise(visit: Sequence[Remark]) -> Words | None:
    for remark in visit:
        if said := remark.says("review_promise") or remark.promise:
            return Words(remark, said)
    return None
