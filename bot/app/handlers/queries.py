"""Commands that only read."""

from bot.app.handlers.request import Asking, Handler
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
from bot.commands.references import Numbered, Reference, Ticket, references_in
from bot.errors import InputError
from bot.render.digest import thread, warnings
from bot.render.help import help_message
from bot.render.message import Message, Note, plain
from bot.render.phrases import short_name

_MOST_AT_ONCE = 5


def status(asking: Asking) -> list[Message]:
    wanted = references_in(asking.command.rest)
    if not wanted:
        raise InputError("Which pull request?", "Give its number, URL or JIRA key, as in “status 1234”.")
    replies = [_one_status(asking, reference) for reference in wanted[:_MOST_AT_ONCE]]
    if len(wanted) > _MOST_AT_ONCE:
        replies[-1] = replies[-1].plus(Note(f"I answer {_MOST_AT_ONCE} at a time. Ask again for the rest."))
    return replies


def digest(asking: Asking) -> list[Message]:
    now = asking.reader.view.now
    since = times.moment(asking.command.rest or "24h", now)
    return thread(digest_between(asking.ctx, asking.reader, since, now), asking.reader.view)


def weekly(asking: Asking) -> list[Message]:
    return [weekly_message(asking.ctx, asking.reader, asking.reader.view.now)]


def listing(lister: Lister) -> Handler:
    return lambda it: [list_page(it.ctx, it.reader, lister, it.command.rest, it.command.page)]


def help_(asking: Asking) -> list[Message]:
    return [help_message(asking.reader.view)]


def _one_status(asking: Asking, wanted: Reference) -> Message:
    ctx, reader = asking.ctx, asking.reader
    if isinstance(wanted, Ticket):
        return list_page(ctx, reader, list_by_ticket, wanted.key, 1)
    try:
        return status_message(ctx, reader, find_item(ctx, reader, _with_repo(asking, wanted)))
    except NotSeenError as miss:
        with ctx.db.read() as tx:
            return plain(str(miss)).plus(*warnings(freshness.warnings(ctx, tx, reader, reader.repos)))


def _with_repo(asking: Asking, wanted: Numbered) -> Numbered:
    """Understands “arrow-site 12” and “12 in arrow-site”."""
    words = {word.strip("?.,!") for word in asking.command.rest.lower().split()}
    named = [repo for repo in asking.reader.visible if words & {repo, short_name(repo)}]
    return wanted._replace(repo=named[0]) if wanted.repo is None and len(named) == 1 else wanted
