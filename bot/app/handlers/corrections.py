"""Handles `turn`, `claim` and `unclaim`, with which people correct what the mail shows."""

from bot.app.handlers.request import CommandRequest
from bot.app.ingest.derive import refresh_statuses
from bot.commands.turns import parse_turn, unknown_login
from bot.errors import InputError
from bot.model import Correction, Status
from bot.names import contains_ignoring_case
from bot.render.message import Buttons, Message, Note, reply
from bot.render.verdicts import turn_phrase
from bot.store import accounts, corrections, preferences, status_cache


def turn(asked: CommandRequest) -> list[Message]:
    status = _live_item(asked, takes_more=True)
    item = asked.audience.display.item(status)
    wanted = parse_turn(asked.other_words(), status.author, asked.login_of)
    if wanted is None:
        standing = next((c for c in status.corrections if not c.is_claim), None)
        if not standing:
            return [reply("Nobody has set the turn of ", item, ".")]
        after = _change(asked, status, standing, undo=True)
        return asked.announce(status.ref, reply(f"{asked.name()} reset ", item, f": {turn_phrase(after)}."))
    turn, login = wanted
    login = login and _known_login(asked, status, login)
    correction = Correction(asked.request.user, asked.name(), asked.ctx.clock.now(), turn, login)
    after = _change(asked, status, correction)
    done = reply(f"{correction.by} set ", item, f" to {turn_phrase(after)}, until somebody acts on it.")
    return asked.announce(status.ref, done.plus(Buttons((("Undo", f"turn {status.ref} undo"),))))


def claim(asked: CommandRequest) -> list[Message]:
    status, login = _live_item(asked), asked.login()
    if login and contains_ignoring_case(login, [status.author]):
        raise InputError("That is your own pull request.", "Somebody else has to review it.")
    correction = Correction(asked.request.user, asked.name(), asked.ctx.clock.now(), None, login)
    _change(asked, status, correction)
    done = reply(f"{correction.by} will review ", asked.audience.display.item(status), ".").plus(
        None if login else Note("With “iam” and your GitHub login, a claim also shows in “mine”."),
        Buttons((("Undo", f"unclaim {status.ref}"),)),
    )
    return asked.announce(status.ref, done)


def unclaim(asked: CommandRequest) -> list[Message]:
    status = _live_item(asked)
    item = asked.audience.display.item(status)
    own = next((c for c in status.corrections if c.is_claim and c.user == asked.request.user), None)
    if not own:
        return [reply("You have not claimed ", item, ". Only its claimant can take a claim back.")]
    _change(asked, status, own, undo=True)
    return asked.announce(status.ref, reply(f"{own.by} will not review ", item, " after all."))


def _known_login(asked: CommandRequest, status: Status, typed: str) -> str:
    """Return a login as its owner spells it. It must be one that has acted, been named or said `iam`."""
    with asked.ctx.db.read() as tx:
        members = (person.login for person in preferences.people_by_user(tx).values())
        known = [*status.participants, *status.called_in, *members]
        if not contains_ignoring_case(typed, known):
            known += sorted(accounts.logins(tx, asked.audience.visible))
    for login in known:
        if login.lower() == typed.lower():
            return login
    raise unknown_login(typed, known)


def _live_item(asked: CommandRequest, *, takes_more: bool = False) -> Status:
    status = asked.find_item(asked.audience, offline=True, takes_more=True).status
    if not takes_more and (extra := asked.other_words()):
        fix = f"To give it to somebody else, use “turn {status.ref.number} login”."
        raise InputError(f"“{asked.command.name}” takes only a pull request, and not “{extra}”.", fix)
    if status.ended:
        raise InputError(f"{asked.audience.display.number(status.ref)} has ended.", "It waits on nobody.")
    return status


def _change(asked: CommandRequest, status: Status, correction: Correction, *, undo: bool = False) -> Status:
    """Store or remove a correction, and return the status that results."""
    ctx = asked.ctx
    with ctx.db.write() as tx:
        (corrections.remove if undo else corrections.save)(tx, status.ref, correction)
    refresh_statuses(ctx)
    with ctx.db.read() as tx:
        return status_cache.get(tx, [status.ref])[0]
