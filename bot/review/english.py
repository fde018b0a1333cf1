"""Tells whether a comment is in English, which is all that the built-in idioms can read."""

import re

# The commonest words of review talk, less those that are also common in another European language.
_WORDS = """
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
_ENGLISH = frozenset(_WORDS.split())
_NEUTRAL = re.compile(
    r"lgtm|ltgm|(?:ut|t|cr|re)?ack|ok|okay|ci|pr|link|bors|rollup|[a-z]|also|so|is|in|non|binding"
)
_WORD = re.compile(r"(?<![\w:=#/'])[^\W\d_][^\W\d_']*+(?:'[a-z]{1,2})?(?![\w:=])")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f]{2}")
_ENGLISH_ENDING = re.compile(r"[a-z]{3}(?:ed|ing|ly)$|n't$")


def is_foreign(plain: str, fewest_words: int) -> bool:
    """Return whether a sentence is in another script, or has so many words and no common English one."""
    words = [word for word in _WORD.findall(plain) if not _NEUTRAL.fullmatch(word)]
    has_english = any(word in _ENGLISH or _ENGLISH_ENDING.search(word) for word in words)
    return not has_english and (len(words) >= fewest_words or bool(_OTHER_SCRIPT.search(plain)))
