"""Commands that only read."""

from bot.app.handlers.request import CommandRequest, Handler
from bot.app.query import freshness
from bot.app.query.lists import (
    Lister,
    digest_between,
    list_by_ticket,
    list_page,
    status_message,
    weekly_message,
)
from bot.app.query.status import NotSeenError, find_item
from bot.commands import times
from bot.commands.references import NumberRef, Reference, TicketRef, references_in
from bot.errors import InputError
from bot.render.digest import thread, warnings
from bot.render.help import help_message
from bot.render.message import Message, Note, plain
from bot.render.phrases import short_name

_MOST_AT_ONCE = 5


def status(asked: CommandRequest) -> list[Message]:
    wanted = references_in(asked.command.rest)
    if not wanted:
        raise InputError("Which pull request?", "Give its number, URL or JIRA key, as in “status 1234”.")
    replies = [_one_status(asked, reference) for reference in wanted[:_MOST_AT_ONCE]]
    if len(wanted) > _MOST_AT_ONCE:
        replies[-1] = replies[-1].plus(Note(f"I answer {_MOST_AT_ONCE} at a time. Ask again for the rest."))
    return replies


def digest(asked: CommandRequest) -> list[Message]:
    now = asked.audience.display.now
    since = times.moment(asked.command.rest or "24h", now)
    return thread(digest_between(asked.ctx, asked.audience, since, now), asked.audience.display)


def weekly(asked: CommandRequest) -> list[Message]:
    return [weekly_message(asked.ctx, asked.audience, asked.audience.display.now)]


def listing(lister: Lister) -> Handler:
    return lambda asked: [
        list_page(asked.ctx, asked.audience, lister, asked.command.rest, asked.command.page)
    ]


def help_(asked: CommandRequest) -> list[Message]:
    return [help_message(asked.audience.display)]


def _one_status(asked: CommandRequest, wanted: Reference) -> Message:
    ctx, audience = asked.ctx, asked.audience
    if isinstance(wanted, TicketRef):
        return list_page(ctx, audience, list_by_ticket, wanted.key, 1)
    try:
        return status_message(ctx, audience, find_item(ctx, audience, _with_repo(asked, wanted)))
    except NotSeenError as miss:
        with ctx.db.read() as tx:
            return plain(str(miss)).plus(*warnings(freshness.warnings(ctx, tx, audience, audience.repos)))


def _with_repo(asked: CommandRequest, wanted: NumberRef) -> NumberRef:
    """Understands “arrow-site 12” and “12 in arrow-site”."""
    words = {word.strip("?.,!") for word in asked.command.rest.lower().split()}
    named = [repo for repo in asked.audience.visible if words & {repo, short_name(repo)}]
    return wanted._replace(repo=named[0]) if wanted.repo is None and len(named) == 1 else wanted
