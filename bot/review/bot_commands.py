"""Recognises what people type to bots, and the commands that request a review or hand over the turn."""

import re

from bot.model import Event, Turn
from bot.review.prose import paragraphs
from bot.review.rules import Rules
from bot.review.sentences import CODE, MENTION, read_sentence

VERDICT_COMMAND = re.compile(r"/[a-z]|bors\b|@:? (?:[rd][+=-]|queue|merge)|maintainer merge")
_REVIEW_COMMAND = re.compile(r"(?<!\S)(?:r\?|^/assign) +(?:@[\w/-]+[ ,]*)+|^r\? +[\w-]+ *$", re.MULTILINE)
_VERDICT_TABLES = ("approval", "merge_promise", "objection", "hold", "unhold")
_TURN_TABLES = {"to_author": Turn.AUTHOR, "to_reviewers": Turn.REVIEWERS}
_MAX_CHARS = 2000


def is_command(text: str, rules: Rules) -> bool:
    """Return whether a comment consists only of commands to bots, none of which bears on the turn."""
    if not text or len(text) > _MAX_CHARS:
        return False
    lines = (line.strip() for line in text.splitlines() if line.strip())
    return all(is_command_line(line, rules) for line in lines) and not turn_commanded(text, rules)


def is_command_line(line: str, rules: Rules) -> bool:
    addressed = MENTION.match(line)
    is_to_bot = addressed and rules.is_bot(addressed[1]) and not rules.is_agent(addressed[1])
    if not (is_to_bot or rules.find("command", line.lower())) or _REVIEW_COMMAND.match(line):
        return False
    # "@bors r+" is typed to a bot, but it is a person's verdict. "@codex is this good to merge" is none.
    plain = read_sentence(line).plain
    return not (VERDICT_COMMAND.match(plain) and any(rules.find(table, plain) for table in _VERDICT_TABLES))


def without_commands(text: str, rules: Rules) -> str:
    lines = _REVIEW_COMMAND.sub("", text).splitlines()
    return "\n".join(
        "" if line[:1] in "@/" and is_command_line(line.strip(), rules) else line for line in lines
    )


def turn_commanded(text: str, rules: Rules) -> Turn | None:
    """Return whom a comment gives the turn by a command, such as "@rustbot ready"."""
    lowered = text[-_MAX_CHARS:].lower()
    return next((turn for table, turn in _TURN_TABLES.items() if rules.find(table, lowered)), None)


def requested_by_command(event: Event) -> list[str]:
    """Return the people and teams that a comment names as in "r? @bo"."""
    if event.path or not ("r? @" in event.text or "/assign" in event.text):
        return []
    own = "\n".join(CODE.sub("", paragraph.text) for paragraph in paragraphs(event.text, event.ref.repo))
    return re.findall(r"@([\w/-]+)", " ".join(_REVIEW_COMMAND.findall(own)))
