"""Chooses which of the asks that stand to show, weightiest first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.model import Event
from bot.review.asks import Ask, Response
from bot.review.quotes import key_sentence, passage

_MIN_CHARS = 20  # "What do you think?" says nothing without a file or a line of code.


@dataclass(frozen=True, slots=True)
class Point:
    event: Event  # the comment that states it
    text: str
    response: Response = Response.NONE


def open_points(asks: Sequence[Ask]) -> list[Point]:
    """Return every ask that stands and has words to quote, weightiest first."""
    latest = max((ask.comment.event.at for ask in asks if ask.comment.event.at), default=None)
    standing = sorted(
        (a for a in asks if a.stands and a.comment.sentences), key=lambda a: -_weight(a, latest)
    )
    found = (point_of(ask) for ask in standing if ask.comment.index)
    return [point for point in found if point and (point.event.path or len(point.text) >= _MIN_CHARS)]


def point_of(ask: Ask) -> Point | None:
    sentence = key_sentence(ask.comment)
    text = passage(ask.comment, sentence) if sentence else ""
    return Point(ask.comment.event, text, ask.response) if text else None


def _weight(ask: Ask, latest: datetime | None) -> float:
    at = ask.comment.event.at
    hours_ago = max((latest - at).total_seconds() / 3600, 0) if latest and at else 0
    return ask.is_question + 1.5 * math.log(min(ask.comment.length, 500)) - math.log1p(hours_ago / 2)
