"""Declares `help`."""

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.catalog import usages
from bot.commands.usage import Usage
from bot.render.help import help_message
from bot.render.message import Message
from bot.typed_names import unformatted

_HELP_QUESTIONS = """
    how do I use you; which commands are there; how does this work; what are you; what can I ask;
    who are you; I need help; instructions; what are you able to do; show me the options;
    how do I follow a pull request; how does snooze work; what is this bot for; I am lost;
    what do you understand; how do I use this thing; what can you do for me; what do you do; commands;
    how can you help; what kind of questions can I ask; explain yourself; is there a manual;
    what features do you have; how do I set you up; how do I get a digest; what does follow mean;
    what does the snooze command do; what happens when I claim something
"""


@command(
    Usage(
        "help",
        "[command]",
        "what I can do",
        ("hi", "hello", "hey", "usage"),
        questions=_HELP_QUESTIONS,
        is_a_sentence=lambda rest: len(rest.words) > 1 and _topic(rest.text) not in usages(),
    )
)
def help_(asked: CommandRequest) -> list[Message]:
    return [help_message(usages(), asked.audience.display, _topic(asked.command.rest))]


def _topic(text: str) -> str:
    """Return the word that help is wanted on, as in "stale", "with stale" or "/pr `stale`"."""
    words = text.rstrip("?").split()
    return unformatted(words[-1]).lower() if len(words) in (1, 2) else ""
