"""Scores a sentence against each command's examples, by a logistic regression over words and pairs of words.

It is fitted to `examples.py` on first use, which takes under a second and always gives the same result.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from math import exp, sqrt
from random import Random

from bot.commands.questions.examples import EXAMPLES, NEEDS_A_PR
from bot.commands.questions.words import words_of

_ROUNDS = 12
_UNKNOWN_WORDS = 0.15
_STEP = 1.5
_TOO_SMALL_TO_LEARN = 0.003
_MISSPELT_CUTOFF = 0.83


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(
        word for examples in EXAMPLES.values() for example in examples for word in words_of(example)
    )


def likeliest(text: str) -> list[tuple[float, str]]:
    """Return each meaning that a sentence may have, with its probability, likeliest first."""
    words = [_known(word) for word in words_of(text)]
    shares = _probabilities(_weights(), _features(words), _possible(words))
    return sorted(((share, meaning) for meaning, share in shares.items()), reverse=True)


def _known(word: str) -> str:
    if word in vocabulary():
        return word
    near = get_close_matches(word, vocabulary(), n=1, cutoff=_MISSPELT_CUTOFF) if len(word) > 3 else []
    return near[0] if near else "TOPIC"


def _possible(words: Sequence[str]) -> list[str]:
    return [meaning for meaning in EXAMPLES if not meaning or (meaning in NEEDS_A_PR) == ("PR" in words)]


def _features(words: Sequence[str]) -> dict[str, float]:
    words = [word for word, before in zip(words, ["", *words], strict=False) if word != before]
    pairs = [" ".join(pair) for pair in pairwise(["^", *words, "$"])]
    features = dict.fromkeys(words, 1.0) | dict.fromkeys(pairs, 0.6)
    length = sqrt(sum(value * value for value in features.values()))
    return {name: value / length for name, value in features.items()}


def _probabilities(
    weights: Mapping[str, Mapping[str, float]], features: Mapping[str, float], meanings: Collection[str]
) -> dict[str, float]:
    scores = dict.fromkeys(meanings, 0.0)
    for name, value in features.items():
        for meaning, weight in weights.get(name, {}).items():
            if meaning in scores:
                scores[meaning] += weight * value
    total = sum(map(exp, scores.values()))
    return {meaning: exp(score) / total for meaning, score in scores.items()}


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    return _fitted((meaning, example) for meaning, examples in EXAMPLES.items() for example in examples)


def _fitted(examples: Iterable[tuple[str, str]]) -> Mapping[str, Mapping[str, float]]:
    cases = [(meaning, words_of(text)) for meaning, text in examples]
    weights: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    order = Random(0)
    for _ in range(_ROUNDS):
        order.shuffle(cases)
        for right, words in cases:
            features = _features(_with_unknown_words(words, order))
            for meaning, share in _probabilities(weights, features, _possible(words)).items():
                error = (meaning == right) - share
                for name, value in features.items() if abs(error) > _TOO_SMALL_TO_LEARN else ():
                    weights[name][meaning] += _STEP * error * value
    return weights


def _with_unknown_words(words: Sequence[str], random: Random) -> list[str]:
    """Slip in words that no example has, as real questions do, so that these alone mean nothing."""
    return [
        one for word in [*words, ""] for one in ("TOPIC" * (random.random() < _UNKNOWN_WORDS), word) if one
    ]
