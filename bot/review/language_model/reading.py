"""Checks a language model's reply. What passes is a `ModelReading`, which quotes the stored comments."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.model import Turn
from bot.review.acts import Comment
from bot.review.discussion import Discussion
from bot.review.excerpts import Excerpt, excerpt_around
from bot.review.language_model.prompt import MAX_HEADLINE_WORDS, MAX_POINTS, Prompt, prompt_for
from bot.review.sentences import MENTION

_MAX_HEADLINE_CHARS = 100
_MARKER = re.compile(r"\{(?:code|suggested edit|…|quotes: [^}]*)\}")
# With none of the signs that a link, a mention or markup needs.
_PLAIN_WORDS = re.compile(r"(?:[\w ,;'’()+?-]|:(?= )|\.(?![^\W\d]))+")
_VERDICT_WORD = re.compile(
    r"(?i)\b(?:approv|lgtm|merg|ready|reject|abandon|wait|await|pending|block(?:ed|er)|(?:un)?resolved"
    r"|clos(?:e|ed)\b|accepted|addressed|fixed\b(?!-)|done\b|looks good|good to go|ship it|safe to)"
)


class Point(NamedTuple):
    comment: Comment
    excerpt: Excerpt


class ModelReading(NamedTuple):
    """What a model made of a review."""

    model: str
    points: Sequence[Point]  # weightiest first
    headline: str | None  # its only words of its own
    turn: Turn | None  # the author or reviewers, since no model may call a pull request ready
    because: Comment | None


def stored_reading(discussion: Discussion) -> ModelReading | None:
    """Return the configured model's reading of the discussion just as it is now, if one is stored."""
    model, replies = discussion.rules.language_model, discussion.history.model_replies
    prompt = prompt_for(discussion, model.input_chars) if model and replies else None
    if not (model and prompt and (reply := replies.get(prompt.key(model.name)))):
        return None
    return check_reply(json.loads(reply), prompt, discussion, model.name)


def check_reply(
    reply: dict[str, Any], prompt: Prompt, discussion: Discussion, model: str
) -> ModelReading | None:
    """Return what may be used of a reply. None if it is malformed, or all of its points fail."""
    offered = reply.get("points")
    if not isinstance(offered, list):
        return None
    resolved = {comment for thread in discussion.threads if thread.is_resolved for comment in thread.comments}
    points: list[Point] = []
    for point in filter(None, (_point(entry, prompt) for entry in offered)):
        is_repeat = any(point.comment is comment or point.excerpt == said for comment, said in points)
        if not is_repeat and point.comment not in resolved:
            points.append(point)
        if len(points) == MAX_POINTS:
            break
    if offered and not points:
        return None
    turn = next((turn for turn in (Turn.AUTHOR, Turn.REVIEWERS) if turn == reply.get("turn")), None)
    headline = _headline(reply.get("headline"), discussion)
    return ModelReading(model, points, headline, turn, _comment(reply.get("because"), prompt))


def _point(entry: object, prompt: Prompt) -> Point | None:
    match entry:
        case {"id": number, "quote": str(quote)} if comment := _comment(number, prompt):
            runs = (excerpt_around(comment, words) for words in _MARKER.split(quote))
            return next((Point(comment, run) for run in runs if run.text), None)
    return None


def _comment(number: object, prompt: Prompt) -> Comment | None:
    return prompt.comments[number] if type(number) is int and 0 <= number < len(prompt.comments) else None


def _headline(offered: object, discussion: Discussion) -> str | None:
    """Return a headline that only names a topic. No check can tell whether it is true."""
    if not isinstance(offered, str):
        return None
    text = " ".join(offered.replace("`", "").split()).rstrip(".")
    is_short = len(text) <= _MAX_HEADLINE_CHARS and len(text.split()) <= MAX_HEADLINE_WORDS
    if not (is_short and _PLAIN_WORDS.fullmatch(text)) or _VERDICT_WORD.search(text):
        return None
    logins = {event.actor for event in discussion.events if event.actor} | discussion.requests.keys()
    logins |= {login for comment in discussion.comments for login in MENTION.findall(comment.event.text)}
    return None if {login.lower() for login in logins} & set(re.findall(r"[\w-]+", text.lower())) else text
