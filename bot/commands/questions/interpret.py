"""Tells a plain question from a command, and turns it into one, or into the few that it may mean."""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.commands.qualifiers import QUALIFIER
from bot.commands.questions.arguments import Arguments, arguments_in, is_only_ahead, split_period
from bot.commands.questions.classifier import Classifier
from bot.commands.questions.unused import distinctive_words, unused_negation, unused_words
from bot.commands.questions.words import words_of
from bot.commands.references import Reference, for_each_pr, parse_references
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
_NAMES_A_TOPIC = re.compile(
    r"\b(?:prs?|requests?) (?:about|mentioning|related to|(?:that|which) mentions?) (?!PERSON)"
)
_APPROVED = re.compile(r"\bapproved\b")  # By itself it asks for `queue committer`.
_NO_TOPIC = "what we it at of or and open prs anything somebody any all by from yet still can you repository"
PRONOUNS = frozenset(words_of("me you it somebody"))


class Interpretation(NamedTuple):
    command: str | None  # as it would be typed; None if no meaning is clear
    others: list[str]  # that it may also mean
    unused: Sequence[str] = ()  # words that were not understood, or that the command has no use for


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
    ranked = _possible(ranked, usages, arguments, known, now)
    shares: dict[str, float] = {}
    for share, meaning in ranked:  # The kinds of queue, and of turn, count together.
        shares[_name(meaning)] = shares.get(_name(meaning), 0) + share
    meanings = {_name(meaning): meaning for _, meaning in reversed(ranked)}
    order = sorted(shares, key=shares.__getitem__, reverse=True)
    best, is_an_order = order[0], reads_as_an_order(arguments.text, sentence)
    is_sure = shares[best] >= _SURE and best == _name(ranked[0][1])
    if best and usages[best].changes_something:
        is_sure = shares[best] >= _SURE_OF_A_CHANGE and is_an_order
    if best and not is_sure and arguments.references:
        best, is_sure = "status", True  # A card does no harm, and has the other commands as buttons.
    elif _only_narrows(best, is_sure, arguments, usages):
        wants_merged = "merged" in arguments.conditions.replace("unmerged", "")
        best, is_sure = "changes" if wants_merged else "queue", True
        meanings[best] = best
    if (
        best in ("mine", "stale", "queue")
        and meanings[best] != "queue committer"
        and _APPROVED.search(arguments.text)
    ):
        conditions = f"{arguments.conditions} review:approved".strip()
        arguments = arguments._replace(text=_APPROVED.sub("", arguments.text), conditions=conditions)
    commands = {name: _command(usages, meaning, arguments) for name, meaning in meanings.items()}
    offered = [
        commands[name]
        for name in order
        if commands[name]
        and shares[name] >= _WORTH_OFFERING
        and (is_an_order or not usages[name].changes_something)
    ]
    if not (is_sure and commands[best]):
        return Interpretation(None, [] if is_sure and not best else offered[:_MAX_OFFERED])
    usage, others = usages[best], [one for one in offered if one != commands[best]][:_MAX_OFFERED]
    if usage.is_about_a_pr:
        return Interpretation(commands[best], others)
    lost = unused_negation(usage.examples[meanings[best]], arguments.text) if _is_a_list(usage) else None
    if lost and not _NAMES_A_TOPIC.search(arguments.text):
        return Interpretation(None, [], [_as_typed(lost, arguments)])
    return Interpretation(commands[best], others, unused_words(usage, meanings[best], arguments))


def _possible(
    ranked: list[tuple[float, str]], usages: Usages, arguments: Arguments, known: KnownNames, now: datetime
) -> list[tuple[float, str]]:
    """Rule out the meanings that the arguments do not fit."""

    def takes(meaning: str, field: str) -> bool:
        return bool(meaning) and field in usages[_name(meaning)].from_question

    if any(map(known.has, arguments.references)):  # Then it is no other number.
        ranked = _only(ranked, bool)
    if arguments.names_tags and not arguments.references:
        return _only(ranked, lambda meaning: meaning == "changes")
    if is_only_ahead(arguments.period, now):
        ranked = _only(ranked, lambda meaning: not takes(meaning, "{past}"))
    elif arguments.period.startswith(("since ", "yesterday", "last ")):
        ranked = _only(ranked, lambda meaning: not takes(meaning, "{period}"))
    if _NAMES_A_TOPIC.search(arguments.text) and not arguments.references:
        return _only(ranked, lambda meaning: meaning == "find")
    # A narrower list needs a word that asks for it, and is never what a bare "PRs" is most like.
    distinctive = distinctive_words(arguments.text)
    asked_for = {
        kind
        for kind, texts in usages["queue"].examples.items()
        if distinctive & distinctive_words(" ; ".join(texts))
    }
    ranked = [
        (share, "queue" if _name(one) == "queue" and one not in asked_for else one) for share, one in ranked
    ]
    if not distinctive:
        ranked = [(share, "queue" if meaning == "stale" else meaning) for share, meaning in ranked]
    if " " in arguments.person:
        ranked = _only(ranked, lambda meaning: meaning != "mine")
    return ranked


def _only_narrows(best: str, is_sure: bool, arguments: Arguments, usages: Usages) -> bool:
    """Return whether a question has conditions, and its other words choose no list: "PRs not by ana"."""
    if not arguments.conditions or arguments.references:
        return False
    if not (best and is_sure and _is_a_list(usages[best])):
        return True
    has_a_topic = _NAMES_A_TOPIC.search(arguments.text) or _topic(usages["find"], arguments)
    is_someones = arguments.person or "i" in words_of(
        re.sub(r"\b(?:show|give|tell|find|get) me\b", "", arguments.text)
    )
    return (best == "mine" and not is_someones) or (best == "find" and not has_a_topic)


def _is_a_list(usage: Usage) -> bool:
    return "{conditions}" in usage.from_question


def _as_typed(text: str, arguments: Arguments) -> str:
    """Put the arguments back in place of their placeholders."""
    values = {"TIME": arguments.period, "PERSON": arguments.person, "PART": arguments.component}
    return re.sub("TIME|PERSON|PART", lambda mark: values[mark[0]], text)


def _only(ranked: list[tuple[float, str]], is_possible: Callable[[str], bool]) -> list[tuple[float, str]]:
    """Share the likelihood out among the meanings that are possible."""
    total = sum(share for share, meaning in ranked if is_possible(meaning))
    return [(share / total, meaning) for share, meaning in ranked if is_possible(meaning)]


def reads_as_an_order(text: str, sentence: str) -> bool:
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
    usage = usages[name]
    _, references, period, person, component, repo, conditions, names_authors, _ = arguments
    whose = " ".join(f"author:{one}" if names_authors else one for one in person.split())
    if name == "mine" and names_authors:  # It also lists what they have to review.
        conditions = f"{whose} {conditions}"
    typed = [str(one).removeprefix("#") for one in references]
    words = usage.from_question.format(
        prs=" ".join(typed),
        period=period,
        past=period,
        duration=_without_preposition(period),
        since=period and f"since {_without_preposition(period)}",
        person=person,
        whose=whose,
        conditions=conditions,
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
    named = _NAMES_A_TOPIC.search(arguments.text)
    asking = set(words_of(" ; ".join([_NO_TOPIC, *([] if named else usage.examples[usage.name])])))
    text = arguments.text[named.end() if named else 0 :]
    text = re.sub(r"\bpull requests?\b|\b(?:PR|PERSON|TIME|PART)\b", " ", text)
    words = (word.strip("?!.,:;*`\"“”'") for word in text.split())
    return " ".join(word for word in words if not set(words_of(word)) <= asking)


def reads_as_a_sentence(
    usage: Usage, text: str, repos: Collection[str], vocabulary: Collection[str], now: datetime
) -> bool:
    """Return whether the words after a command's name are not its arguments, as in "follow up on 12?"."""
    if not (text and (usage.is_a_sentence or usage.changes_something)):
        return False
    text = for_each_pr(text)[0] if usage.is_about_a_pr and usage.changes_something else text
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
    return bool(parse_references(split_period(QUALIFIER.sub("", text), now)[0]).found)


def may_be_a_question(refused: Usage, text: str, now: datetime) -> bool:
    """Return whether a refused command has more words than a wrong argument would, as in "changes on 12"."""
    other_words = split_period(text, now)[0].replace("time\0", "").split()
    has_arguments = text.lower().startswith(("since ", "between ")) or QUALIFIER.search(text)
    return not refused.changes_something and not has_arguments and len(other_words) > 1
