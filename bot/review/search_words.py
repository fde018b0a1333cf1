"""Splits text into the words of the search index, and a query into terms, so that both databases agree.

A name such as io/pool.cc is indexed from each of its parts on: "io/pool.cc", "pool.cc" and "cc". So are
camelCase and scripts without spaces. Every search is then a test of a word's beginning, and needs no phrase.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_END_OF_NUMBER = "#"  # keeps 2.15 from being the beginning of 2.150

_MAX_CHARS, _MAX_UNSPACED_CHARS = 32, 4  # A longer query is several overlapping terms.
_MIN_INFIX = 3
_THAI, _HANGUL = "\u0e01-\u0e4e", "\u1100-\u11ff\uac00-\ud7af"
_KANA, _HAN = "\u3041-\u30fa\u30fc-\u30ff", "\u3005\u3400-\u9fff\U00020000-\U0003134f"
_UNSPACED = _THAI + _HANGUL + _KANA + _HAN
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_NAME = re.compile(rf"(?P<unspaced>[{_UNSPACED}]+)|{_LETTERS}(?:(?:[./-]|_+|::?){_LETTERS})*")
_PART_START = re.compile(
    r"^|(?<=[._/:-])(?![_:])(?!(?<=[0-9]\.)[0-9])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"
)
_V_OF_A_VERSION = re.compile(r"(?<![^\W_])[vV](?=[0-9]+\.[0-9])")
_LANGUAGES = re.compile(r"(?<![^\W_])[cC](\+\+|#)", re.ASCII)
_ACCENTS = re.compile("[\u0300-\u036f]")


class Term(NamedTuple):
    """An item must have a word that begins like this, or is one of the other forms."""

    beginning: str | None
    forms: tuple[str, ...] = ()


def index_words(text: str) -> list[str]:
    """Return each word once, in the order in which they first stand."""
    return list(dict.fromkeys(word for run in dict.fromkeys(text.split()) for word in _words_in(run)))


def word_endings(text: str) -> list[str]:
    """Return what else to index of a title, so that "set" finds "dataset"."""
    words = re.findall(rf"[a-z]{{1,{_MAX_CHARS}}}", text.lower())
    return [word[start:] for word in words for start in range(1, len(word) - _MIN_INFIX + 1)]


def query_terms(text: str) -> list[Term]:
    terms = []
    for name in _NAME.finditer(_normalized(text)):
        word = name[0].casefold()
        if name["unspaced"]:
            starts = range(max(1, len(word) - _MAX_UNSPACED_CHARS + 1))
            terms += [Term(word[start : start + _MAX_UNSPACED_CHARS]) for start in starts]
        elif len(word) == 1:  # as a beginning, R or C would find nearly everything
            terms.append(Term(None, (_indexed(word),)))
        elif word.isalnum():
            terms.append(Term(_indexed(word).removesuffix(_END_OF_NUMBER), other_forms(word)))
        else:
            parts = [0] if len(_indexed(word)) < _MAX_CHARS else _starts(word)
            terms += [Term(_indexed(word[start:])) for start in parts]
    return list(dict.fromkeys(terms))


def typed_words(text: str) -> list[str]:
    """Return a query's words, as they may stand in a text."""
    return [name[0] for name in _NAME.finditer(_normalized(text))]


def other_forms(word: str) -> tuple[str, ...]:
    """Return what an English word may be with another ending. One that is no word only finds nothing."""
    if not (word.isascii() and word.isalpha()) or len(word) > _MAX_CHARS // 2 + len("ation"):
        return ()
    forms = {form for base in _bases(word) if len(base) >= _MIN_INFIX for form in _inflected(base)}
    return tuple(sorted(form for form in forms if not form.startswith(word)))


def _bases(word: str) -> Iterator[str]:
    yield word
    yield re.sub(r"ie[sd]$", "y", word)
    yield re.sub(r"(?<=[sxzh])es$", "", word)
    yield re.sub(r"(?<!s)s$", "", word)
    for ending in ("ed", "ing", "ion", "ation"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _MIN_INFIX:
            yield from (stem, f"{stem}e", re.sub(r"([bdgmnpt])\1$", r"\1", stem))


def _inflected(base: str) -> list[str]:
    stem = base.removesuffix("e")
    forms = [base, f"{base}s", *(stem + ending for ending in ("ed", "ing", "ion", "ation"))]
    if base.endswith("y"):
        return [*forms, f"{base[:-1]}ies", f"{base[:-1]}ied"]
    if base[-1] in "sxzh":
        return [*forms, f"{base}es"]
    return [*forms, f"{base}{base[-1]}ed", f"{base}{base[-1]}ing"] if base[-1] in "bdgmnpt" else forms


@lru_cache(maxsize=1 << 15)
def _words_in(run: str) -> tuple[str, ...]:
    """Split what stands between two spaces."""
    words = []
    for name in _NAME.finditer(_normalized(run)):
        word = name[0]
        if name["unspaced"]:
            words += [word[start : start + _MAX_UNSPACED_CHARS] for start in range(len(word))]
        else:
            words += [_indexed(word[start : start + _MAX_CHARS + 1].casefold()) for start in _starts(word)]
    return tuple(words)


def _starts(name: str) -> list[int]:
    """Return where each part of a name begins. The 15 of 2.15.3 begins none."""
    return [found.start() for found in _PART_START.finditer(name)]


def _indexed(word: str) -> str:
    return re.sub(r"(?<=[0-9])(?![0-9])", _END_OF_NUMBER, word)[:_MAX_CHARS]


def _normalized(text: str) -> str:
    """Drop accents and a version's "v", and write C++ and C# in letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    text = _LANGUAGES.sub(lambda name: "cpp" if name[1] == "++" else "csharp", text)
    return _V_OF_A_VERSION.sub("", text)
