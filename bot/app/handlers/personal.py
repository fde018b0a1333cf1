"""Handles `iam`, `mine` and `daily`, and builds the Home tab."""

import re
from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation
from bot.app.context import Context
from bot.app.handlers.request import CommandRequest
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


def iam(asked: CommandRequest) -> list[Message]:
    user, text = asked.request.user, asked.command.rest.strip("`")
    login = _LOGIN.fullmatch(text)
    if text and not login:
        raise InputError(f"“{text}” is not a GitHub login.", "Say it as in “iam octocat”.")
    with asked.ctx.db.write() as tx:
        if not login:
            return [plain(f"You are {_person(tx, user).login} on GitHub.")]
        if text.lower() == "nobody":
            preferences.delete_person(tx, user)
            _stop_daily(tx, user)
            return [plain("I have forgotten your login, and will send you no daily DM.")]
        known = preferences.people_by_user(tx).get(user)
        preferences.save_person(tx, Person(user, login[1], known.daily if known else None))
    return [
        plain(f"You are {login[1]} on GitHub. Now try “mine”, or “daily” for a DM when something is new.")
    ]


def mine(asked: CommandRequest) -> list[Message]:
    with asked.ctx.db.read() as tx:
        login = _person(tx, asked.request.user).login
    # Whatever channel it is asked in, it covers every repository and obeys the asker's own snoozes.
    audience = replace(
        asked.audience, conversation_id=asked.request.user, repos=tuple(sorted(asked.audience.visible))
    )
    return [list_page(asked.ctx, audience, list_mine, login, asked.command.page)]


def daily(asked: CommandRequest) -> list[Message]:
    user, text, display = asked.request.user, asked.command.rest, asked.audience.display
    with asked.ctx.db.write() as tx:
        person = _person(tx, user)
        if text.lower() in ("off", "stop"):
            preferences.save_person(tx, person._replace(daily=None))
            _stop_daily(tx, user)
            return [plain("I will send you no daily DM.")]
        usual = person.daily or Schedule("0 9 * * 1-5", str(display.now.tzinfo))
        schedule = times.schedule(text, usual)
        preferences.save_person(tx, person._replace(daily=schedule))
        cursor = cursors.get(tx, daily_cursor_name(user)) or Cursor(
            records.last_seq(tx), display.now, display.now
        )
        cursors.move(tx, daily_cursor_name(user), cursor._replace(slot=display.now))
    upcoming = replace(display, now=display.now.astimezone(schedule.zone)).moment(
        schedule.next_after(display.now)
    )
    said = f"I will DM you {times.in_words(schedule)}, if others have done something that concerns you."
    return [plain(said).plus(Note(f"Next: {upcoming} · “mine” shows what waits now · “daily off” stops it"))]


def home_tab(ctx: Context, user: str) -> Message:
    with ctx.db.read() as tx:
        audience, person = audience_of_conversation(ctx, tx, user), preferences.people_by_user(tx).get(user)
    if person is None:
        command = audience.display.command
        invitation = f"Say “{command} iam your-github-login”, and this tab will show what waits on you."
        return plain(invitation).plus(*help_message(audience.display).blocks)
    personal = list_page(ctx, audience, list_mine, person.login, 1, _HOME_ROWS)
    return message(
        personal.summary,
        Heading(f"Pull requests for {person.login}"),
        *(block for block in personal.blocks if not isinstance(block, Buttons)),
        Note(f"As of {audience.display.moment(audience.display.now)} · {audience.display.command} help"),
    )


def _person(tx: Connection, user: str) -> Person:
    person = preferences.people_by_user(tx).get(user)
    if person is None:
        raise InputError("I don't know your GitHub login yet.", "Tell me with “iam your-login”.")
    return person


def _stop_daily(tx: Connection, user: str) -> None:
    cursors.forget(tx, daily_cursor_name(user))
    outbox.withdraw(tx, daily_cursor_name(user))
