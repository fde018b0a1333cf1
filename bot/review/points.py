"""Chooses what is still open in a review, from its threads and its conversation, weightiest first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum

from bot.model import COMMENT_VERBS, Event
from bot.review.acts import Act, Comment
from bot.review.mentions import others_addressed
from bot.review.quotes import key_sentence, passage
from bot.review.threads import Response, Thread, response_in
from bot.text import shortened

_SELF_CONTAINED_CHARS = 50
_CONTEXT_CHARS = 80
_MIN_CHARS = 20  # "What do you think?" says nothing without a file or a line of code.


class PointKind(Enum):
    """The value is its weight."""

    OBJECTION = 3.0
    QUESTION = 2.0
    REQUEST = 1.5
    PROMISE = 1.0
    REMARK = 0.5
    NIT = 0.0


@dataclass(frozen=True, slots=True)
class Point:
    event: Event  # the comment that states it
    text: str
    kind: PointKind
    at: datetime | None  # when it was last discussed
    response: Response = Response.NONE
    context: str = ""  # the line of code or the thread's first comment, if the text says little alone
    length: int = 0  # of the comment's prose


def open_points(threads: Sequence[Thread], comments: Sequence[Comment], author: str | None) -> list[Point]:
    """Return every open point that has words to quote, weightiest first."""
    points = [thread_point(thread, author) for thread in threads if thread.is_open]
    points += _conversation_points(comments, author)
    found = [point for point in points if point and (point.event.path or len(point.text) >= _MIN_CHARS)]
    if any(point.response is Response.WILL_DO for point in found):
        # The promise is shown with its request.
        found = [point for point in found if point.kind is not PointKind.PROMISE]
    latest = max((comment.event.at for comment in comments if comment.event.at), default=None)
    return sorted(found, key=lambda point: -_weight(point, latest))


def thread_point(thread: Thread, author: str | None, *, as_raised: bool = False) -> Point | None:
    """Return what a thread is about: the author's open question, else the last thing that a reviewer asked.

    With `as_raised`, return the first thing that was asked instead.
    """
    first, last = thread.comments[0], thread.comments[-1]
    reviews = [comment for comment in thread.comments if comment.event.actor != author and comment.sentences]
    asking = [comment for comment in reviews if comment.find(Act.OBJECT, Act.REQUEST)] or reviews[:1]
    if reviews and as_raised:
        comment, response = reviews[0], thread.response
    elif asking and thread.response is not Response.ASKS:
        # What a reviewer adds to their own comment is an afterthought.
        comment = next(review for review in reviews if _written_together(review, asking[-1], thread))
        response = thread.response
    else:
        comment, response = last, Response.NONE
    point = _point(comment, response)
    if point is None:
        return None
    return replace(
        point,
        at=last.event.at,
        context=_context(comment, first) if len(point.text) < _SELF_CONTAINED_CHARS else "",
    )


def _written_together(earlier: Comment, later: Comment, thread: Thread) -> bool:
    between = (comment for comment in thread.comments if earlier.index <= comment.index <= later.index)
    return all(comment.in_same_review(later) for comment in between)


def _context(comment: Comment, first: Comment) -> str:
    if comment is not first and (opening := _point(first)):
        return f"“{shortened(opening.text, _CONTEXT_CHARS)}”"
    code = shortened(first.event.code.replace("`", "'"), _CONTEXT_CHARS)
    return f"`{code}`" if any(map(str.isalpha, code)) else ""


def _conversation_points(comments: Sequence[Comment], author: str | None) -> Iterator[Point | None]:
    """Yield what was said outside the threads and is still outstanding. It reads the latest first."""
    reply: Comment | None = None  # the author's next comment in the conversation
    reported_back = False  # the author has since said that work is done
    later_speakers: set[str] = set()  # in lower case, as a mention may spell them
    author_key = (author or "").lower()
    satisfied: set[str | None] = set()  # reviewers who have since approved, or said "never mind"
    for comment in (comment for comment in reversed(comments) if comment.event.verb in COMMENT_VERBS):
        actor = comment.event.actor
        if comment.on_code:
            pass
        elif actor == author:
            answered = any(speaker != author_key for speaker in later_speakers)
            if (comment.ends_with_question and not answered) or (
                comment.find(Act.PROMISE) and not reported_back and not reply
            ):
                yield _point(comment)
            reply, reported_back = comment, reported_back or bool(comment.find(Act.DONE, Act.PING))
        else:
            response = response_in(reply, comment) if reply else Response.NONE
            if reported_back or actor in satisfied:
                outstanding = False
            elif comment.find(Act.OBJECT):  # An objection stands until it is dealt with.
                outstanding = response in (
                    Response.NONE,
                    Response.WILL_DO,
                    Response.AGREES,
                    Response.DISAGREES,
                )
            else:
                outstanding = not _was_answered(comment, later_speakers, author) or (
                    response is Response.WILL_DO and comment.wants_change
                )
            if outstanding and _is_point(comment, later_speakers, author):
                yield _point(comment, response)
            if comment.approval or comment.find(Act.WITHDRAW):
                satisfied.add(actor)
        later_speakers.add((actor or "").lower())


def _was_answered(comment: Comment, later_speakers: set[str], author: str | None) -> bool:
    """Return whether the author has spoken since. If the author is not known, anybody else may be it."""
    if author:
        return author.lower() in later_speakers
    return any(speaker != (comment.event.actor or "").lower() for speaker in later_speakers)


def _is_point(comment: Comment, later_speakers: set[str], author: str | None) -> bool:
    """Return whether a reviewer's comment in the conversation wants an answer that it has not had."""
    asked = others_addressed(comment, author)
    if any(login.lower() in later_speakers for login in asked):
        return False
    if comment.find(Act.ME_TOO):
        return False
    if comment.find(Act.OBJECT, Act.REQUEST):
        return True
    asks_nothing = comment.approval or comment.find(
        Act.THANK, Act.WAIVE, Act.PROMISE, Act.PROMISE_REVIEW, Act.DONE, Act.PING
    )
    return not (later_speakers or asked or asks_nothing)


def _point(comment: Comment, response: Response = Response.NONE) -> Point | None:
    sentence = key_sentence(comment)
    text = passage(comment, sentence) if sentence else ""
    if not text:
        return None
    if comment.find(Act.OBJECT):
        kind = PointKind.OBJECTION
    elif comment.does(Act.NIT, comment.sentences[0]) or _only_explains_an_edit(comment):
        kind = PointKind.NIT
    elif comment.last_question:
        kind = PointKind.QUESTION
    elif comment.find(Act.REQUEST):
        kind = PointKind.REQUEST
    else:
        kind = PointKind.PROMISE if comment.find(Act.PROMISE) else PointKind.REMARK
    return Point(comment.event, text, kind, comment.event.at, response, length=comment.length)


def _only_explains_an_edit(comment: Comment) -> bool:
    """Return whether its few words only go with a suggested edit, and mean little without it."""
    return comment.suggests_code and comment.length < _CONTEXT_CHARS and not comment.last_question


def _weight(point: Point, latest: datetime | None) -> float:
    """Weigh a point by its kind and its length, less for its age, and more if it is about the whole PR."""
    hours_ago = max((latest - point.at).total_seconds() / 3600, 0) if latest and point.at else 0
    scope = 0 if point.event.path else 0.3
    return point.kind.value + 1.5 * math.log(min(point.length, 500)) - math.log1p(hours_ago / 2) + scope
