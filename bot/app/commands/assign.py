"""Declares `assign`, which hands a review to somebody."""

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.handing_over import (
    Reviewer,
    UnknownLoginError,
    ask_to_review,
    correcting,
    live_item,
    reviewer_named,
    save_correction,
    suggestions,
    tell_those_taken_off,
    words_after_the_pr,
)
from bot.commands.questions.interpret import has_unlikely_arguments
from bot.commands.usage import HelpSection, Usage, WordsAfterName
from bot.errors import InputError
from bot.model import Correction, Status
from bot.names import is_same_login
from bot.render.actions import claim, undo
from bot.render.message import Buttons, Message, Note, reply
from bot.review.turn.corrections import claims_of
from bot.store import corrections

_ASSIGN_QUESTIONS = {
    "": """
        assign PR to PERSON; give PR to PERSON; hand PR to PERSON; hand PR over to PERSON;
        have PERSON review PR; put PERSON on PR; make PERSON the reviewer of PR; get PERSON to look at PR;
        request a review of PR from PERSON; reassign PR to PERSON; pass PR on to PERSON;
        PERSON should review PR; let PERSON take PR; delegate PR to PERSON; send PR to PERSON;
        can you ask PERSON to take a look at PR; I want PERSON to review PR; ask PERSON to review PR
    """,
    "nobody": "unassign PR; unassign PERSON from PR; take PERSON off PR; cancel the assignment of PR",
}
_NOBODY = ("nobody", "none", "undo", "off")
_HINT = "Give a GitHub login, mention a member, or say me or nobody."


def _is_no_assignment(rest: WordsAfterName) -> bool:
    # "Assign 12 to me" has always meant `claim`.
    return has_unlikely_arguments(rest, most_words=2) or rest.text.lower().endswith(" to me")


@command(
    Usage(
        "assign",
        "1234 [login|@member|me|nobody]",
        "hand the review to somebody, who gets a DM and can say no",
        help_section=HelpSection.ACT,
        changes_something=True,
        questions=_ASSIGN_QUESTIONS,
        from_question="{prs} {person_or_kind}",
        is_a_sentence=_is_no_assignment,
    )
)
def assign(asked: CommandRequest) -> list[Message]:
    status = live_item(asked)
    words = words_after_the_pr(asked)
    if not words:
        return [_whom(asked, status)]
    if len(words) > 1:
        raise InputError("A review is assigned to one person.", _HINT)
    if words[0].lower() in _NOBODY:
        return _unassign(asked, status)
    return _assign(asked, status, _reviewer(asked, status, words[0]))


def _whom(asked: CommandRequest, status: Status) -> Message:
    display = asked.audience.display
    with asked.ctx.db.read() as tx:
        suggested = suggestions(asked, tx, status)
    nobody = [("Unassign", f"assign {status.ref} nobody")] if status.assignment else []
    return reply("Who should review ", display.item(status), "?").plus(
        *suggested.blocks,
        Buttons((*claim(status, display), *nobody)),
        Note(
            f"For anybody else: {display.command} assign {display.number(status.ref)} and a login or @member"
        ),
    )


def _reviewer(asked: CommandRequest, status: Status, word: str) -> Reviewer:
    try:
        reviewer = reviewer_named(asked, status, word, may_be_new=word.startswith("@"))
    except UnknownLoginError as error:
        raise InputError(error.cause, f"{error.fix} If it is right, write it as @{word}.".strip()) from None
    if reviewer.login and is_same_login(reviewer.login, status.author):
        raise InputError(f"{reviewer.name} wrote that pull request.", "Somebody else has to review it.")
    if asked.ctx.rules.is_bot(reviewer.login):
        raise InputError(f"{reviewer.name} is a bot.", _HINT)
    return reviewer


def _assign(asked: CommandRequest, status: Status, reviewer: Reviewer) -> list[Message]:
    ref, item, by = status.ref, asked.audience.display.item(status), asked.name()
    assignment = Correction(
        asked.request.user,
        by,
        asked.ctx.clock.now(),
        login=reviewer.login,
        assignee=reviewer.name,
        assignee_user=reviewer.user,
    )
    with correcting(asked) as tx:
        before = asked.status_in(tx, ref)
        last = before.assignment
        if last and last.is_about(reviewer.user, reviewer.login) and not before.set_turn:
            again = Buttons((("Nudge", f"nudge {ref}"),))
            return [reply(item, f" is assigned to {last.assignee} already.").plus(again)]
        save_correction(tx, ref, assignment)
        tell_those_taken_off(asked, tx, before, by)
        told = ask_to_review(asked, tx, asked.status_in(tx, ref), reviewer, by)
    done = reply(f"{by} assigned ", item, f" to {reviewer.name}.")
    return asked.announce(ref, done.plus(*told, _undo(status, last)))


def _unassign(asked: CommandRequest, status: Status) -> list[Message]:
    item, by = asked.audience.display.item(status), asked.name()
    with correcting(asked) as tx:
        before = asked.status_in(tx, status.ref)
        if (last := before.assignment) is None:
            return [reply(item, " is assigned to nobody.")]
        for old in (last, *claims_of(last, before.corrections)):
            corrections.remove(tx, status.ref, old)
        tell_those_taken_off(asked, tx, before, by)
    done = reply(f"{by} took ", item, f" back from {last.assignee}.")
    return asked.announce(status.ref, done.plus(_undo(status, last)))


def _undo(status: Status, last: Correction | None) -> Buttons:
    if last is None:
        return undo(f"assign {status.ref} nobody")
    return undo(f"assign {status.ref} " + (f"@{last.login}" if last.login else f"<@{last.assignee_user}>"))
