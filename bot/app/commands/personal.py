"""Declares `iam` and `daily`, which set things for the person who asks."""

from dataclasses import replace

from sqlalchemy import Connection

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.handing_over import correcting
from bot.app.people import load_people
from bot.app.post.scheduled import daily_cursor_name
from bot.commands.usage import Usage, WordsAfterName
from bot.errors import InputError
from bot.render.actions import START_ALERTS
from bot.render.message import Buttons, Message, Note, plain
from bot.store import corrections, cursors, members, outbox, records
from bot.store.cursors import Cursor
from bot.store.members import Person
from bot.subscription import USUAL_SCHEDULE
from bot.times.schedule import Schedule
from bot.times.schedule_words import in_words, parse_schedule
from bot.typed_names import check_login, unformatted


def _is_no_login(rest: WordsAfterName) -> bool:
    return len(rest.text.split()) > 1 or (rest.is_one_ordinary_word and rest.text.lower() != "nobody")


@command(
    Usage(
        "iam",
        "login",
        "tell me your GitHub login; “iam nobody” forgets it",
        under="mine",
        changes_something=True,
        shows_when_bare=True,
        is_a_sentence=_is_no_login,
    )
)
def iam(asked: CommandRequest) -> list[Message]:
    user, text = asked.request.user, unformatted(asked.command.rest)
    if text == f"@{user}":  # Slack turned the name into a mention
        text = asked.request.user_name or asked.api.user_name(user) or text
    if asked.command.mentions.get(text) == text[1:]:
        raise InputError("Slack turned that name into a mention.", "Type your GitHub login without the @.")
    login = text and check_login(text)
    if not login:
        return [plain(f"You are {asked.known_login()} on GitHub.")]
    with correcting(asked) as tx:
        people = load_people(asked.ctx, tx)
        if people.is_listed(user):
            fix = "Only whoever runs the bot can change that."
            return [plain(f"You are {people.login_of(user)} on GitHub, as my config says. {fix}")]
        if people.is_listed(people.member_of(login)):
            raise InputError(f"My config says that another member is {login}.", "Ask whoever runs the bot.")
        if text.lower() == "nobody":
            members.delete_person(tx, user)
            members.save_dm_settings(tx, user, people.settings(user)._replace(alerts=None))
            _stop_daily(tx, user)
            return [plain("I have forgotten your login, and will send you no daily DM or alert.")]
        known = people.from_iam.get(user)
        members.save_person(tx, Person(user, login, known.daily if known else None))
        if load_people(asked.ctx, tx).is_disputed(login):
            said = f"You are {login} on GitHub, but another member says so too, so I will DM neither of you."
            return [plain(f"{said} Whoever runs the bot can settle it under [people].")]
        for ref, correction in corrections.without_a_login(tx, user):
            corrections.save(tx, ref, replace(correction, login=login))
    said = f"You are {login} on GitHub. Now try “mine”, or “daily” for a DM when something is new."
    offer = (Note("With “alerts on”, you get a DM as soon as a PR becomes yours."), Buttons((START_ALERTS,)))
    return [plain(said).plus(*(() if people.wants_alerts(user) else offer))]


@command(
    Usage(
        "daily",
        "[schedule|off]",
        "a DM when something is new for you",
        under="mine",
        changes_something=True,
    )
)
def daily(asked: CommandRequest) -> list[Message]:
    user, text, display = asked.request.user, asked.command.rest, asked.audience.display
    login = asked.known_login()
    with asked.ctx.db.write() as tx:
        person = members.people_by_user(tx).get(user) or Person(user, login)
        if text.lower() in ("off", "stop"):
            members.save_person(tx, person._replace(daily=None))
            _stop_daily(tx, user)
            return [plain("I will send you no daily DM.")]
        usual = person.daily or Schedule(USUAL_SCHEDULE, str(display.now.tzinfo))
        schedule = parse_schedule(text, usual)
        members.save_person(tx, person._replace(daily=schedule))
        cursor = cursors.get(tx, daily_cursor_name(user)) or Cursor(
            records.last_seq(tx), display.now, display.now
        )
        cursors.move(tx, daily_cursor_name(user), cursor._replace(slot=display.now))
    upcoming = replace(display, now=display.now.astimezone(schedule.zone)).moment(
        schedule.next_after(display.now)
    )
    said = f"I will DM you {in_words(schedule)}, if others have done something that concerns you."
    return [plain(said).plus(Note(f"Next: {upcoming} · “mine” shows what waits now · “daily off” stops it"))]


def _stop_daily(tx: Connection, user: str) -> None:
    cursors.forget(tx, daily_cursor_name(user))
    outbox.withdraw(tx, daily_cursor_name(user))
