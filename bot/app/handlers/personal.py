"""Commands about the person who asks, and their Home tab."""

import re
from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation
from bot.app.context import Context
from bot.app.handlers.request import Asking
from bot.app.post.scheduled import daily_cursor_name
from bot.app.query.lists import list_mine, list_page
from bot.commands import times
from bot.errors import InputError
from bot.render.help import help_message
from bot.render.message import Buttons, Heading, Message, Note, message, plain
from bot.schedule import Schedule
from bot.store import cursors, outbox, preferences, records
from bot.store.cursors import Cursor
from bot.store.preferences import Person

_LOGIN = re.compile(r"(?:@|https://github\.com/)?([A-Za-z0-9][A-Za-z0-9_-]{0,38})/?")
_HOME_ROWS = 20


def iam(asking: Asking) -> list[Message]:
    user, text = asking.request.user, asking.command.rest.strip("`")
    login = _LOGIN.fullmatch(text)
    if text and not login:
        raise InputError(f"“{text}” is not a GitHub login.", "Say it as in “iam octocat”.")
    with asking.ctx.db.write() as tx:
        if not login:
            return [plain(f"You are {_person(tx, user).login} on GitHub.")]
        if text.lower() == "nobody":
            preferences.forget(tx, user)
            _stop_daily(tx, user)
            return [plain("I have forgotten your login, and will send you no daily DM.")]
        known = preferences.everybody(tx).get(user)
        preferences.remember(tx, Person(user, login[1], known.daily if known else None))
    return [
        plain(f"You are {login[1]} on GitHub. Now try “mine”, or “daily” for a DM when something is new.")
    ]


def mine(asking: Asking) -> list[Message]:
    with asking.ctx.db.read() as tx:
        login = _person(tx, asking.request.user).login
    # Whatever channel it is asked in, it covers every repository and obeys the asker's own snoozes.
    reader = replace(asking.reader, place=asking.request.user, repos=tuple(sorted(asking.reader.visible)))
    return [list_page(asking.ctx, reader, list_mine, login, asking.command.page)]


def daily(asking: Asking) -> list[Message]:
    user, text, view = asking.request.user, asking.command.rest, asking.reader.view
    with asking.ctx.db.write() as tx:
        person = _person(tx, user)
        if text.lower() in ("off", "stop"):
            preferences.remember(tx, person._replace(daily=None))
            _stop_daily(tx, user)
            return [plain("I will send you no daily DM.")]
        usual = person.daily or Schedule("0 9 * * 1-5", str(view.now.tzinfo))
        schedule = times.schedule(text, usual)
        preferences.remember(tx, person._replace(daily=schedule))
        cursor = cursors.get(tx, daily_cursor_name(user)) or Cursor(records.head(tx), view.now, view.now)
        cursors.move(tx, daily_cursor_name(user), cursor._replace(slot=view.now))
    upcoming = replace(view, now=view.now.astimezone(schedule.zone)).moment(schedule.next_after(view.now))
    said = f"I will DM you {times.in_words(schedule)}, if others have done something that concerns you."
    return [plain(said).plus(Note(f"Next: {upcoming} · “mine” shows what waits now · “daily off” stops it"))]


def home(ctx: Context, user: str) -> Message:
    with ctx.db.read() as tx:
        reader, person = audience_of_conversation(ctx, tx, user), preferences.everybody(tx).get(user)
    if person is None:
        invitation = (
            f"Say “{reader.view.command} iam your-github-login”, and this tab will show what waits on you."
        )
        return plain(invitation).plus(*help_message(reader.view).blocks)
    desk = list_page(ctx, reader, list_mine, person.login, 1, _HOME_ROWS)
    return message(
        desk.summary,
        Heading(f"Pull requests for {person.login}"),
        *(block for block in desk.blocks if not isinstance(block, Buttons)),
        Note(f"As of {reader.view.moment(reader.view.now)} · {reader.view.command} help"),
    )


def _person(tx: Connection, user: str) -> Person:
    person = preferences.everybody(tx).get(user)
    if person is None:
        raise InputError("I don't know your GitHub login yet.", "Tell me with “iam your-login”.")
    return person


def _stop_daily(tx: Connection, user: str) -> None:
    cursors.forget(tx, daily_cursor_name(user))
    outbox.withdraw(tx, daily_cursor_name(user))
