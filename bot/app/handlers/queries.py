"""Handles the commands that only read: `status`, `digest`, `weekly`, the lists and `help`."""

from datetime import datetime

from bot.app.handlers.request import CommandRequest, Handler
from bot.app.query import freshness
from bot.app.query.digest import digest_between, weekly_message
from bot.app.query.lists import Lister, list_by_ticket, list_page
from bot.app.query.status import NotSeenError, find_item, status_message, threads_message
from bot.commands.references import Reference, TicketRef, parse_references, split_since
from bot.errors import InputError
from bot.render.digest import thread, warning_blocks
from bot.render.help import SINCE_NEEDS_A_NUMBER, help_message, unused_words
from bot.render.message import Message, Note, plain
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
    if rest and not asked.command.is_sentence:
        replies[-1] = replies[-1].plus(Note(unused_words(rest)))
    if since and any(isinstance(reference, TicketRef) for reference in wanted):
        replies[-1] = replies[-1].plus(Note(SINCE_NEEDS_A_NUMBER))
    return replies


def threads(asked: CommandRequest) -> list[Message]:
    return [threads_message(asked.ctx, asked.audience, asked.find_item(asked.audience))]


def digest(asked: CommandRequest) -> list[Message]:
    period = past_period(asked.command.rest or "24h", asked.audience.display.now)
    return thread(digest_between(asked.ctx, asked.audience, *period), asked.audience.display)


def weekly(asked: CommandRequest) -> list[Message]:
    end = end_of_week(asked.command.rest, asked.audience.display.now)
    return [weekly_message(asked.ctx, asked.audience, end)]


def listing(lister: Lister) -> Handler:
    return lambda asked: [
        list_page(asked.ctx, asked.audience, lister, asked.command.rest, asked.command.page)
    ]


def help_(asked: CommandRequest) -> list[Message]:
    return [help_message(asked.audience.display, asked.command.rest)]


def _one_status(asked: CommandRequest, wanted: Reference, since: datetime | None) -> Message:
    ctx, audience = asked.ctx, asked.audience
    if isinstance(wanted, TicketRef):
        return list_page(ctx, audience, list_by_ticket, wanted.key, 1)
    try:
        return status_message(ctx, audience, find_item(ctx, audience, wanted), since)
    except NotSeenError as miss:
        with ctx.db.read() as tx:
            return plain(str(miss)).plus(
                *warning_blocks(freshness.warnings(ctx, tx, audience, audience.repos))
            )
