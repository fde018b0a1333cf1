"""Says what a plain question was taken for, or offers what it may mean."""

from collections.abc import Sequence

from bot.commands.parser import COMMANDS
from bot.render.message import Buttons, Line, Message, Note, Span, Text, line, message, plain, reply


def taken_for(command: str, answer: Message, others: Sequence[str]) -> Message:
    return message(answer.summary, Note(f"Taken as: {command}"), *answer.blocks, _buttons(others, "Or: "))


def offer(command: str, others: Sequence[str]) -> Message:
    said = reply("That sounds like ", _described(command), ". Nothing has been changed yet.")
    return said.plus(_buttons([command, *others][:3]))


def would_run(command: str) -> Message:
    return reply("In Slack, that would run ", _described(command), ".")


def not_understood(likeliest: Sequence[str]) -> Message:
    if not likeliest:
        return plain("I only know about pull requests. Try “status 1234”, “what's waiting on me?” or “help”.")
    choices = " or ".join(f"“{command}”" for command in likeliest)
    return message(
        "I am not sure what you mean.",
        Text(line(f"I am not sure what you mean. Did you mean {choices}?")),
        _buttons(likeliest),
    )


def _described(command: str) -> Line:
    purpose = next(usage.purpose for usage in COMMANDS if usage.name == command.partition(" ")[0])
    return line(Span(command, code=True), f" ({purpose})")


def _buttons(commands: Sequence[str], prefix: str = "") -> Buttons:
    return Buttons(tuple((f"{prefix}{command}", command) for command in commands))
