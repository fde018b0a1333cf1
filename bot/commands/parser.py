"""Finds the command in a Slack message."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot import limits
from bot.commands.usage import Usages
from bot.errors import InputError
from bot.text import singular
from bot.typed_names import unformatted

QUESTION = ""  # in place of a name, for words that begin with no command

_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_COURTESY = re.compile(r"(?i)(?:(?:hi|hello|hey|please|pls|can you|could you|show me|show)\b[\s,!:]*)+(?=\S)")
_THANKS = re.compile(r"(?i)(?<=\S)[\s,]+(?:please|pls|thanks|thank you|thx)[\s.!?]*$")
_MENTION = re.compile(r"<@([A-Z0-9]+)(?:\|([^<>]*))?>")
_LEADING_MENTIONS = re.compile(r"(?:@\S+[\s,:]*)+")
_PAGE = re.compile(r"(?i)(?:(?:^|\s)page ([0-9]{1,4}))+$")


class Command(NamedTuple):
    name: str
    rest: str = ""
    page: int = 1
    mentions: Mapping[str, str] = {}  # the Slack id for each "@name" in `rest`


def parse(message: str, usages: Usages) -> Command:
    if len(message) > limits.QUESTION_CHARS:
        raise InputError("That is too long for me.", f"Keep it under {limits.QUESTION_CHARS:,} characters.")
    text = _without_courtesies(_as_typed(message))
    first, _, rest = re.sub(r"(?i)^i am ", "iam ", re.sub(r"(?i)^catch up\b", "catchup", text)).partition(" ")
    word = first.strip("*_`~:,.?!").lower()
    if not text or text == "?":
        return Command("help")
    mentioned = {_at_name(mention): mention[1] for mention in _MENTION.finditer(message)}
    mentions = {at_name: user for at_name, user in mentioned.items() if at_name in text}
    if (name := _names(usages).get(word)) is None or (word == "my" and rest):
        return Command(QUESTION, text, mentions=mentions)
    if usages[name].is_paged and (page := _PAGE.search(rest)):
        return Command(name, rest[: page.start()], max(1, int(page[1])), mentions)
    return Command(name, rest, mentions=mentions)


def as_question(message: str) -> str:
    """Return all of a message's words, to be read as a plain question."""
    return _without_courtesies(_as_typed(message))


def with_mentions_as_markup(text: str, mentions: Mapping[str, str]) -> str:
    """Write each "@name" as Slack does, so that a button's command still means that member."""
    return " ".join(
        f"<@{mentions[word]}|{word[1:]}>" if word in mentions else word for word in text.split(" ")
    )


def mentioned_groups(message: str) -> list[str]:
    """Return the ids of the user groups in a message, less those that it is addressed or copied to."""
    text = re.sub(r"(?i)^(?:\s*<[^<>]*>[\s,:]*)+|\bcc\b.*", "", message)
    return re.findall(r"<!subteam\^([A-Z0-9]+)", text)


def misspelt_command(text: str, usages: Usages) -> str | None:
    """Return a text with its first word corrected, if that is nearly a command's name."""
    first, _, rest = text.partition(" ")
    names = _names(usages)
    near = get_close_matches(first.lower(), [name for name in names if len(name) > 3], n=1, cutoff=0.75)
    return f"{names[near[0]]} {rest}".strip() if near else None


def choose(word: str, choices: list[str], what: str) -> str:
    """Return the choice that a word names, in the singular or the plural, or raise InputError."""
    for choice in choices:
        if singular(unformatted(word).lower()) == singular(choice):
            return choice
    near = get_close_matches(word.lower(), choices, n=1)
    fix = f"Did you mean “{near[0]}”?" if near and " " not in word else f"Choose from {', '.join(choices)}."
    raise InputError(f"“{word}” is not {what}." if word else f"I need {what}.", fix)


def _names(usages: Usages) -> dict[str, str]:
    return {word: usage.name for usage in usages.values() for word in (usage.name, *usage.aliases)}


def _without_courtesies(text: str) -> str:
    """Remove whoever is addressed, "please", "thanks", and any formatting around the whole command."""
    for prefix in (_LEADING_MENTIONS, _COURTESY, _LEADING_MENTIONS):
        if found := prefix.match(text):
            text = text[found.end() :]
    if re.fullmatch(r"([*_`])(?:(?!\1).)+\1", text):
        text = text[1:-1].strip()
    return _THANKS.sub("", text)


def _at_name(mention: re.Match[str]) -> str:
    """Return a mention as one word. Slack gives the member's name only in a slash command."""
    return "@" + "".join((mention[2] or mention[1]).split())


def _as_typed(message: str) -> str:
    """Undo Slack's markup: first its <…> tokens, and only then the entities."""
    text = _MARKUP.sub(_untoken, message).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    printable = "".join(letter for letter in " ".join(text.split()) if letter.isprintable())
    return printable.lstrip(":, ")


def _untoken(token: re.Match[str]) -> str:
    target, label = token[1], token[2] or ""
    if mention := _MENTION.fullmatch(token[0]):
        return f" {_at_name(mention)} "
    if target.startswith("!"):
        return " "
    if target.startswith("#"):  # the composer can turn #1234 into a channel
        return f"#{label}"
    # Slack links a file name such as setup.py as if it were a domain.
    return label if label and target == f"http://{label}" else target if "://" in target else token[0]
