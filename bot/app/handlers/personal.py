"""Handles `iam`, `mine`, `catchup` and `daily`."""

from dataclasses import replace
from typing import NoReturn

from sqlalchemy import Connection

from bot.app.handlers.request import CommandRequest
from bot.app.post.scheduled import daily_cursor_name
from bot.app.query.catchup import catchup_answer
from bot.app.query.lists import list_mine, list_page, list_theirs
from bot.errors import InputError
from bot.render.message import Message, Note, plain
from bot.store import cursors, outbox, preferences, records
from bot.store.cursors import Cursor
from bot.store.preferences import Person
from bot.subscription import USUAL_SCHEDULE
from bot.times.schedule import Schedule
from bot.times.schedule_words import in_words, parse_schedule
from bot.typed_names import check_login, unformatted


def iam(asked: CommandRequest) -> list[Message]:
    user, text = asked.request.user, unformatted(asked.command.rest)
    if text == f"@{user}":  # Slack turned the name into a mention
        text = asked.request.user_name or asked.api.user_name(user) or text
    if asked.command.mentions.get(text) == text[1:]:
        raise InputError("Slack turned that name into a mention.", "Type your GitHub login without the @.")
    login = text and check_login(text)
    with asked.ctx.db.write() as tx:
        if not login:
            return [plain(f"You are {_person(tx, user).login} on GitHub.")]
        if text.lower() == "nobody":
            preferences.delete_person(tx, user)
            _stop_daily(tx, user)
            return [plain("I have forgotten your login, and will send you no daily DM.")]
        known = preferences.people_by_user(tx).get(user)
        preferences.save_person(tx, Person(user, login, known.daily if known else None))
    return [plain(f"You are {login} on GitHub. Now try “mine”, or “daily” for a DM when something is new.")]


def mine(asked: CommandRequest) -> list[Message]:
    # Whatever channel it is asked in, it covers every repository.
    audience = replace(asked.audience, repos=tuple(sorted(asked.audience.visible)))
    if asked.command.rest:
        lister, login, snoozes_of = list_theirs, asked.login_of(asked.command.rest), None
    else:
        lister, login, snoozes_of = list_mine, asked.login() or _unknown_login(), asked.request.user
    return [
        list_page(asked.ctx, replace(audience, conversation_id=snoozes_of), lister, login, asked.command.page)
    ]


def catchup(asked: CommandRequest) -> list[Message]:
    reader = None if asked.only_says else asked.request.user
    return [
        catchup_answer(
            asked.ctx, asked.audience, asked.login(), asked.command.rest, asked.command.page, reader
        )
    ]


def daily(asked: CommandRequest) -> list[Message]:
    user, text, display = asked.request.user, asked.command.rest, asked.audience.display
    with asked.ctx.db.write() as tx:
        person = _person(tx, user)
        if text.lower() in ("off", "stop"):
            preferences.save_person(tx, person._replace(daily=None))
            _stop_daily(tx, user)
            return [plain("I will send you no daily DM.")]
        usual = person.daily or Schedule(USUAL_SCHEDULE, str(display.now.tzinfo))
        schedule = parse_schedule(text, usual)
        preferences.save_person(tx, person._replace(daily=schedule))
        cursor = cursors.get(tx, daily_cursor_name(user)) or Cursor(
            records.last_seq(tx), display.now, display.now
        )
        cursors.move(tx, daily_cursor_name(user), cursor._replace(slot=display.now))
    upcoming = replace(display, now=display.now.astimezone(schedule.zone)).moment(
        schedule.next_after(display.now)
    )
    said = f"I will DM you {in_words(schedule)}, if others have done something that concerns you."
    return [plain(said).plus(Note(f"Next: {upcoming} · “mine” shows what waits now · “daily off” stops it"))]


def _person(tx: Connection, user: str) -> Person:
    return preferences.people_by_user(tx).get(user) or _unknown_login()


def _unknown_login() -> NoReturn:
    raise InputError("I don't know your GitHub login yet.", "Tell me with “iam your-login”.")


def _stop_daily(tx: Connection, user: str) -> None:
    cursors.forget(tx, daily_cursor_name(user))
    outbox.withdraw(tx, daily_cursor_name(user))
