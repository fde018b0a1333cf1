"""Finds the command in a message, typed as such or asked in plain words, and runs its handler."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app.handlers import corrections, follow_and_snooze, personal, queries, subscriptions
from bot.app.handlers.request import CommandRequest, Handler
from bot.app.handlers.thread_context import pr_of_thread
from bot.app.query.known_names import known_names
from bot.app.query.lists import list_queue, list_stale
from bot.app.query.search import list_matching
from bot.commands.parser import ABOUT_ONE_PR, QUESTION, Command, as_question, misspelt_command, parse
from bot.commands.questions.interpret import Interpretation, interpret
from bot.commands.questions.routing import may_be_a_question, names_a_pr, reads_as_a_sentence
from bot.commands.references import Reference, parse_references
from bot.errors import InputError
from bot.render import questions
from bot.render.message import Message, plain

HANDLERS: dict[str, Handler] = {
    "status": queries.status,
    "threads": queries.threads,
    "reviewers": queries.reviewers,
    "catchup": personal.catchup,
    "mine": personal.mine,
    "queue": queries.listing(list_queue),
    "stale": queries.listing(list_stale),
    "find": queries.listing(list_matching),
    "digest": queries.digest,
    "changes": queries.changes,
    "report": queries.report,
    "weekly": queries.weekly,
    "follow": follow_and_snooze.follow,
    "unfollow": follow_and_snooze.unfollow,
    "snooze": follow_and_snooze.snooze,
    "unsnooze": follow_and_snooze.unsnooze,
    "turn": corrections.turn,
    "claim": corrections.claim,
    "unclaim": corrections.unclaim,
    "iam": personal.iam,
    "daily": personal.daily,
    "subscribe": subscriptions.subscribe,
    "unsubscribe": subscriptions.unsubscribe,
    "settings": subscriptions.settings,
    "help": queries.help_,
}

_WAIT_BEFORE_A_CHANGE = 20  # seconds, for the write lock


class Answer(NamedTuple):
    command: str | None  # its name; None if the message was not understood
    messages: Sequence[Message]


def answer(asked: CommandRequest) -> Answer:
    command, now = asked.command, asked.audience.display.now
    text = as_question(asked.request.text)
    needs_a_pr = command.name in (QUESTION, *ABOUT_ONE_PR) and not names_a_pr(command.rest, now)
    in_thread_of = pr_of_thread(asked) if needs_a_pr else None
    if command.name == QUESTION:
        return _answer_question(asked, text, in_thread_of)
    if in_thread_of:
        command = command._replace(rest=f"{in_thread_of} {command.rest}".strip())
    is_a_sentence = reads_as_a_sentence(command, asked.audience.visible, now)
    if is_a_sentence and (meant := _interpret(asked, text, in_thread_of)).command:
        return _as_meant(asked, meant)
    try:
        return Answer(command.name, _run(asked, command))
    except InputError as error:
        if may_be_a_question(command, now):
            meant = _interpret(asked, text, in_thread_of)
            if meant.command and parse(meant.command).name != command.name:
                return _as_meant(asked, meant)
        return Answer(command.name, [plain(str(error))])


def _answer_question(asked: CommandRequest, text: str, in_thread_of: Reference | None) -> Answer:
    references = parse_references(text.partition(" since ")[0], asked.audience.visible)
    if references.found and not references.rest and names_a_pr(text, asked.audience.display.now):
        return _typed(asked, Command("status", text))
    corrected = misspelt_command(text)
    meant = _interpret(asked, text, in_thread_of)
    if corrected and not meant.command:
        return Answer(None, [questions.not_understood([corrected, *meant.others][:3])])
    return (
        _as_meant(asked, meant) if meant.command else Answer(None, [questions.not_understood(meant.others)])
    )


def _interpret(asked: CommandRequest, text: str, in_thread_of: Reference | None) -> Interpretation:
    with asked.ctx.db.read() as tx:
        known = known_names(tx, asked.audience, text)
    return interpret(text, known, asked.audience.display.now, in_thread_of)


def _as_meant(asked: CommandRequest, meant: Interpretation) -> Answer:
    """Answer a question, and say what it was taken for. One that would change something is only offered."""
    typed = meant.command or ""
    command = parse(typed)._replace(mentions=asked.command.mentions)
    if command.changes_something:
        return Answer(command.name, [questions.offer(typed, meant.others)])
    first, *rest = _typed(asked, command).messages
    return Answer(command.name, [questions.taken_for(typed, first, meant.others), *rest])


def _typed(asked: CommandRequest, command: Command) -> Answer:
    try:
        return Answer(command.name, _run(asked, command))
    except InputError as error:
        return Answer(command.name, [plain(str(error))])


def _run(asked: CommandRequest, command: Command) -> Sequence[Message]:
    if command.changes_something:
        if asked.only_says:
            return [questions.would_run(f"{command.name} {command.rest}".strip())]
        if asked.request.is_external:
            raise InputError("Only members of this workspace can do that.", "Ask one of them.")
        asked = replace(asked, ctx=asked.ctx.waiting_at_most(_WAIT_BEFORE_A_CHANGE))
    return HANDLERS[command.name](replace(asked, command=command))
