"""Declares `alerts` and `away`, with which people choose when the bot may write to them."""

from dataclasses import replace
from datetime import timedelta

from bot.app.commands.base import CommandRequest, command
from bot.app.people import load_people
from bot.app.post.alerts import start_alerts, zone_of_member
from bot.app.post.away import welcome_back
from bot.app.post.scheduled import alerts_cursor_name
from bot.commands.parser import choose
from bot.commands.usage import Usage
from bot.errors import InputError
from bot.render.actions import START_ALERTS, STOP_ALERTS, undo
from bot.render.message import Buttons, Message, Note, plain
from bot.render.phrases import DisplayContext
from bot.store import cursors, members
from bot.store.members import DmSettings
from bot.times.periods import future_period

_ALERTS_QUESTIONS = {
    "on": """
        turn on alerts; turn my alerts on; enable alerts; switch alerts on; I want alerts;
        DM me when a pull request becomes mine; notify me whenever my review is requested
    """,
    "off": """
        turn off alerts; turn my alerts off; disable alerts; switch alerts off; stop the alerts;
        no more alerts; stop sending me DMs; I do not want alerts
    """,
}
_AWAY_QUESTIONS = """
    I am on holiday TIME; I am away TIME; I will be away TIME; I am out of office TIME; I am off TIME;
    on vacation TIME; I am going on leave TIME; mark me as away TIME; I will be out TIME; set me away TIME;
    I am off sick TIME; I am travelling TIME, hold my notifications; I am not available TIME; ooo TIME;
    I will be on vacation TIME; I am taking TIME off; I am out TIME; I am unavailable for reviews TIME;
    I am ooo TIME; I am gone TIME; I am at a conference TIME; I am out sick TIME; I am on leave TIME;
    I will be offline TIME; I am out of town TIME; I am not around TIME; I am away TIME, do not ping me
"""
_MAX_AWAY = timedelta(days=366)
_AWAY_HINT = "Say it as in “away until Oct 5”, “away 2 weeks” or “away off”."


@command(
    Usage(
        "alerts",
        "[on|off]",
        "a DM as soon as a PR becomes yours",
        under="mine",
        changes_something=True,
        shows_when_bare=True,
        questions=_ALERTS_QUESTIONS,
        from_question="{kind}",
    )
)
def alerts(asked: CommandRequest) -> list[Message]:
    ctx, user, word = asked.ctx, asked.request.user, asked.command.rest
    with ctx.db.read() as tx:
        people = load_people(ctx, tx)
    is_on = choose(word, ["on", "off"], "on or off") == "on" if word else people.wants_alerts(user)
    if word and is_on and people.is_disputed(asked.known_login()):
        raise InputError("Another member says that they have your login.", "Ask whoever runs the bot.")
    if word:
        with ctx.db.write() as tx:
            members.save_dm_settings(tx, user, load_people(ctx, tx).settings(user)._replace(alerts=is_on))
            if not is_on:
                cursors.forget(tx, alerts_cursor_name(user))
            elif not people.wants_alerts(user):
                start_alerts(ctx, tx, user)
    if not is_on:
        said = "Alerts are off. You still hear when a member assigns you a review, or nudges you."
        return [plain(said).plus(Buttons((START_ALERTS,)))]
    said = "Alerts are on. I will DM you when a PR becomes yours, or its author answers your review."
    hours = Note("They keep to 9:00–18:00 on weekdays, if Slack tells me your time zone.")
    return [plain(said).plus(hours, Buttons((STOP_ALERTS,)))]


@command(
    Usage(
        "away",
        "[period|off]",
        "no DMs, mentions or suggestions for a while, and a catch-up on your return",
        under="mine",
        changes_something=True,
        shows_when_bare=True,
        questions=_AWAY_QUESTIONS,
        from_question="{period}",
    )
)
def away(asked: CommandRequest) -> list[Message]:
    ctx, user, text, display = asked.ctx, asked.request.user, asked.command.rest, asked.audience.display
    with ctx.db.read() as tx:
        people = load_people(ctx, tx)
    settings, has_begun = people.settings(user), user in people.on_hold()
    if not text:
        return [plain(f"{_describe(settings, display)} {_AWAY_HINT}")]
    if text.lower() in ("off", "undo"):
        if has_begun:
            welcome_back(ctx, user)
            return [plain("Welcome back. Your catch-up is on its way, by DM.")]
        settings = settings._replace(away_from=None, away_until=None)
    else:
        display = replace(
            display, now=display.now.astimezone(zone_of_member(asked.api, user) or display.now.tzinfo)
        )
        start, end = future_period(text, display.now)
        if end - display.now > _MAX_AWAY:
            raise InputError("You can be away for at most a year.", "Give a shorter period.")
        if has_begun and start > display.now:  # That ends the present time away.
            welcome_back(ctx, user)
        elif has_begun and settings.away_from:
            start = settings.away_from
        settings = settings._replace(away_from=start, away_until=end)
    with ctx.db.write() as tx:
        members.save_dm_settings(tx, user, settings)
    if settings.away_until is None:
        return [plain(_describe(settings, display))]
    meanwhile = (
        "Meanwhile I will not DM, mention or suggest you, and will say so to anybody who asks for you."
    )
    return [plain(_describe(settings, display)).plus(Note(meanwhile), undo("away off"))]


def _describe(settings: DmSettings, display: DisplayContext) -> str:
    if not (settings.away_from and settings.away_until):
        return "You are not away."
    start = f" from {display.day(settings.away_from)}" if settings.away_from > display.now else ""
    return f"You are away{start} until {display.day(settings.away_until)}, when you get one catch-up."
