"""Picks the words that tell a reader what a pull request waits for."""

import re
from collections.abc import Sequence

from bot.model import Quote
from bot.review.intent import Remark, Sentence
from bot.review.prose import shortened

_LONGEST = 160
_MOST_WEIGHED = 6
# A shorter sentence ("Why?", "Thoughts?") means little without the one before it.
_SELF_CONTAINED = 30
# The card already says who is waited on.
_ADDRESS = re.compile(r"^(?:(?:hi|hey|cc|fyi)\W{1,2})?(?:@[\w-]{1,39}[ ,:/-]{0,4}(?:and (?=@))?){1,20}", re.I)
_SUBJECT_FOLLOWS = re.compile(r"(?:may|might|has|had|knows|said|wrote|who|'s)\b")
_PLEASANTRY = re.compile(r"(?:@\S{1,40} ){0,5}(?:thank|hi\b|hey\b|hello|cheers|sorry)", re.I)
_RUNS_ON = re.compile(
    r"(?:also|and|but|or|so|moreover|otherwise|right|yeah?|yes|that|same|ditto"
    r"|for example)\b"
)
_MINOR = re.compile(r"\b(?:nit|typo|comments|suggestions|curio|follow.?up|not a big)")


def quoted(remark: Remark, sentence: Sentence | None) -> Quote | None:
    if sentence is None:
        return None
    text = _unaddressed(sentence.shown)
    place = remark.sentences.index(sentence)
    if place and len(text) < _SELF_CONTAINED:
        before = remark.sentences[place - 1].shown
        if not _PLEASANTRY.match(before) and not before.endswith(":"):
            text = f"{shortened(_unaddressed(before), _LONGEST - len(text) - 1)} {text}".strip()
    text = _balanced(shortened(text, _LONGEST).rstrip(":, "))
    return Quote(remark.event.actor, text, remark.event.url) if any(map(str.isalnum, text)) else None


def weightiest(feedback: Sequence[Remark], author: str | None) -> Quote | None:
    """Of the unanswered remarks: an objection, else what is asked of the whole, else of one line."""
    latest = list(reversed(feedback))
    for remark in latest:
        if objection := remark.objection:
            return quoted(remark, objection)
    latest.sort(key=lambda remark: (remark.on_code, "?" not in remark.event.text))
    del latest[_MOST_WEIGHED:]
    points = [(remark, sentence) for remark in latest for sentence in remark.requests(author)]
    if not points:
        points = [(remark, sentence) for remark in latest for sentence in remark.sentences[:1]]
    return quoted(*max(points, key=lambda point: _weight(*point))) if points else None


def _weight(remark: Remark, sentence: Sentence) -> float:
    text = sentence.plain
    return (
        2 * (not remark.on_code)
        + 2 * sentence.is_question
        + min(len(text), 70) / 25
        - 1.5 * (len(sentence.shown) > _LONGEST)
        - 2 * text.endswith(":")  # it leads up to code that the quote leaves out
        - 2 * bool(_RUNS_ON.match(text))
        - 3 * bool(_MINOR.search(text))
    )


def _unaddressed(text: str) -> str:
    rest = _ADDRESS.sub("", text, count=1)
    return text if _SUBJECT_FOLLOWS.match(rest) else rest


def _balanced(text: str) -> str:
    """A sentence may end inside brackets."""
    if text.count("(") <= text.count(")") or text.endswith("…"):
        return text
    return text[1:] if text.startswith("(") else text + ")"
