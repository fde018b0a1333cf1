"""Picks the words that tell a reader what a pull request waits for."""

from collections.abc import Sequence

from bot.model import Quote
from bot.review.prose import shortened
from bot.review.remarks import Remark, Sentence

# A shorter sentence ("Why?", "Thoughts?") means little without the one before it.
_SELF_CONTAINED = 30
_LONGEST = 160
_MOST_WEIGHED = 6


def quoted(remark: Remark, sentence: Sentence | None) -> Quote | None:
    if sentence is None:
        return None
    text = sentence.shown
    place = remark.sentences.index(sentence)
    if place and len(text) < _SELF_CONTAINED + 12 * text.count("@"):
        before = remark.sentences[place - 1].shown
        if not before.lower().startswith(("thank", "hi ", "cheers")) and not before.endswith(":"):
            text = f"{shortened(before, max(_LONGEST - len(text) - 1, 60))} {text}"
    return Quote(remark.event.actor, shortened(text, _LONGEST).rstrip(":"), remark.event.url)


def weightiest(feedback: Sequence[Remark], author: str | None) -> Quote | None:
    """Of the unanswered remarks: an objection, else what is asked of the whole, else of one line."""
    for remark in feedback:
        if objection := remark.objection:
            return quoted(remark, objection)
    feedback = sorted(feedback, key=lambda remark: (remark.on_code, "?" not in remark.event.text))[
        :_MOST_WEIGHED
    ]
    points = [(remark, sentence) for remark in feedback for sentence in remark.requests(author)]
    if not points:
        points = [(remark, sentence) for remark in feedback for sentence in remark.sentences[:1]]
    return quoted(*max(points, key=lambda point: _weight(*point))) if points else None


def _weight(remark: Remark, sentence: Sentence) -> float:
    text = sentence.plain
    return (
        2 * (not remark.on_code)
        + 2 * sentence.is_question
        + min(len(text), 70) / 25
        - 1.5 * (len(sentence.shown) > _LONGEST)
        # It leads up to code that the quote leaves out.
        - 2 * text.endswith(":")
        - 3 * any(word in text for word in ("nit:", "nit,", "typo", "comments", "suggestions", "curiosity"))
    )
