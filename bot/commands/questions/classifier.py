"""Scores a sentence against each command's examples, by a logistic regression over words and pairs of words.

Fitting takes most of a second and always gives the same result, so the weights are shipped: `make weights`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from math import exp, sqrt
from random import Random
from typing import NamedTuple

from bot.commands.questions.words import words_of
from bot.commands.usage import Usages, split_examples

_SMALL_TALK = """
    thank you; thanks a lot; great, cheers; good morning; good night everybody; nice work; ok; cool;
    never mind; sorry; good bot; you are wrong; lol; see you TIME; how are you; happy birthday PERSON;
    have a nice weekend; welcome PERSON; coffee TIME; meeting TIME; is the call TIME; who wants TOPIC;
    the TOPIC is TOPIC; my TOPIC is broken; TOPIC; what is the weather TIME; what time is it;
    tell me a joke; I will be late TIME; book a room TIME; order TOPIC; how do I install TOPIC;
    how do I build PART; when is the next release; where is the TOPIC; remind me to TOPIC TIME;
    add me to the mailing list; reset my password; restart the server; send an email to PERSON;
    can you write TOPIC; we have PR TOPIC; it costs PR dollars; I am in room PR; call me on PR;
    merge PR for me; close PR; rerun CI on PR; delete the branch; deploy TOPIC; create a ticket;
    make me a committer; what is PR plus PR; morning all; hi everybody; I take that back;
    that was quick; awesome, thanks; perfect; got it; yes; no; bye; no worries; sounds good;
    well done team; we just passed PR stars; my train leaves at PR; what is PR divided by PR;
    I have PR unread mails; who is coming to the meetup; anybody up for lunch; is the office open TIME;
    brb; I love this bot; that is not what I asked; can you unsubscribe me from the list;
    who won the game TIME; what day is it; did you watch the match; I will take a break;
    follow me on TOPIC; my laptop died; congratulations on the release; is GitHub down; translate this;
    move the meeting to TIME; it is my birthday
"""
_ROUNDS = 12
_UNKNOWN_WORDS = 0.15
_STEP = 1.5
_TOO_SMALL_TO_LEARN = 0.003
_MISSPELT_CUTOFF = 0.83
_TOO_SMALL_TO_KEEP = 0.1

Weights = Mapping[str, Mapping[str, float]]
"""For each word or pair of words, what it adds to each meaning. Every word of the examples is a key."""


class Classifier(NamedTuple):
    usages: Usages
    weights: Weights

    @property
    def vocabulary(self) -> Collection[str]:
        return self.weights.keys()  # Its pairs equal no word.

    def likeliest(self, text: str) -> list[tuple[float, str]]:
        """Return each meaning that a sentence may have, with its probability, likeliest first."""
        words = [self._known(word) for word in words_of(text)]
        meanings = _meanings(self.usages, about_a_pr="PR" in words)
        shares = _probabilities(self.weights, _features(words), meanings)
        return sorted(((share, meaning) for meaning, share in shares.items()), reverse=True)

    def _known(self, word: str) -> str:
        if word in self.vocabulary:
            return word
        words = [one for one in self.vocabulary if " " not in one] if len(word) > 3 else []
        return next(iter(get_close_matches(word, words, n=1, cutoff=_MISSPELT_CUTOFF)), "TOPIC")


def fitted(usages: Usages) -> Weights:
    examples = {meaning: texts for usage in usages.values() for meaning, texts in usage.examples.items()}
    examples[""] = split_examples(_SMALL_TALK)
    cases = [(meaning, words_of(text)) for meaning in sorted(examples) for text in examples[meaning]]
    possible = {has_a_pr: _meanings(usages, about_a_pr=has_a_pr) for has_a_pr in (False, True)}
    weights: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    order = Random(0)
    for _ in range(_ROUNDS):
        order.shuffle(cases)
        for right, words in cases:
            features = _features(_with_unknown_words(words, order))
            for meaning, share in _probabilities(weights, features, possible["PR" in words]).items():
                error = (meaning == right) - share
                for name, value in features.items() if abs(error) > _TOO_SMALL_TO_LEARN else ():
                    weights[name][meaning] += _STEP * error * value
    return {
        name: {meaning: round(w, 2) for meaning, w in weights[name].items() if abs(w) >= _TOO_SMALL_TO_KEEP}
        for name in sorted({*weights, *(word for _, words in cases for word in words)})
    }


def _meanings(usages: Usages, *, about_a_pr: bool) -> list[str]:
    fitting = (usage for usage in usages.values() if usage.is_about_a_pr == about_a_pr)
    return ["", *sorted(meaning for usage in fitting for meaning in usage.examples)]


def _features(words: Sequence[str]) -> dict[str, float]:
    words = [word for word, before in zip(words, ["", *words], strict=False) if word != before]
    pairs = [" ".join(pair) for pair in pairwise(["^", *words, "$"])]
    features = dict.fromkeys(words, 1.0) | dict.fromkeys(pairs, 0.6)
    length = sqrt(sum(value * value for value in features.values()))
    return {name: value / length for name, value in features.items()}


def _probabilities(
    weights: Weights, features: Mapping[str, float], meanings: Collection[str]
) -> dict[str, float]:
    scores = dict.fromkeys(meanings, 0.0)
    for name, value in features.items():
        for meaning, weight in weights.get(name, {}).items():
            if meaning in scores:
                scores[meaning] += weight * value
    total = sum(map(exp, scores.values()))
    return {meaning: exp(score) / total for meaning, score in scores.items()}


def _with_unknown_words(words: Sequence[str], random: Random) -> list[str]:
    """Slip in words that no example has, as real questions do, so that these alone mean nothing."""
    return [
        one for word in [*words, ""] for one in ("TOPIC" * (random.random() < _UNKNOWN_WORDS), word) if one
    ]
