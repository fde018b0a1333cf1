"""Explains the commands, and says which one a plain question was taken for."""

from collections.abc import Mapping, Sequence

from bot.commands.parser import with_mentions_as_markup
from bot.commands.usage import HelpSection, Usage, Usages
from bot.render.message import (
    Bullets,
    Buttons,
    Label,
    Line,
    Message,
    Note,
    Span,
    Text,
    line,
    message,
    plain,
    reply,
    section,
)
from bot.render.phrases import DisplayContext, names

_TITLE = "What I can do"


def help_message(usages: Usages, display: DisplayContext, topic: str = "") -> Message:
    """Explain one command with those under it; or with "all", each; or else the main ones."""
    named = next((u for u in usages.values() if topic in (u.name, *u.aliases)), None)
    if named:
        return message(_TITLE, Bullets(tuple(map(_row, _with_those_under(named, usages)))))
    main = {
        heading: [usage for usage in usages.values() if usage.help_section is heading]
        for heading in HelpSection
    }
    if topic == "all":
        main = {
            heading: [u for one in main[heading] for u in _with_those_under(one, usages)]
            for heading in HelpSection
        }
    return message(
        _TITLE,
        Text(line("Ask in your own words, such as “what's waiting on me?”, or use a command.")),
        *(block for heading in HelpSection for block in section(Label(heading), map(_row, main[heading]))),
        Note(
            "“help queue” shows what goes with one, such as stale and find; “help all” shows everything. "
            f"Start with {display.command}, which only you see; or mention me, or send a DM."
        ),
    )


def _with_those_under(usage: Usage, usages: Usages) -> list[Usage]:
    return [usage, *sorted((u for u in usages.values() if u.under == usage.name), key=lambda u: u.is_undo)]


def _row(usage: Usage) -> Line:
    typed = Span(f"{usage.name} {usage.arguments}".strip(), code=True)
    return line("Undo: " if usage.is_undo else "", typed, f"  {usage.purpose}")


def taken_for(
    command: str, answer: Message, others: Sequence[str], mentions: Mapping[str, str], unused: Sequence[str]
) -> Message:
    left = Text(line("I did not use ", names([f"“{words}”" for words in unused], 6), ".")) if unused else None
    return message(
        answer.summary, Note(f"Taken as: {command}"), left, *answer.blocks, _buttons(others, mentions, "Or: ")
    )


def cannot_leave_out(words: str) -> Message:
    fix = "I can leave out people, components, labels, branches, drafts and what is approved."
    return plain(f"I can't filter by “{words}”. {fix}")


def offer(usage: Usage, command: str, others: Sequence[str], mentions: Mapping[str, str]) -> Message:
    said = reply("That sounds like ", _described(usage, command), ". Nothing has been changed yet.")
    return said.plus(_buttons([command, *others][:3], mentions))


def would_run(usage: Usage, command: str) -> Message:
    return reply("In Slack, that would run ", _described(usage, command), ".")


def not_understood(likeliest: Sequence[str], mentions: Mapping[str, str]) -> Message:
    if not likeliest:
        return plain("I only know about pull requests. Try “status 1234”, “what's waiting on me?” or “help”.")
    choices = " or ".join(f"“{command}”" for command in likeliest)
    return message(
        "I am not sure what you mean.",
        Text(line(f"I am not sure what you mean. Did you mean {choices}?")),
        _buttons(likeliest, mentions),
    )


def _described(usage: Usage, command: str) -> Line:
    return line(Span(command, code=True), f" ({usage.purpose})")


def _buttons(commands: Sequence[str], mentions: Mapping[str, str], prefix: str = "") -> Buttons:
    return Buttons(tuple((f"{prefix}{one}", with_mentions_as_markup(one, mentions)) for one in commands))
