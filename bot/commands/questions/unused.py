"""Finds the words of a question that the command chosen for it does not account for."""

import re
from collections.abc import Sequence

from bot.commands.questions.arguments import Arguments
from bot.commands.questions.words import words_of
from bot.commands.usage import Usage

_NEGATIONS = frozenset(
    words_of("not no never without nobody nothing none zero except excluding besides neither nor ignoring")
)
_SMALL_WORDS = frozenset(
    words_of(
        "i you we us our it its they them their there here this that these those what who where when how why "
        "is has do can will should must of on in at to for from by with as and or but if then than up out "
        "any some all anything somebody prs own yet still now right really today show tell see know get "
        "need like letme let hi hello thanks ok also again too much many current open repository look so far "
        "formerly only every"
    )
)
_MOSTLY_NEGATIVE = 0.25


def distinctive_words(text: str) -> set[str]:
    """Return the words that can tell one meaning from another."""
    return {word for word in words_of(text) if word.islower() and word not in _SMALL_WORDS | _NEGATIONS}


def unused_negation(examples: Sequence[str], text: str) -> str | None:
    """Return the words from a negation on, unless a meaning's own examples negate such a thing too.

    "No activity" asks for what is stale, and "not stale" for the opposite.
    """
    known = [words_of(example) for example in examples]
    negated = {word for words in known for word in _after_a_negation(words)}
    is_negative = sum(bool(_NEGATIONS & set(words)) for words in known) >= _MOSTLY_NEGATIVE * len(known)
    affirmed = {word for words in known for word in words} - negated
    for found in re.finditer(r"\S+", text):
        if _NEGATIONS & set(words_of(found[0])):
            word = next(iter(_after_a_negation(words_of(text[found.start() :]))), None)
            if not (word in negated or (is_negative and word not in affirmed)):
                return " ".join(text[found.start() :].split()[:4]).strip("?!.")
    return None


def unused_words(usage: Usage, meaning: str, arguments: Arguments) -> list[str]:
    """Return the arguments that a command does not take, and any word that its examples never have."""
    given = {
        arguments.period: ("{period}", "{past}", "{duration}", "{since}"),
        arguments.person: ("{person}", "{whose}"),
        arguments.component: ("{component}",),
        arguments.repo: ("{repo}",),
        arguments.conditions: ("{conditions}",),
    }
    unused = [value for value, fields in given.items() if not any(f in usage.from_question for f in fields)]
    if "{topic}" not in usage.from_question and re.search(r"\{(?:past|conditions)\}", usage.from_question):
        expected = _SMALL_WORDS.union(*map(words_of, [*usage.examples[meaning], *usage.examples[usage.name]]))
        typed = re.sub(
            r"\bpull requests?\b|\b(?:PR|PERSON|TIME|PART)\b(?:['’]s)?", " ", arguments.text
        ).split()
        unused += [word.strip("?!.,") for word in typed if not set(words_of(word)) <= expected]
    return [words for words in unused if words]


def _after_a_negation(words: Sequence[str]) -> list[str]:
    start = next((place for place, word in enumerate(words) if word in _NEGATIONS), len(words))
    return [word for word in words[start + 1 :] if word not in _SMALL_WORDS]
