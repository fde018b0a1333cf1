"""Decides whether a message is a command as it stands, or a question that only begins like one."""

from collections.abc import Collection
from datetime import datetime

from bot.commands.parser import ABOUT_ONE_PR, CHANGE_SOMETHING, Command
from bot.commands.questions.arguments import split_period
from bot.commands.questions.classifier import vocabulary
from bot.commands.questions.words import words_of
from bot.commands.references import parse_references

_PRONOUNS = frozenset(words_of("me you it somebody"))


def reads_as_a_sentence(command: Command, repos: Collection[str], now: datetime) -> bool:
    """Return whether the words after a command's name are not its arguments, as in "follow up on 12?"."""
    name, rest = command.name, command.rest
    words, references = words_of(rest.lower()), parse_references(rest, repos, only_first=True)
    if name == "iam":
        return len(rest.split()) > 1 or (
            rest.lower() != "nobody" and len(words) == 1 and words[0] in vocabulary()
        )
    if name in ABOUT_ONE_PR and name in CHANGE_SOMETHING:
        extra = split_period(references.rest, now)[0].split()
        if name == "turn" and len(words) == 1:  # as in "turn author", which only lacks its number
            return False
        return (
            rest.lower().startswith("up ")
            or len(extra) > (3 if name == "turn" else 1)
            or bool(words and not references.found)
        )
    if name in CHANGE_SOMETHING:
        return name != "settings" and bool(_PRONOUNS.intersection(words))
    if name == "status":
        return bool(words) and not references.found
    if name == "find":
        return bool(_PRONOUNS.intersection(words[:1])) or words[:1] in (["prs"], ["pr"])
    return name == "help" and len(words) > 1


def names_a_pr(text: str, now: datetime) -> bool:
    """Return whether a text has a reference, and not only a number in a period such as "2 weeks"."""
    return bool(parse_references(split_period(text, now)[0]).found)


def may_be_a_question(refused: Command, now: datetime) -> bool:
    """Return whether a refused command has more words than a wrong argument would, as in "changes on 12"."""
    other_words = split_period(refused.rest, now)[0].replace("time\0", "").split()
    return not refused.changes_something and len(other_words) > 1
