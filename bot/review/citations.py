"""Checks each sentence that a language model wrote against the comments that it cites."""

import json
import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.review.prompt import MAX_CITED, MAX_SENTENCE_CHARS, MAX_SENTENCES, Prompt, PromptComment
from bot.review.search_text import matcher

# A word, or a path, a number or a link, whole.
_TOKEN = re.compile(r"@?\w(?:[\w./:%=&?#@+-]*[\w+])?")
_CODE = re.compile(r"`([^`]+)`")
_SAID = (
    "ask|say|said|want|agree|disagree|object|suggest|propos|request|not|repl|answer|argu|think|thought|"
    "prefer|question|point|rais|promis|explain|confirm|recommend|reject|oppos|wrote|insist|doubt|mention"
)
_IN_A_PERSONS_PLACE = re.compile(
    rf"([\w-]+)(?= (?:(?:{_SAID})(?:e?[sd]|ies|ied)|said|thought|wrote)\b|['’]s\b)"
    rf"|(?:\b(?:{_SAID})(?:e?d|ied) by|according to) ([\w-]+)"
)
_STATUS = re.compile(
    r"(?i)\bapprov|\blgtm\b|\b(?:ready|good|safe) to (?:be )?(?:merge|land|go)|\bwait(?:s|ing) (?:on|for)\b"
    r"|\b(?:it|pr|request|patch) (?:is|was|has been|can be) (?:now )?(?:merged|closed|ready)\b|['’]s turn\b"
)
# Words that a summary of any review may use. They name nothing, and are no evidence.
_ORDINARY = """
    a about after again all already also although an and another any are as at be because been before both but
    by can could did do does each either even first for from further had has have he however if in initially
    instead into is it its later may meanwhile more most much neither no nobody none not now of on once one
    only or other others overall several she should since so some somebody someone still such than that the
    their then there these they this those though three to two until was were what when whether which while
    who why will with without would yet i we you pr pull request author authors reviewer reviewers maintainer
    maintainers contributor review comment comments thread threads conversation discussion debate change
    changes open settled remains concern concerns question questions feedback everyone people main
"""
_ORDINARY_WORDS = frozenset(_ORDINARY.split())


class Problem(StrEnum):
    MALFORMED = "is malformed, too long or a repeat"
    NO_CITATION = "cites nothing"
    FALSE_CITATION = "cites a comment that it was not given"
    UNSUPPORTED_NAME = "names something that its comments do not hold"
    UNRELATED = "shares no word with its comments"
    STATUS = "tells the state, the turn or an approval"


class CitedSentence(NamedTuple):
    text: str
    urls: tuple[str, ...]


class CheckedReply(NamedTuple):
    sentences: list[CitedSentence]
    dropped: list[tuple[Problem, str]]


def check_reply(reply: str, prompt: Prompt) -> CheckedReply | None:
    """Return the sentences that may be shown, and the others. None if it is not the JSON asked for."""
    try:
        parsed = json.loads(reply)
    except (ValueError, RecursionError):
        return None
    if not (isinstance(parsed, dict) and isinstance(parsed.get("sentences"), list)):
        return None
    checked = CheckedReply([], [])
    for entry in parsed["sentences"]:
        match entry:
            case {"text": str(text), "cites": list(cites)} if all(type(number) is int for number in cites):
                text, cites = " ".join(text.split()), list(dict.fromkeys(cites))
                is_extra = checked.sentences[MAX_SENTENCES - 1 :] or text in dict(checked.sentences)
                problem = Problem.MALFORMED if is_extra else _problem(text, cites, prompt)
            case _:
                text, cites, problem = json.dumps(entry), [], Problem.MALFORMED
        if problem:
            checked.dropped.append((problem, text))
        else:
            urls = dict.fromkeys(prompt.comments[number - 1].url for number in cites)
            checked.sentences.append(CitedSentence(text, tuple(urls)))
    return checked


def _problem(text: str, cites: Collection[int], prompt: Prompt) -> Problem | None:
    is_whole = 0 < len(text) < MAX_SENTENCE_CHARS - 1  # A server cuts a longer one at the limit.
    if not (is_whole and text.isprintable() and len(cites) <= MAX_CITED):
        return Problem.MALFORMED
    if not cites:
        return Problem.NO_CITATION
    if not all(1 <= number <= len(prompt.comments) for number in cites):
        return Problem.FALSE_CITATION
    cited = [prompt.comments[number - 1] for number in cites]
    evidence = "\n".join(map(str, cited))
    if not all(_holds(evidence, name) for name in _names(text, evidence, prompt)):
        return Problem.UNSUPPORTED_NAME
    if not any(_shares_a_word(text, comment) for comment in cited):
        return Problem.UNRELATED
    return Problem.STATUS if _STATUS.search(text) else None


def _names(text: str, evidence: str, prompt: Prompt) -> Iterator[str]:
    """Yield whatever in a sentence may be a person, a file, a number, a link or code."""
    logins = {comment.by.lower() for comment in prompt.comments}
    people = {before or after for before, after in _IN_A_PERSONS_PLACE.findall(text)}
    yield from _CODE.findall(text)
    for index, token in enumerate(_TOKEN.findall(text)):
        is_a_word = token.replace("-", "").isalpha()
        if token.lower() in logins or not is_a_word:
            yield token.removeprefix("@")
        elif token.lower() in _ORDINARY_WORDS:
            continue
        elif index == 0 and token not in people:
            # "Vendoring" may stand for "vendor", but "Mallory" stands for nothing.
            yield from () if matcher([token.lower()]).search(evidence) else [token]
        elif token in people or not token.islower():
            yield token


def _holds(evidence: str, name: str) -> bool:
    """Return whether a name stands whole in a text: "3" is not in "3.11", nor "io.py" in "audio.py"."""
    return bool(re.search(rf"(?i)(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", evidence))


def _shares_a_word(text: str, comment: PromptComment) -> bool:
    words = [word for word in re.findall(r"[^\W_]{3,}", text.lower()) if word not in _ORDINARY_WORDS]
    return bool(words and matcher(words).search(comment.text))
