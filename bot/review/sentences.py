"""Prepares a comment's sentences for the idioms, which can read only English."""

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
# The commonest words of review talk, less those that are also common in another European language.
_ENGLISH_WORDS = """
    about added after again agree all already and any anyway approve approved are at awesome be because been
    before better build but by can catch change changes check clean cleanup code comment comments commit
    could did do does done else everything few fine first fix fixed for from go good got great green has have
    here i'll i'm i've if it it's its just last latest left let's like look looked looking looks lot make
    makes many merge merged merging minor more much my neat nice nit nits not now of one only or other
    otherwise our out overall patch passed passes pending please pretty ready really rest review reviewed see
    seems should side small some still sure tested than thank thanks that that's the their them then there
    these they things think this those though thx to too update us very we well what when which with work
    works would yes you your
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_NEUTRAL = re.compile(
    r"lgtm|ltgm|(?:ut|t|cr|re)?ack|ok|okay|ci|pr|link|bors|rollup|[a-z]|also|so|is|in|non|binding"
)
_WORD = re.compile(r"(?<![\w:=#/'])[^\W\d_][^\W\d_']*+(?:'[a-z]{1,2})?(?![\w:=])")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f]{2}")
_ENGLISH_ENDING = re.compile(r"[a-z]{3}(?:ed|ing|ly)$|n't$")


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


def is_foreign(plain: str, fewest_words: int) -> bool:
    """Return whether a sentence is in another script, or has so many words and no common English one."""
    words = [word for word in _WORD.findall(plain) if not _NEUTRAL.fullmatch(word)]
    has_english = any(word in _ENGLISH or _ENGLISH_ENDING.search(word) for word in words)
    return not has_english and (len(words) >= fewest_words or bool(_OTHER_SCRIPT.search(plain)))
