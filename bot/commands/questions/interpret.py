"""Tells a plain question from a command, and turns it into one, or into the few that it may mean."""

import re
from collections.abc import Callable, Collection
from datetime import datetime
from typing import NamedTuple

from bot.commands.questions.arguments import Arguments, arguments_in, is_only_ahead, split_period
from bot.commands.questions.classifier import Classifier
from bot.commands.questions.words import words_of
from bot.commands.references import Reference, parse_references
from bot.commands.selection import KnownNames
from bot.commands.usage import Usage, Usages, WordsAfterName

_SURE = 0.3
_SURE_OF_A_CHANGE = 0.55
_WORTH_OFFERING = 0.08
_MAX_OFFERED = 3
_ASKS = re.compile(
    r"(?:who|what|which|why|when|how|whose|is|are|was|has|have|did|does|am|(?:can|should) i)\b"
)
_POLITE = re.compile(r"\b(?:(?:can|could|would|will) (?:you|u)|please|pls)\b")
_IT = re.compile(r"\b(?:(?:this|that|the) (?:one|pr|pull request)|it|this|that|here)\b")
_NO_TOPIC = "what we it at of or and open prs anything somebody any all by from yet still can you repository"
PRONOUNS = frozenset(words_of("me you it somebody"))


class Interpretation(NamedTuple):
    command: str | None  # as it would be typed; None if no meaning is clear
    others: list[str]  # that it may also mean


def interpret(
    classifier: Classifier,
    sentence: str,
    known: KnownNames,
    now: datetime,
    in_thread_of: Reference | None = None,
) -> Interpretation:
    """`in_thread_of` is the pull request that "it" means, if the sentence names none."""
    usages, arguments = classifier.usages, arguments_in(sentence, known, classifier.vocabulary, now)
    ranked = classifier.likeliest(arguments.text)
    if in_thread_of and not arguments.references:
        about_it = classifier.likeliest(_about_the_pr(arguments.text))
        if about_it[0][1] and (about_it[0][0] >= ranked[0][0] or _IT.search(arguments.text)):
            ranked, arguments = about_it, arguments._replace(references=[in_thread_of])
    if any(map(known.has, arguments.references)):  # Then it is no other number.
        ranked = _only(ranked, bool)
    if is_only_ahead(arguments.period, now):  # Then it asks for no look back.
        ranked = _only(
            ranked, lambda meaning: not meaning or "{past}" not in usages[_name(meaning)].from_question
        )
    shares: dict[str, float] = {}
    for share, meaning in ranked:  # The kinds of queue, and of turn, count together.
        shares[_name(meaning)] = shares.get(_name(meaning), 0) + share
    commands = {_name(meaning): _command(usages, meaning, arguments) for _, meaning in reversed(ranked)}
    order = sorted(shares, key=shares.__getitem__, reverse=True)
    best = order[0]
    is_sure = shares[best] >= _SURE and best == _name(ranked[0][1])
    if best and usages[best].changes_something:
        is_sure = shares[best] >= _SURE_OF_A_CHANGE and _reads_as_an_order(arguments.text, sentence)
    if best and not is_sure and arguments.references:
        best, is_sure = "status", True  # A card does no harm, and has the other commands as buttons.
    offered = [commands[name] for name in order if commands[name] and shares[name] >= _WORTH_OFFERING]
    command = commands[best] if is_sure and commands[best] else None
    is_small_talk = is_sure and not best
    return Interpretation(
        command, [] if is_small_talk else [one for one in offered if one != command][:_MAX_OFFERED]
    )


def _only(ranked: list[tuple[float, str]], is_possible: Callable[[str], bool]) -> list[tuple[float, str]]:
    """Share the likelihood out among the meanings that are possible."""
    total = sum(share for share, meaning in ranked if is_possible(meaning))
    return [(share / total, meaning) for share, meaning in ranked if is_possible(meaning)]


def _reads_as_an_order(text: str, sentence: str) -> bool:
    is_a_question = bool(_ASKS.match(text)) or sentence.rstrip().endswith("?")
    return not is_a_question or bool(_POLITE.search(text))


def _about_the_pr(text: str) -> str:
    return _IT.sub("PR", text, count=1) if _IT.search(text) else f"{text} PR"


def _name(meaning: str) -> str:
    return meaning.partition(" ")[0]


def _command(usages: Usages, meaning: str, arguments: Arguments) -> str:
    """Write a meaning out as a command. It is empty for small talk, or if it lacks what the command needs."""
    name, _, kind = meaning.partition(" ")
    if not name:
        return ""
    usage, (_, references, period, person, component, repo) = usages[name], arguments
    typed = [str(one).removeprefix("#") for one in references]
    words = usage.from_question.format(
        pr=" ".join(typed[:1]),
        prs=" ".join(typed),
        period=period,
        past=period,
        duration=_without_preposition(period),
        since=period and f"since {_without_preposition(period)}",
        person=person,
        component=component,
        repo=repo,
        kind=kind,
        person_or_kind=person if person and kind in ("", "reviewers") else kind,
        topic=_topic(usage, arguments) if "{topic}" in usage.from_question else "",
    ).split()
    return " ".join([name, *words]) if words or usage.arguments.startswith("[") else ""


def _without_preposition(period: str) -> str:
    return re.sub(r"^(?:for|in|on|over|during|from|since) (?!.* (?:to|until) )", "", period)


def _topic(usage: Usage, arguments: Arguments) -> str:
    """Return a sentence's words, less those with which people ask for the command."""
    asking = set(words_of(" ; ".join([_NO_TOPIC, *usage.examples[usage.name]])))
    text = re.sub(r"\bpull requests?\b|\b(?:PR|PERSON|TIME|PART)\b", " ", arguments.text)
    words = (word.strip("?!.,:;*`\"“”'") for word in text.split())
    return " ".join(word for word in words if not set(words_of(word)) <= asking)


def reads_as_a_sentence(
    usage: Usage, text: str, repos: Collection[str], vocabulary: Collection[str], now: datetime
) -> bool:
    """Return whether the words after a command's name are not its arguments, as in "follow up on 12?"."""
    if not (text and (usage.is_a_sentence or usage.changes_something)):
        return False
    words, references = words_of(text.lower()), parse_references(text, repos, only_first=True)
    others = split_period(references.rest, now)[0].split()
    rest = WordsAfterName(
        text, words, bool(references.found), others, len(words) == 1 and words[0] in vocabulary
    )
    if usage.is_a_sentence:
        return usage.is_a_sentence(rest)
    if usage.is_about_a_pr:
        return has_unlikely_arguments(rest, most_words=1)
    return bool(PRONOUNS.intersection(words))


def has_unlikely_arguments(rest: WordsAfterName, *, most_words: int) -> bool:
    """Return whether a command that changes a pull request names none, or has too many other words."""
    lacks_a_pr = bool(rest.words) and not rest.names_a_pr
    return rest.text.lower().startswith("up ") or len(rest.others) > most_words or lacks_a_pr


def names_a_pr(text: str, now: datetime) -> bool:
    """Return whether a text has a reference, and not only a number in a period such as "2 weeks"."""
    return bool(parse_references(split_period(text, now)[0]).found)


def may_be_a_question(refused: Usage, text: str, now: datetime) -> bool:
    """Return whether a refused command has more words than a wrong argument would, as in "changes on 12"."""
    other_words = split_period(text, now)[0].replace("time\0", "").split()
    return not refused.changes_something and len(other_words) > 1
