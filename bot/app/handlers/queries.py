"""Handles the commands that only read: cards, lists, periods and `help`."""

from datetime import datetime

from bot.app.handlers.request import CommandRequest, Handler
from bot.app.query import freshness
from bot.app.query.digest import digest_between
from bot.app.query.known_names import known_names
from bot.app.query.lists import Lister, list_by_ticket, list_page
from bot.app.query.release_notes import load_release_notes
from bot.app.query.report import report_answer, weekly_message
from bot.app.query.status import NotSeenError, find_item, reviewers_answer, status_message, threads_message
from bot.app.query.tickets import resolve_ticket
from bot.commands.references import Reference, TicketRef, parse_references, split_since
from bot.commands.selection import parse_selection, split_branch
from bot.errors import InputError
from bot.render.digest import thread, title, warning_blocks
from bot.render.help import SINCE_NEEDS_A_NUMBER, help_message, unused_words
from bot.render.message import Message, Note, plain
from bot.render.release_notes import release_notes_message
from bot.times.periods import end_of_week, past_period

_MAX_AT_ONCE = 5


def status(asked: CommandRequest) -> list[Message]:
    text, period = split_since(asked.command.rest)
    since = past_period(period, asked.audience.display.now).start if period else None
    wanted, rest = parse_references(text, asked.audience.visible)
    if not wanted:
        raise InputError("Which pull request?", "Give its number, URL or JIRA key, as in “status 1234”.")
    replies = [_one_status(asked, reference, since) for reference in wanted[:_MAX_AT_ONCE]]
    if len(wanted) > _MAX_AT_ONCE:
        replies[-1] = replies[-1].plus(Note(f"I answer {_MAX_AT_ONCE} at a time. Ask again for the rest."))
    if rest:
        replies[-1] = replies[-1].plus(Note(unused_words(rest)))
    return replies


def threads(asked: CommandRequest) -> list[Message]:
    return [threads_message(asked.ctx, asked.audience, asked.find_item(asked.audience))]


def reviewers(asked: CommandRequest) -> list[Message]:
    return [reviewers_answer(asked.ctx, asked.audience, asked.find_item(asked.audience))]


def changes(asked: CommandRequest) -> list[Message]:
    ctx, audience, display = asked.ctx, asked.audience, asked.audience.display
    text, branch = split_branch(asked.words_with_logins())
    with ctx.db.read() as tx:
        selection, words = parse_selection(text, known_names(tx, audience))
        period = past_period(words or "7d", display.now)
        notes, warnings = load_release_notes(ctx, tx, audience, period, branch, selection)
    name = " · ".join(filter(None, [title(audience.repos, display), selection.describe()]))
    command = f"changes {asked.command.rest}".strip()
    return [
        release_notes_message(notes, name, display, warning_blocks(warnings), command, asked.command.page)
    ]


def report(asked: CommandRequest) -> list[Message]:
    return [
        report_answer(
            asked.ctx, asked.audience, past_period(asked.command.rest or "7d", asked.audience.display.now)
        )
    ]


def digest(asked: CommandRequest) -> list[Message]:
    period = past_period(asked.command.rest or "24h", asked.audience.display.now)
    return thread(digest_between(asked.ctx, asked.audience, *period), asked.audience.display)


def weekly(asked: CommandRequest) -> list[Message]:
    end = end_of_week(asked.command.rest, asked.audience.display.now)
    return [weekly_message(asked.ctx, asked.audience, end)]


def listing(lister: Lister) -> Handler:
    return lambda asked: [
        list_page(asked.ctx, asked.audience, lister, asked.words_with_logins(), asked.command.page)
    ]


def help_(asked: CommandRequest) -> list[Message]:
    return [help_message(asked.audience.display, asked.command.rest)]


def _one_status(asked: CommandRequest, wanted: Reference, since: datetime | None) -> Message:
    ctx, audience = asked.ctx, asked.audience
    wanted, warnings = resolve_ticket(ctx, audience, wanted)
    if isinstance(wanted, TicketRef):
        return list_page(ctx, audience, list_by_ticket, wanted.key, 1).plus(
            *warning_blocks(warnings), Note(SINCE_NEEDS_A_NUMBER) if since else None
        )
    try:
        return status_message(ctx, audience, find_item(ctx, audience, wanted), since)
    except NotSeenError as miss:
        with ctx.db.read() as tx:
            return plain(str(miss)).plus(
                *warning_blocks(freshness.warnings(ctx, tx, audience, audience.repos))
            )
