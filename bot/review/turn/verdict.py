"""The result of a rule: who must act, why, and since when."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.model import Quote, Reason, Turn
from bot.review.acts import Comment
from bot.review.quotes import quoted
from bot.review.sentences import Sentence


class Evidence(NamedTuple):
    """A comment that sets the turn, and the sentence of it to quote, if any."""

    comment: Comment
    sentence: Sentence | None = None


class Verdict(NamedTuple):
    turn: Turn
    reason: Reason
    url: str = ""
    on: tuple[str, ...] = ()
    since: datetime | None = None
    quote: Quote | None = None
    parked: str | None = None


def verdict(
    turn: Turn, reason: Reason, cause: Evidence, on: Iterable[str | None] = (), since: Comment | None = None
) -> Verdict:
    """Build a verdict that links to its cause. The wait dates from `since`, or else from the cause."""
    logins = tuple(dict.fromkeys(filter(None, on)))
    return Verdict(
        turn, reason, cause.comment.event.url, logins, (since or cause.comment).event.at, quoted(*cause)
    )
