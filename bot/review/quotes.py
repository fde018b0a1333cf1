"""Picks the words that tell a reader what a pull request waits for."""

import re
from collections.abc import Sequence

from bot.model import Quote
from bot.review.intent import Comment, Sentence
from bot.text import shortened

_MAX_CHARS = 160
_MAX_CANDIDATES = 6
# A shorter sentence ("Why?", "Thoughts?") means little without the one before it.
_SELF_CONTAINED = 30
# The card already says who is waited on.
_ADDRESS = re.compile(r"^(?:(?:hi|hey|cc|fyi)\W{1,2})?(?:@[\w-]{1,39}[ ,:/-]{0,4}(?:and (?=@))?){1,20}", re.I)
_SUBJECT_FOLLOWS = re.compile(r"(?:may|might|has|had|knows|said|wrote|who|'s)\b")
_PLEASANTRY = re.compile(r"(?:@\S{1,40} ){0,5}(?:thank|hi\b|hey\b|hello|cheers|sorry)", re.I)
_CONTINUES_EARLIER_TEXT = re.compile(
    r"(?:also|and|but|or|so|moreover|otherwise|right|yeah?|yes|that|same|ditto"
    r"|for example)\b"
)
_MINOR = re.compile(r"\b(?:nit|typo|comments|suggestions|curio|follow.?up|not a big)")


def quoted(comment: Comment, sentence: Sentence | None) -> Quote | None:
    if sentence is None:
        return None
    text = _unaddressed(sentence.shown)
    place = comment.sentences.index(sentence)
    if place and len(text) < _SELF_CONTAINED:
        before = comment.sentences[place - 1].shown
        if not _PLEASANTRY.match(before) and not before.endswith(":"):
            before = _unaddressed(before).replace("`", "")
            text = f"{shortened(before, _MAX_CHARS - len(text) - 1)} {text}".strip()
    text = _balanced(shortened(text.replace("`", ""), _MAX_CHARS).rstrip(":, "))
    return Quote(comment.event.actor, text, comment.event.url) if any(map(str.isalnum, text)) else None


def best_quote(feedback: Sequence[Comment], author: str | None) -> Quote | None:
    """Pick from unanswered feedback: an objection, else a request about the whole PR, else about a line."""
    latest = list(reversed(feedback))
    for comment in latest:
        if objection := comment.objection:
            return quoted(comment, objection)
    latest.sort(key=lambda comment: (comment.on_code, "?" not in comment.event.text))
    del latest[_MAX_CANDIDATES:]
    points = [(comment, sentence) for comment in latest for sentence in comment.requests(author)]
    if not points:
        points = [(comment, sentence) for comment in latest for sentence in comment.sentences[:1]]
    return quoted(*max(points, key=lambda point: _weight(*point))) if points else None


def _weight(comment: Comment, sentence: Sentence) -> float:
    text = sentence.plain
    return (
        2 * (not comment.on_code)
        + 2 * sentence.is_question
        + min(len(text), 70) / 25
        - 1.5 * (len(sentence.shown) > _MAX_CHARS)
        - 2 * text.endswith(":")  # it leads up to code that the quote leaves out
        - 2 * bool(_CONTINUES_EARLIER_TEXT.match(text))
        - 3 * bool(_MINOR.search(text))
    )


def _unaddressed(text: str) -> str:
    rest = _ADDRESS.sub("", text, count=1)
    return text if _SUBJECT_FOLLOWS.match(rest) else rest


def _balanced(text: str) -> str:
    """Close or drop a bracket that the end of the sentence left open."""
    if text.count("(") <= text.count(")") or text.endswith("…"):
        return text
    return text[1:] if text.startswith("(") else text + ")"
