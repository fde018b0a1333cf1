"""Finds the command in a message, typed as such or asked in plain words, and gives Slack's reply."""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.app.commands.base import CommandRequest
from bot.app.commands.catalog import classifier, run, usages
from bot.app.query.loading import known_names
from bot.commands.parser import QUESTION, Command, as_question, misspelt_command, parse
from bot.commands.questions.interpret import (
    Interpretation,
    interpret,
    may_be_a_question,
    names_a_pr,
    reads_as_a_sentence,
    reads_as_an_order,
)
from bot.commands.references import NumberRef, Reference, parse_references
from bot.commands.usage import Usage
from bot.errors import InputError, SlackError
from bot.names import NUMBER, REPO
from bot.render.digest import warning_blocks
from bot.render.help import cannot_leave_out, not_understood, offer, taken_for
from bot.render.message import Message, Note, plain
from bot.slack.request import RequestKind

log = logging.getLogger(__name__)

_LINK = re.compile(rf"https?://[\w.:-]+/({REPO})/pull/({NUMBER})")


class Answer(NamedTuple):
    command: str | None  # its name; None if the message was not understood
    messages: Sequence[Message]


def answer(asked: CommandRequest) -> Answer:
    command, now = asked.command, asked.audience.display.now
    text = as_question(asked.request.text)
    needs_a_pr = command.name == QUESTION or usages()[command.name].is_about_a_pr
    in_thread_of = _pr_of_thread(asked) if needs_a_pr and not names_a_pr(command.rest, now) else None
    if command.name == QUESTION:
        return _answer_question(asked, text, in_thread_of)
    usage = usages()[command.name]
    if in_thread_of:
        command = command._replace(rest=f"{in_thread_of} {command.rest}".strip())
    is_a_sentence = reads_as_a_sentence(
        usage, command.rest, asked.audience.visible, classifier().vocabulary, now
    )
    if is_a_sentence and (meant := _interpret(asked, text, in_thread_of)).command:
        return _as_meant(asked, meant)
    if usage.changes_something_with(command.rest) and _is_a_question(asked.request.text, command):
        typed = f"{command.name} {command.rest}".strip(" ?")
        return Answer(None, [not_understood([typed], command.mentions)])
    try:
        return Answer(command.name, _run(asked, command))
    except InputError as error:
        if may_be_a_question(usage, command.rest, now):
            meant = _interpret(asked, text, in_thread_of)
            if _is_better_as_a_question(meant, usage):
                return _as_meant(asked, meant)
        return Answer(command.name, [plain(str(error))])


def _is_better_as_a_question(meant: Interpretation, refused: Usage) -> bool:
    """Return whether to answer a refused command as a question. That must not hide a wrong argument."""
    if not meant.command:
        return False
    if parse(meant.command, usages()).name != refused.name:
        return refused.name not in meant.unused
    return not (meant.unused or refused.is_about_a_pr)


def _is_a_question(message: str, command: Command) -> bool:
    """Return whether a command is a question, as "snooze 12?" is. A filter's pattern may end like one."""
    return command.name != "settings" and not reads_as_an_order(message.lower(), message)


def _answer_question(asked: CommandRequest, text: str, in_thread_of: Reference | None) -> Answer:
    references = parse_references(text.partition(" since ")[0], asked.audience.visible)
    if references.found and not references.rest and names_a_pr(text, asked.audience.display.now):
        return _typed(asked, Command("status", text))
    corrected = misspelt_command(text, usages())
    meant = _interpret(asked, text, in_thread_of)
    if meant.command:
        return _as_meant(asked, meant)
    if meant.unused:
        return Answer(None, [cannot_leave_out(meant.unused[0])])
    likeliest = [corrected, *meant.others][:3] if corrected else meant.others
    return Answer(None, [not_understood(likeliest, asked.command.mentions)])


def _interpret(asked: CommandRequest, text: str, in_thread_of: Reference | None) -> Interpretation:
    with asked.ctx.db.read() as tx:
        known = known_names(tx, asked.audience, text)
    return interpret(classifier(), text, known, asked.audience.display.now, in_thread_of)


def _as_meant(asked: CommandRequest, meant: Interpretation) -> Answer:
    """Answer a question, and say what it was taken for. One that would change something is only offered."""
    typed = meant.command or ""
    command = parse(typed, usages())._replace(mentions=asked.command.mentions)
    usage = usages()[command.name]
    if usage.changes_something_with(command.rest):
        return Answer(command.name, [offer(usage, typed, meant.others, command.mentions)])
    first, *rest = _typed(asked, command).messages
    return Answer(
        command.name, [taken_for(typed, first, meant.others, command.mentions, meant.unused), *rest]
    )


def _typed(asked: CommandRequest, command: Command) -> Answer:
    try:
        return Answer(command.name, _run(asked, command))
    except InputError as error:
        return Answer(command.name, [plain(str(error))])


def _run(asked: CommandRequest, command: Command) -> Sequence[Message]:
    result = run(replace(asked, command=command))
    answers = result.messages()
    messages = [*answers, *(plain(str(error)) for error in result.errors)]
    if messages:
        unsaid = [] if answers else warning_blocks(result.warnings)
        messages[-1] = messages[-1].plus(*unsaid, *map(Note, result.remarks))
    return messages


def _pr_of_thread(asked: CommandRequest) -> NumberRef | None:
    """Return the one pull request that the thread's first message links; or if it links none, its replies."""
    request = asked.request
    if request.kind is not RequestKind.MESSAGE or not request.thread_ts:
        return None
    try:
        messages = asked.api.thread(request.channel, request.thread_ts)
    except SlackError as error:
        log.warning("Reading a thread: %s", error)
        return None
    linked = list(map(_linked, messages))
    refs = set().union(*linked[:1]) or set().union(*linked)
    return refs.pop() if len(refs) == 1 else None


def _linked(message: Mapping[str, Any]) -> set[NumberRef]:
    links = _LINK.findall(
        json.dumps([message.get("blocks"), message.get("text"), message.get("attachments")])
    )
    refs = [NumberRef(int(number), repo.lower()) for repo, number in links]
    # A card's first link is its own, and it may list others with that number in other repositories.
    return set(refs[:1] if "bot_id" in message and len({ref.number for ref in refs}) == 1 else refs)
