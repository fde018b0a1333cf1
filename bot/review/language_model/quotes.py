"""Turns the points that a language model picked into a card's quotes."""

from collections.abc import Sequence

from bot.model import Reason, Status
from bot.review.acts import Comment
from bot.review.discussion import Discussion
from bot.review.excerpts import gist, quotation_before
from bot.review.language_model.reading import ModelReading, Point
from bot.review.quotes import MAX_QUOTES, CardQuote, answered_in_conversation, card_quote


def picked_quotes(reading: ModelReading, discussion: Discussion, status: Status) -> list[CardQuote]:
    """Return the points in the model's order, each with its latest reply; then any approval in words."""
    picked = [point.comment for point in reading.points]
    approval = [card_quote(c, c.approval) for c in _approval_in_words(discussion, status) if c not in picked]
    approval = [quote._replace(is_point=False) for quote in approval if quote.text]
    answers, room = answered_in_conversation(discussion), MAX_QUOTES - len(picked) - len(approval)
    quotes, shown = [], [*picked]
    for point in reading.points:
        before, reply = _around(point.comment, discussion, answers)
        quote, answer = _as_quote(point, before), card_quote(reply) if reply else None
        if reply and answer and answer.text and room and reply not in shown:
            quotes += [quote, answer._replace(is_reply=True, is_point=False)]
            shown.append(reply)
            room -= 1
        else:
            quotes.append(quote._replace(replied_by=reply.event.actor if reply else None))
    return quotes + [quote for quote in approval if all(quote.event is not c.event for c in shown)]


def _approval_in_words(discussion: Discussion, status: Status) -> Sequence[Comment]:
    """Return the comment that a turn of "approved" rests on, since only its words show how warm it is."""
    if status.reason not in (Reason.APPROVED, Reason.MERGE_PROMISED):
        return []
    return [c for c in discussion.conversation if c.event.url == status.reason_url and c.approval][:1]


def _around(
    comment: Comment, discussion: Discussion, answers: dict[Comment, Comment]
) -> tuple[Comment | None, Comment | None]:
    """Return what somebody else wrote that a comment answers, and their latest answer to it."""
    thread = next((thread for thread in discussion.threads if comment in thread.comments), None)
    if thread and thread.is_guessed:
        return None, None
    answered = (asked for asked in answers if answers[asked] is comment)
    talk = thread.comments if thread else [*answered, answers.get(comment, comment)]
    by_others = [other for other in talk if other.event.actor != comment.event.actor and other.event.text]
    earlier = [other for other in by_others if other.index < comment.index]
    later = [other for other in by_others if other.index > comment.index]
    return earlier[-1] if earlier else None, later[-1] if later else None


def _as_quote(point: Point, before: Comment | None) -> CardQuote:
    quote = CardQuote(point.comment.event, *point.excerpt)
    if words := quotation_before(point.comment, point.excerpt):
        return quote._replace(is_reply=True, answers=(None, words))
    if before and (words := gist(before)):
        return quote._replace(is_reply=True, answers=(before.event.actor, words))
    return quote
