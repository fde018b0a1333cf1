"""Picks the words that tell a reader what a pull request waits for."""

import re

from bot.model import Quote
from bot.review.acts import Act, Comment
from bot.review.sentences import Sentence
from bot.text import shortened

_MAX_CHARS = 160
_MAX_PASSAGE_CHARS = 220
_MIN_CONTEXT_WORDS = 3
# A shorter sentence ("Why?", "Thoughts?") means little without the one before it.
_SELF_CONTAINED = 45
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
    text = excerpt(comment, sentence) if sentence else ""
    return Quote(comment.event.actor, text, comment.event.url) if text else None


def excerpt(comment: Comment, sentence: Sentence, limit: int = _MAX_CHARS) -> str:
    """Return a sentence to quote, with its neighbour if it says little alone. Empty if it has no words."""
    text, index = _unaddressed(sentence.shown), comment.sentences.index(sentence)
    leans_back = len(text) < _SELF_CONTAINED or _CONTINUES_EARLIER_TEXT.match(text.lower())
    before = comment.sentences[index - 1] if index else None
    # After a quotation, the next sentence may answer something else.
    after = None if "\n>" in comment.event.text else next(iter(comment.sentences[index + 1 :]), None)
    if leans_back and before and _adds_context(comment, before) and len(text) < limit - _SELF_CONTAINED:
        text = f"{shortened(_unaddressed(before.shown), limit - len(text) - 1)} {text}"
    elif (
        after and len(text) < _SELF_CONTAINED and text.endswith((".", "?")) and _adds_context(comment, after)
    ):
        text = f"{text} {after.shown}"
    text = _balanced(shortened(text.strip(), limit).rstrip(":, "))
    return text if any(map(str.isalnum, text)) else ""


def passage(comment: Comment, sentence: Sentence) -> str:
    """Return a sentence with as much of what leads up to it as fits, or else as `excerpt` does."""
    index = comment.sentences.index(sentence)
    chosen = [sentence]
    for earlier in reversed(comment.sentences[:index]):
        length = sum(len(other.shown) + 1 for other in (earlier, *chosen))
        if length > _MAX_PASSAGE_CHARS or not _adds_context(comment, earlier):
            break
        chosen.insert(0, earlier)
    if len(chosen) == 1:
        return excerpt(comment, sentence, _MAX_PASSAGE_CHARS)
    return _balanced(_unaddressed(" ".join(other.shown for other in chosen)).rstrip(":, "))


def key_sentence(comment: Comment) -> Sentence | None:
    """Return the sentence that best states a comment's matter."""

    def score(sentence: Sentence) -> float:
        objects = comment.does(Act.OBJECT, sentence)
        asks = comment.does(Act.REQUEST, sentence) or comment.does(Act.PROMISE, sentence)
        kind = 4 if objects else 3 if asks else -3 if comment.does(Act.THANK, sentence) else 0
        return kind + _readability(sentence) - 0.2 * comment.sentences.index(sentence)

    return max(comment.sentences, key=score, default=None)


def _readability(sentence: Sentence) -> float:
    """Score how well a sentence reads on its own."""
    text = sentence.plain
    score = min(len(text), 70) / 25
    if len(sentence.shown) > _MAX_CHARS:
        score -= 1.5
    if text.endswith(":"):  # it leads up to code that the quote leaves out
        score -= 2
    if _CONTINUES_EARLIER_TEXT.match(text):
        score -= 2
    if _MINOR.search(text):
        score -= 3
    return score


def _adds_context(comment: Comment, sentence: Sentence) -> bool:
    pleasantry = _PLEASANTRY.match(sentence.shown) or comment.does(Act.THANK, sentence)
    has_content = len(sentence.shown.split()) >= _MIN_CONTEXT_WORDS
    return has_content and not pleasantry and not sentence.shown.endswith(":")


def _unaddressed(text: str) -> str:
    rest = _ADDRESS.sub("", text, count=1)
    return text if _SUBJECT_FOLLOWS.match(rest) else rest


def _balanced(text: str) -> str:
    """Close or drop a bracket that the end of the sentence left open."""
    if text.count("(") <= text.count(")") or text.endswith("…"):
        return text
    return text[1:] if text.startswith("(") else text + ")"
