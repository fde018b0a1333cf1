"""Handles `iam`, `mine` and `daily`, and builds the Home tab."""

from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import as_still_visible, audience_of_conversation
from bot.app.context import Context
from bot.app.handlers.request import CommandRequest
from bot.app.post.scheduled import daily_cursor_name
from bot.app.query.lists import list_mine, list_page, list_theirs
from bot.errors import InputError
from bot.render.help import help_message
from bot.render.message import Buttons, Heading, Message, Note, message, plain
from bot.store import cursors, outbox, preferences, records
from bot.store.cursors import Cursor
from bot.store.preferences import Person
from bot.subscription import USUAL_SCHEDULE
from bot.times.schedule import Schedule
from bot.times.schedule_words import in_words, parse_schedule
from bot.typed_names import check_login, unformatted

_HOME_ROWS = 20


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
        with asked.ctx.db.read() as tx:
            lister, login, snoozes_of = list_mine, _person(tx, asked.request.user).login, asked.request.user
    return [
        list_page(asked.ctx, replace(audience, conversation_id=snoozes_of), lister, login, asked.command.page)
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


def home_tab(ctx: Context, user: str) -> Message:
    with ctx.db.read() as tx:
        audience, person = audience_of_conversation(ctx, tx, user), preferences.people_by_user(tx).get(user)
    if person is None:
        command = audience.display.command
        invitation = f"Say “{command} iam your-github-login”, and this tab will show what waits on you."
        return plain(invitation).plus(*help_message(audience.display).blocks)
    personal = as_still_visible(
        ctx, audience, lambda reader: list_page(ctx, reader, list_mine, person.login, 1, _HOME_ROWS)
    )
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
