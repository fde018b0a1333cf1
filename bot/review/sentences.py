"""Prepares a comment's sentences for the idioms to match."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.review.prose import sentences

# Not an address, a team, a package scope or a call.
MENTION = re.compile(r"@(?<![\w.@-]@)([A-Za-z0-9][A-Za-z0-9-]{0,38})(?![\w(-]|[./]\w)")
SALUTATION = re.compile(r"(?:(?:hi|hey|hello)\b[ ,!]*)?(?:@[ ,:/&-]*(?:and |or )?)*")
CODE = re.compile(r"`[^`]{1,200}`")
_QUOTED = re.compile(r'"[^"]{1,120}"|“[^“”]{1,120}”')
_QUESTION_MARKS = ("?", "\N{FULLWIDTH QUESTION MARK}", "\N{ARABIC QUESTION MARK}")
_CONTRACTIONS = (
    ("’", "'"),
    ("i will ", "i'll "),
    ("i ll ", "i'll "),
    ("i am ", "i'm "),
    ("i have ", "i've "),
    ("i've to ", "i have to "),
)


class Sentence(NamedTuple):
    shown: str
    plain: str  # as idioms see it
    is_question: bool


def read_sentence(shown: str) -> Sentence:
    """Normalise a sentence for the idioms. Words in code or quotation marks are replaced, not matched."""
    text = _QUOTED.sub("that", CODE.sub("code", shown.lower()))
    for long, short in _CONTRACTIONS:
        text = text.replace(long, short)
    text = MENTION.sub("@", text)
    return Sentence(shown, text, text.rstrip("!").endswith(_QUESTION_MARKS))


@lru_cache(maxsize=2048)  # A digest reads a comment for the status before and after, and for the card.
def read_sentences(text: str, repo: str) -> tuple[Sentence, ...]:
    return tuple(map(read_sentence, sentences(text, repo)))
