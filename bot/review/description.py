"""Picks the sentence of a description that says what the pull request does."""

import re

from bot.review.prose import paragraphs, split_sentences
from bot.review.titles import same_subject
from bot.text import shortened

_MAX_CHARS = 160
_MIN_WORDS = 4
_SEARCHED = 8  # sentences; what comes later is detail

_ABOUT_CHANGES = re.compile(r"what changes|what (?:does|is) this|purpose|summary|proposed", re.I)
_IGNORED_HEADING = re.compile(
    r"test|verif|check ?list|essentials|user.facing|which issue|documentation|tooling|for code changes|affect"
    r"|licen[cs]e|^(?:jira|commits|comments)$|environment|screenshot",
    re.I,
)
_SMALL_TALK = re.compile(
    r"(?:hi|hello|hey|thanks?|cc|fyi|see|note|nb|todo|jira|ref|related|signed|sorry|please|wip|draft"
    r"|(?:the )?same as|as (?:per |in )?(?:the )?title|merge after|depends on|based on|follow[- ]?up "
    r"(?:to|of|on)"
    r"|this (?:pr |patch )?(?:is based|builds|depends|is (?:built )?on top|is (?:still )?a (?:draft|wip)))\b"
    r"|i(?:'m| am| guess| think| don't| wasn't| haven't)\b|this (?:\w{2,5} )?is (?:not|my|in response)\b"
    r"|not (?:yet )?ready|continuation of|(?:created|generated) (?:on|by|with)\b|[@…]|\.\.\.",
    re.I,
)
_LIMITATION = re.compile(
    r"(?:this|it|we)(?: pr| patch)? (?:\w{2,9} )?(?:does|do|is|wo|can?)(?:n't| ?not)\b"
    r"|\w{3,12} will be \w{3,12}ed\b",  # "Tests will be added later"
    re.I,
)
# Its subject or object is in another sentence, or in the code that follows.
_INCOMPLETE = re.compile(
    r"^(?:it(?! adds| makes| allows)|they|that|these|those)\b"
    r"|^(?:this (?:pr )?)?\w{3,12} (?:it|that|them) (?:and|from|to|in|as|so)\b"
    r"|\b(?:the following|as follows|like (?:this|so))\b[^:]*:?$|\b(?:below|for example)\W*$",
    re.I,
)
_SUBJECT = re.compile(
    r"(?:(?:this|the) (?:pr|pull request|patch|commit|change)|this) (?!(?:is|was|has|does|class)\b)"
    r"(?=[a-z]{2,20}s )",
    re.I,
)
_DESCRIBES_CHANGE = re.compile(
    r"(?:in )?this (?:pr|pull request|patch|commit|change)\b|(?:this |it |i |i've |we )?"
    r"(?:add|allow|avoid|bump|chang|convert|creat|deprecat|drop|enabl|ensur|expos|extend|fix|implement|improv"
    r"|introduc|mak|migrat|mov|refactor|remov|renam|replac|support|switch|updat|upgrad|us)"
    r"(?:e|s|es|ed|ing)?\b",
    re.I,
)
_DESCRIBES_ADDITION = re.compile(rf"also,? (?:{_DESCRIBES_CHANGE.pattern})", re.I)
_REFERENCE = re.compile(r"(?:\b[\w.-]{1,60}/[\w.-]{1,100})?#[0-9]+|\b[A-Z]{2,20}-[0-9]+|\(link\)")
_AROUND_REFERENCE = re.compile(r"\b(?:this|pr|is|to|the|and|issue|closes|resolves?)\b", re.I)
_PERSONAL_REMARK = re.compile(r"(?:i|however|but|also|so|otherwise|\w{3,12}fully|(?:un)?fortunately)\b", re.I)
_STEM = re.compile(r"(?<![a-z])([a-z]{4,5})[a-z]*")


def describe(description: str, title: str, repo: str) -> str:
    """Return the first sentence that describes a change, else one on the title's topic, else the first."""
    parts = [
        (heading, text)
        for heading, text in paragraphs(description, repo)
        if not _IGNORED_HEADING.search(heading)
    ]
    # A template that asks what has changed gets the best answer.
    answers = _useful([text for heading, text in parts if _ABOUT_CHANGES.search(heading)], title)
    useful = answers or _useful([text for _, text in parts], title)
    topic = _stems(title)
    plain = [sentence for sentence in useful if not _PERSONAL_REMARK.match(sentence)]
    line = (
        next(filter(_DESCRIBES_CHANGE.match, useful), "")
        or next((sentence for sentence in plain if answers or topic & _stems(sentence)), "")
        or next((sentence for sentence in plain if not sentence.endswith(":")), "")
        or next(filter(_DESCRIBES_ADDITION.match, useful), "")
    )
    if subject := _SUBJECT.match(line):
        line = line[subject.end() :]
        line = line[0].upper() + line[1:]
    return shortened(line, _MAX_CHARS).rstrip(":")


def _useful(texts: list[str], title: str) -> list[str]:
    said = [sentence for text in texts[:_SEARCHED] for sentence in split_sentences(text)]
    return [sentence for sentence in said[:_SEARCHED] if _informs(sentence, title)]


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.lower())) - {"this", "that", "with", "from", "when"}


def _informs(sentence: str, title: str) -> bool:
    if _SMALL_TALK.match(sentence) or sentence.endswith("?") or same_subject(title, sentence):
        return False
    if _LIMITATION.match(sentence) or _INCOMPLETE.search(sentence):
        return False
    if (
        len(stems := _stems(sentence)) > _MIN_WORDS and len(stems - _stems(title)) <= 1
    ):  # It repeats the title.
        return False
    # "This PR makes these changes:" says nothing without its list.
    fewest = 2 * _MIN_WORDS if sentence.endswith(":") else _MIN_WORDS
    rest, references = _REFERENCE.subn("", sentence)
    if references:
        rest = _AROUND_REFERENCE.sub("", rest)
    return sum(len(word) > 1 for word in rest.split()) >= fewest
