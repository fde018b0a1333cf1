"""Declares `claim` and `unclaim`, with which people take a review or take themselves off it."""

from sqlalchemy import Connection

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.handing_over import correcting, live_item, notice, save_correction
from bot.app.people import load_people
from bot.app.post.direct_messages import tell
from bot.commands.usage import Usage
from bot.errors import InputError
from bot.model import Correction, CorrectionKind, Status, Turn
from bot.names import contains_ignoring_case
from bot.render.actions import undo
from bot.render.message import Buttons, Message, Note, reply
from bot.store import corrections
from bot.store.notices import NoticeKind

_CLAIM_QUESTIONS = """
    I will review PR; I can take PR; assign PR to me; PR is mine; put me down for PR; let me take PR;
    I am reviewing PR; I am on PR; I will pick up PR; leave PR to me; make me the reviewer of PR;
    dibs on PR; I will look at PR TIME; I got PR; sign me up to review PR; I will handle PR; taking PR;
    give PR to me; I will take PR; I will do the review of PR; I will grab PR TIME;
    mark me as reviewing PR; PR, I can do that one; count me in for PR; I volunteer for PR;
    I am taking PR for review
"""
_UNCLAIM_QUESTIONS = """
    I can not review PR after all; take me off PR; unassign me from PR; I will not get to PR;
    drop my claim on PR; somebody else has to take PR, I can not; remove me from PR; not me on PR;
    I am not the right person for PR; I have no time for PR; count me out of PR; I pass on PR;
    PR is not mine; I will not review PR; take me off the review of PR; I decline PR
"""


@command(
    Usage(
        "claim",
        "1234 [undo]",
        "say that you will review it",
        under="assign",
        changes_something=True,
        questions=_CLAIM_QUESTIONS,
        from_question="{prs}",
    )
)
def claim(asked: CommandRequest) -> list[Message]:
    status, by, login = live_item(asked), asked.name(), asked.login()
    item = asked.audience.display.item(status)
    if _is_undo(asked, status):
        done = _undo(asked, status, CorrectionKind.CLAIM, f"{by} has taken back the offer to review")
        return asked.announce(status.ref, done) if done else [reply("You have not claimed ", item, ".")]
    if login and contains_ignoring_case(login, [status.author]):
        raise InputError("That is your own pull request.", "Somebody else has to review it.")
    new = Correction(asked.request.user, by, asked.ctx.clock.now(), login=login)
    with correcting(asked) as tx:
        before = asked.status_in(tx, status.ref)
        if declined := _own(asked, before, CorrectionKind.DECLINE):  # They answer the same request anew.
            corrections.remove(tx, status.ref, declined)
        save_correction(tx, status.ref, new)
        if not _own(asked, before, CorrectionKind.CLAIM):
            _tell_askers(asked, tx, asked.status_in(tx, status.ref), new, f"{by} will review")
    done = reply(f"{by} will review ", item, ".").plus(
        None if login else Note("With “iam” and your GitHub login, a claim also shows in “mine”."),
        undo(f"claim {status.ref} undo"),
    )
    return asked.announce(status.ref, done)


@command(
    Usage(
        "unclaim",
        "1234 [undo]",
        "take yourself off it, whatever put you on it",
        ("decline",),
        under="assign",
        changes_something=True,
        questions=_UNCLAIM_QUESTIONS,
        from_question="{prs}",
    )
)
def unclaim(asked: CommandRequest) -> list[Message]:
    status, by, user = live_item(asked), asked.name(), asked.request.user
    item = asked.audience.display.item(status)
    if _is_undo(asked, status):
        done = _undo(asked, status, CorrectionKind.DECLINE, f"{by} is back on")
        return (
            asked.announce(status.ref, done)
            if done
            else [reply("You have not taken yourself off ", item, ".")]
        )
    with correcting(asked) as tx:
        before, logins = asked.status_in(tx, status.ref), load_people(asked.ctx, tx).own_logins(user)
        if any(contains_ignoring_case(login, [status.author]) for login in logins):
            hand_back = (("It waits on reviewers", f"turn {status.ref} reviewers"),)
            return [
                reply(item, " is your own.").plus(Buttons(hand_back if status.turn is Turn.AUTHOR else ()))
            ]
        put_on = [correction for correction in before.corrections if not correction.declines]
        named = [
            *before.waiting_on,
            *before.called_in,
            *before.asked_through_teams,
            *(c.login for c in put_on),
        ]
        login = next((login for login in logins if contains_ignoring_case(login, named)), None)
        if not (login or any(correction.member == user for correction in put_on)):
            hint = (
                "" if logins else "I can only see a request for a login that you alone have given with “iam”."
            )
            return [reply("You have not claimed ", item, ", and it does not wait on you.").plus(Note(hint))]
        new = Correction(user, by, asked.ctx.clock.now(), login=login, declines=True)
        save_correction(tx, status.ref, new)
        _tell_askers(asked, tx, before, new, f"{by} will not review")
    is_requested = login and contains_ignoring_case(login, status.requested)
    done = reply(f"{by} will not review ", item, ".").plus(
        Note("GitHub still shows the request, since I change nothing there.") if is_requested else None,
        Buttons((("Assign…", f"assign {status.ref}"), ("Undo", f"unclaim {status.ref} undo"))),
    )
    return asked.announce(status.ref, done)


def _is_undo(asked: CommandRequest, status: Status) -> bool:
    extra = asked.other_words()
    if extra and extra.lower() != "undo":
        fix = f"To give it to somebody else, use “assign {status.ref.number} login”."
        raise InputError(f"“{asked.command.name}” takes only a pull request, and not “{extra}”.", fix)
    return bool(extra)


def _own(asked: CommandRequest, status: Status, kind: CorrectionKind) -> Correction | None:
    return next((c for c in status.corrections if c.kind is kind and c.user == asked.request.user), None)


def _undo(asked: CommandRequest, status: Status, kind: CorrectionKind, words: str) -> Message | None:
    """Remove the user's claim or decline, and return the reply. None if they have none."""
    with correcting(asked) as tx:
        if (own := _own(asked, asked.status_in(tx, status.ref), kind)) is None:
            return None
        corrections.remove(tx, status.ref, own)
        _tell_askers(asked, tx, asked.status_in(tx, status.ref), own, words)
    return reply(f"{words} ", asked.audience.display.item(status), ".")


def _tell_askers(
    asked: CommandRequest, tx: Connection, status: Status, answer: Correction, words: str
) -> None:
    """DM whoever had assigned it to the one who answers, or had set the turn to them."""
    askers = {c.user for c in status.corrections if c.is_about(answer.user, answer.login)}
    for user in sorted(askers - {answer.user}):
        tell(asked.ctx, tx, notice(asked, user, status.ref, NoticeKind.ANSWER, words))
