"""Decides whether a message is a command as it stands, or a question that only begins like one."""

from collections.abc import Collection
from datetime import datetime

from bot.commands.parser import Command
from bot.commands.questions.arguments import split_period
from bot.commands.questions.words import words_of
from bot.commands.references import parse_references
from bot.commands.usage import Rest, Usage

PRONOUNS = frozenset(words_of("me you it somebody"))


def reads_as_a_sentence(
    usage: Usage, text: str, repos: Collection[str], vocabulary: Collection[str], now: datetime
) -> bool:
    """Return whether the words after a command's name are not its arguments, as in "follow up on 12?"."""
    if not (text and (usage.is_a_sentence or usage.changes_something)):
        return False
    words, references = words_of(text.lower()), parse_references(text, repos, only_first=True)
    others = split_period(references.rest, now)[0].split()
    rest = Rest(text, words, bool(references.found), others, len(words) == 1 and words[0] in vocabulary)
    if usage.is_a_sentence:
        return usage.is_a_sentence(rest)
    return is_no_order(rest, most_words=1) if usage.is_about_a_pr else bool(PRONOUNS.intersection(words))


def is_no_order(rest: Rest, *, most_words: int) -> bool:
    """Return whether a command that changes a pull request names none, or has too many other words."""
    lacks_a_pr = bool(rest.words) and not rest.names_a_pr
    return rest.text.lower().startswith("up ") or len(rest.others) > most_words or lacks_a_pr


def names_a_pr(text: str, now: datetime) -> bool:
    """Return whether a text has a reference, and not only a number in a period such as "2 weeks"."""
    return bool(parse_references(split_period(text, now)[0]).found)


def may_be_a_question(refused: Command, now: datetime) -> bool:
    """Return whether a refused command has more words than a wrong argument would, as in "changes on 12"."""
    other_words = split_period(refused.rest, now)[0].replace("time\0", "").split()
    return not refused.changes_something and len(other_words) > 1
