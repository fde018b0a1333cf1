"""What the author's visit does to the turn."""

from collections.abc import Sequence
from datetime import timedelta

from bot.model import Reason, Turn
from bot.review.attention import Attention, Parking, Words
from bot.review.parking import parked_in_words
from bot.review.remarks import Remark

_TOO_SOON = timedelta(hours=1)


def author_opens(attention: Attention, opening: Remark) -> None:
    attention.now = opening.event.at
    # A bot's description quotes other people's release notes.
    by_person = not opening.rules.is_bot(opening.event.actor)
    calls = attention.note_calls([opening]) if by_person else []
    attention.parked = parked_in_words(opening) if by_person else None
    if attention.parked:
        attention.move(Reason.WORK_PROMISED, attention.parked.words)
    else:
        attention.move(Reason.NO_REVIEW, Words(opening), (call.login for call in calls))


def author_visits(attention: Attention, visit: Sequence[Remark]) -> None:
    calls = attention.note_calls(visit)
    promise = question = answer = None
    parking: Parking | None = None
    for remark in visit:
        if merging := _merges_it(attention, remark):
            attention.feedback, attention.parked = [], None
            attention.move(Reason.MERGE_PROMISED, merging, [attention.author])
            return
        ping = not remark.on_code and (remark.says("ping") or (attention.parked and remark.says("unparked")))
        parking = parked_in_words(remark) or (None if ping else parking)
        if ping:
            attention.parked = None
        if asked := remark.question:
            question = Words(remark, asked)
        if not ping and not asked and (said := remark.promise):
            promise = Words(remark, said)
        elif ping or asked or remark.says("done"):
            promise, answer = None, Words(remark)
    attention.author_asked = question is not None
    attention.parked = parking or attention.parked
    if promise := parking.words if parking else promise:
        attention.feedback = []
        attention.move(Reason.WORK_PROMISED, promise)
    elif answer or calls or _argues(attention, visit):
        if attention.critics:  # a review is under way after all
            attention.parked = None
        attention.hand_back(question or answer or Words(visit[-1]), calls)


def _merges_it(attention: Attention, remark: Remark) -> Words | None:
    """A committer may merge their own work, and may announce it by voting for it."""
    if attention.blockers:
        return None
    said = remark.affirms("merge_promise")
    if not said and not attention.feedback and remark.event.text.startswith("+1"):
        said = remark.approval
    return Words(remark, said) if said else None


def _argues(attention: Attention, visit: Sequence[Remark]) -> bool:
    """Whether an author who promised, asked and reported nothing has still given the turn back."""
    if attention.reason is Reason.WORK_PROMISED:
        return False
    if attention.turn is Turn.AUTHOR:
        # To agree with a request is to take it on.
        agrees = all(remark.is_courtesy or remark.concedes for remark in visit)
        return not agrees and not _has_only_begun(attention, visit)
    return attention.turn is Turn.UNKNOWN


def _has_only_begun(attention: Attention, visit: Sequence[Remark]) -> bool:
    """A quick word on one or two of many code comments leaves the rest to do."""
    if len(attention.feedback) <= 2 * len(visit) or not all(remark.on_code for remark in visit):
        return False
    reviewed, answered = attention.feedback[-1].event.at, visit[-1].event.at
    return bool(reviewed and answered and answered - reviewed < _TOO_SOON)
