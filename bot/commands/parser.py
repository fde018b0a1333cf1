"""Lists the Slack commands, and finds one in a message."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot import limits
from bot.errors import InputError
from bot.typed_names import unformatted


class Usage(NamedTuple):
    name: str
    arguments: str
    purpose: str
    aliases: tuple[str, ...] = ()


COMMANDS = (
    Usage(
        "status", "1234 [since monday]", "where a PR stands; also a URL, a JIRA key, or several", ("state",)
    ),
    Usage("threads", "1234", "its open review threads, by file", ("thread",)),
    Usage("reviewers", "1234", "three people who could review it, and why"),
    Usage("catchup", "[period]", "what you missed: by default, since your last catch-up", ("catch-up",)),
    Usage("mine", "[login]", "your PRs, and those that wait on you", ("my",)),
    Usage(
        "queue",
        "[need] [component] [login]",
        "what waits on whom; a need is reviewers, author, ready, unreviewed, questions, newcomers "
        "or closable",
    ),
    Usage("stale", "[component] [period]", "open PRs that nobody has touched for 14 days"),
    Usage("find", "words", "search titles, descriptions, comments, authors and paths", ("search",)),
    Usage("digest", "[period]", "what happened in the last day, or in 3d, this week, since feb 1"),
    Usage(
        "changes", "[component] [period] [branch name]", "release notes: all that was merged", ("changelog",)
    ),
    Usage("report", "[period]", "a period in figures, beside the one before"),
    Usage("weekly", "[until date]", "the report of seven days, with the longest waits"),
    Usage("follow", "1234", "one card here, kept current until the PR ends", ("watch",)),
    Usage("unfollow", "1234", "stop following"),
    Usage("snooze", "1234 [period]", "hide a wait here for a week, or until somebody acts on it"),
    Usage("unsnooze", "1234", "bring it back"),
    Usage("turn", "1234 author|reviewers|committer|login|undo", "correct whose turn it is"),
    Usage("claim", "1234", "say that you will review it"),
    Usage("unclaim", "1234", "take that back"),
    Usage("iam", "login", "tell me your GitHub login; “iam nobody” forgets it"),
    Usage("daily", "[schedule|off]", "a DM when something is new for you"),
    Usage("subscribe", "[repos] [schedule]", "a digest here, as in: weekdays 9:00 Europe/Berlin"),
    Usage("unsubscribe", "[repos]", "stop it"),
    Usage("settings", "[change]", "show or change this channel's schedule and filters"),
    Usage("help", "[command]", "what I can do", ("hi", "hello", "hey", "usage")),
)
ABOUT_ONE_PR = tuple(usage.name for usage in COMMANDS if usage.arguments.startswith("1234"))

QUESTION = ""  # in place of a name, for words that begin with no command

_NAMES = {word: usage.name for usage in COMMANDS for word in (usage.name, *usage.aliases)}
_PAGED = ("queue", "stale", "find", "mine", "changes", "catchup")
CHANGE_SOMETHING = (
    "follow",
    "unfollow",
    "snooze",
    "unsnooze",
    "turn",
    "claim",
    "unclaim",
    "iam",
    "daily",
    "subscribe",
    "unsubscribe",
    "settings",
)
_ONLY_READ_WHEN_BARE = ("follow", "snooze", "iam", "settings")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_COURTESY = re.compile(r"(?i)(?:(?:hi|hello|hey|please|pls|can you|could you|show me|show)\b[\s,!:]*)+(?=\S)")
_THANKS = re.compile(r"(?i)(?<=\S)[\s,]+(?:please|pls|thanks|thank you|thx)[\s.!?]*$")
_MENTION = re.compile(r"<@([A-Z0-9]+)(?:\|([^<>]*))?>")
_LEADING_MENTIONS = re.compile(r"(?:@\S+[\s,:]*)+")
_PAGE = re.compile(r"(?i)(?:^|\s)page ([0-9]{1,4})$")


class Command(NamedTuple):
    name: str
    rest: str = ""
    page: int = 1
    mentions: Mapping[str, str] = {}  # the Slack id for each "@name" in `rest`

    @property
    def changes_something(self) -> bool:
        return self.name in CHANGE_SOMETHING and (bool(self.rest) or self.name not in _ONLY_READ_WHEN_BARE)


def parse(message: str) -> Command:
    if len(message) > limits.QUESTION_CHARS:
        raise InputError("That is too long for me.", f"Keep it under {limits.QUESTION_CHARS:,} characters.")
    text = _without_courtesies(_as_typed(message))
    first, _, rest = re.sub(r"(?i)^i am ", "iam ", re.sub(r"(?i)^catch up\b", "catchup", text)).partition(" ")
    word = first.strip("*_`~:,.?!").lower()
    if not text or text == "?":
        return Command("help")
    mentioned = {_at_name(mention): mention[1] for mention in _MENTION.finditer(message)}
    mentions = {at_name: user for at_name, user in mentioned.items() if at_name in text}
    if (name := _NAMES.get(word)) and not (word == "my" and rest):
        if name in _PAGED and (page := _PAGE.search(rest)):
            return Command(name, rest[: page.start()], max(1, int(page[1])), mentions)
        return Command(name, rest, mentions=mentions)
    return Command(QUESTION, text, mentions=mentions)


def as_question(message: str) -> str:
    """Return all of a message's words, to be read as a plain question."""
    return _without_courtesies(_as_typed(message))


def misspelt_command(text: str) -> str | None:
    """Return a text with its first word corrected, if that is nearly a command's name."""
    first, _, rest = text.partition(" ")
    near = get_close_matches(first.lower(), [name for name in _NAMES if len(name) > 3], n=1, cutoff=0.75)
    return f"{_NAMES[near[0]]} {rest}".strip() if near else None


def choose(word: str, choices: list[str], what: str) -> str:
    """Return the choice that a word names, in the singular or the plural, or raise InputError."""
    for choice in choices:
        if unformatted(word).lower().removesuffix("s") == choice.removesuffix("s"):
            return choice
    near = get_close_matches(word.lower(), choices, n=1)
    fix = f"Did you mean “{near[0]}”?" if near else f"Choose from {', '.join(choices)}."
    raise InputError(f"“{word}” is not {what}." if word else f"I need {what}.", fix)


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
