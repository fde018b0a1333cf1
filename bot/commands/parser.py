"""Lists the Slack commands, and finds one in a message."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot import limits
from bot.commands.references import parse_references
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
    Usage("digest", "[period]", "what happened in the last day, or in 3d, this week, since feb 1"),
    Usage("queue", "[reviewers|author|committer]", "what waits on whom, longest first"),
    Usage("stale", "[period]", "open PRs that nobody has touched for 14 days"),
    Usage("find", "words", "search titles, authors, JIRA keys and commented paths", ("search",)),
    Usage("weekly", "[until date]", "the last seven days in figures", ("report",)),
    Usage("follow", "1234", "one card here, kept current until the PR ends", ("watch",)),
    Usage("unfollow", "1234", "stop following"),
    Usage("snooze", "1234 [period]", "hide a wait here for a week, or until somebody acts on it"),
    Usage("unsnooze", "1234", "bring it back"),
    Usage("turn", "1234 author|reviewers|committer|login|undo", "correct whose turn it is"),
    Usage("claim", "1234", "say that you will review it"),
    Usage("unclaim", "1234", "take that back"),
    Usage("iam", "login", "tell me your GitHub login; “iam nobody” forgets it"),
    Usage("mine", "[login]", "your PRs, and those that wait on you", ("my",)),
    Usage("daily", "[schedule|off]", "a DM when something is new for you"),
    Usage("subscribe", "[repos] [schedule]", "a digest here, as in: weekdays 9:00 Europe/Berlin"),
    Usage("unsubscribe", "[repos]", "stop it"),
    Usage("settings", "[change]", "show or change this channel's schedule and filters"),
    Usage("help", "", "this list", ("hi", "hello", "hey", "usage")),
)

_NAMES = {word: usage.name for usage in COMMANDS for word in (usage.name, *usage.aliases)}
_PAGED = ("queue", "stale", "find", "mine")
_ONLY_READ = (*_PAGED, "status", "threads", "digest", "weekly", "help")
_ONLY_READ_WHEN_BARE = ("follow", "snooze", "iam", "settings")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_COURTESY = re.compile(r"(?i)(?:(?:hi|hello|hey|please|pls|can you|could you|show me|show)\b[\s,!:]*)+(?=\S)")
_THANKS = re.compile(r"(?i)(?<=\S)[\s,]+(?:please|pls|thanks|thank you|thx)[\s.!?]*$")
_MENTION = re.compile(r"<@([A-Z0-9]+)(?:\|([^<>]*))?>")
_LEADING_MENTIONS = re.compile(r"(?:@\S+[\s,:]*)+")
_MY_THINGS = re.compile(
    r"(?i)my (?:open )?(?:prs?|pulls?|pull requests?|reviews?|queue|list|stuff|work)\b[?.!]*"
)
_PAGE = re.compile(r"(?i)(?:^|\s)page ([0-9]{1,4})$")


class Command(NamedTuple):
    name: str
    rest: str = ""
    page: int = 1
    mentions: Mapping[str, str] = {}  # the Slack id for each "@name" in `rest`
    is_sentence: bool = False  # a question in the asker's own words, not all of which are arguments

    @property
    def changes_something(self) -> bool:
        return self.name not in _ONLY_READ and (bool(self.rest) or self.name not in _ONLY_READ_WHEN_BARE)


def parse(message: str) -> Command:
    if len(message) > limits.QUESTION_CHARS:
        raise InputError("That is too long for me.", f"Keep it under {limits.QUESTION_CHARS:,} characters.")
    text = _without_courtesies(_as_typed(message))
    first, _, rest = _MY_THINGS.sub("mine", re.sub(r"(?i)^i am ", "iam ", text)).partition(" ")
    word = first.strip("*_`~:,.?!").lower()
    if not text or text == "?":
        return Command("help")
    if name := _NAMES.get(word):
        mentioned = {_at_name(mention): mention[1] for mention in _MENTION.finditer(message)}
        mentions = {at_name: user for at_name, user in mentioned.items() if at_name in rest}
        if name in _PAGED and (page := _PAGE.search(rest)):
            return Command(name, rest[: page.start()], max(1, int(page[1])), mentions)
        return Command(name, rest, mentions=mentions)
    near = [_NAMES[match] for match in get_close_matches(word, _NAMES, n=1, cutoff=0.75)]
    if parse_references(text).found and near in ([], ["status"], ["help"]):
        return Command("status", text, is_sentence=not parse_references(first).found)
    fix = f"Did you mean “{f'{near[0]} {rest}'.strip()}”?" if near else "Try “status 1234”, or “help”."
    raise InputError(f"I don't know “{first}”.", fix)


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
