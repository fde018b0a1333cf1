"""What the author's visit does to the turn."""

from collections.abc import Sequence
from datetime import timedelta

from bot.model import Reason, Turn
from bot.review.intent import Remark
from bot.review.turn.parking import parked_in_words
from bot.review.turn.state import Attention, Parking, Words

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
    if merging := next(filter(None, (_merges_it(attention, remark) for remark in visit)), None):
        attention.feedback, attention.parked = [], None
        attention.move(Reason.MERGE_PROMISED, merging, [attention.author])
        return
    question = next((Words(r, asked) for r in reversed(visit) if (asked := r.question)), None)
    attention.author_asked = question is not None
    parking = _note_parking(attention, visit)
    last_word = parking.words if parking else _last_word(attention, visit)
    if last_word and last_word.sentence:
        attention.feedback = []
        attention.move(Reason.WORK_PROMISED, last_word)
    elif last_word or calls or _argues(attention, visit):
        if attention.critics or any(call.is_question for call in calls):
            attention.parked = None  # the author wants an answer after all
        attention.hand_back(question or last_word or Words(visit[-1]), calls)


def _note_parking(attention: Attention, visit: Sequence[Remark]) -> Parking | None:
    parking = None
    for remark in visit:
        if said := parked_in_words(remark):
            attention.parked = parking = said
        elif attention.parked and not remark.on_code and (remark.asks_for_review or remark.says("unparked")):
            attention.parked = parking = None
    return parking


def _last_word(attention: Attention, visit: Sequence[Remark]) -> Words | None:
    """The last remark that keeps the turn, with its promise, or that gives it up, with no sentence."""
    asking = None
    for remark in reversed(visit):
        if remark.asks_for_review:
            return asking or Words(remark)
        if remark.question:
            asking = asking or Words(remark)
        # Work that is firmly promised goes on while a question beside it is open.
        if promise := remark.firm_promise if asking else remark.promise:
            return Words(remark, promise)
        if remark.says("done") or (attention.reason is Reason.WORK_PROMISED and remark.says("unparked")):
            return asking or Words(remark)
        if asking and not remark.on_code:
            break
    return asking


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
