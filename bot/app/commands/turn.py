"""Declares `turn`, with which people correct whose turn it is, or say that it has ended."""

from dataclasses import replace

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.handing_over import (
    Reviewer,
    UnknownLoginError,
    ask_to_review,
    check_not_ended,
    correcting,
    reviewer_named,
    save_correction,
    tell_those_taken_off,
    words_after_the_pr,
)
from bot.commands.questions.interpret import has_unlikely_arguments
from bot.commands.usage import Usage, WordsAfterName
from bot.errors import InputError
from bot.model import Correction, Status, Turn
from bot.names import is_same_login
from bot.render.actions import undo
from bot.render.message import Message, reply
from bot.render.verdicts import turn_phrase
from bot.store import corrections
from bot.typed_names import unformatted

_TURN_QUESTIONS = {
    "author": """
        PR is really waiting on the author; the ball is with the author on PR; set PR to the author;
        mark PR as waiting on the author; that is wrong, PR is the author's turn; hand PR back to the author;
        PR is not my turn, the author has to act; move PR to the author; PR should be on the author;
        PR is not waiting on me, it is on the author; wrong, the author needs to fix PR;
        flip PR to the author; PR is waiting for the author, not for reviewers
    """,
    "reviewers": """
        PR is really waiting on reviewers; set PR to reviewers; mark PR as needing review;
        that is wrong, PR is the reviewer's turn; hand PR back to the reviewers; PR is actually with PERSON;
        the author already replied, PR should be with the reviewers; move PR to PERSON;
        it is PERSON's turn on PR; PR is not on the author, it is waiting for review; flip PR to reviewers;
        I answered on PR, it is the reviewers' move
    """,
    "committer": """
        mark PR as ready to merge; set PR to committer; PR is actually just waiting for a committer;
        move PR to ready
    """,
    "ended": """
        mark PR as ended; PR has already ended; mark PR as merged; mark PR as closed; PR is already merged;
        PR was already closed; PR was merged long ago, take it off the list; PR is not open any more
    """,
}
_TURNS = {
    "author": Turn.AUTHOR,
    "reviewer": Turn.REVIEWERS,
    "reviewers": Turn.REVIEWERS,
    "committer": Turn.COMMITTER,
    "committers": Turn.COMMITTER,
    "ended": Turn.NOBODY,
}
_UNDO = ("undo", "reset", "clear", "off")
_TURN_HINT = "Say author, reviewers, committer, ended or a GitHub login; or undo."


def _is_no_turn(rest: WordsAfterName) -> bool:
    # "turn author" only lacks its number.
    return len(rest.words) != 1 and has_unlikely_arguments(rest, most_words=3)


@command(
    Usage(
        "turn",
        "1234 author|reviewers|committer|ended|login|undo",
        "correct whose turn it is",
        under="assign",
        changes_something=True,
        questions=_TURN_QUESTIONS,
        from_question="{prs} {person_or_kind}",
        is_a_sentence=_is_no_turn,
    )
)
def turn(asked: CommandRequest) -> list[Message]:
    status = asked.find_item(asked.audience, offline=True, takes_more=True).status
    word = _the_one_word(asked)
    if word.lower() in _UNDO and status.set_turn:  # It may be what has ended it.
        return _reset(asked, status, status.set_turn)
    check_not_ended(asked, status)
    item = asked.audience.display.item(status)
    if word.lower() in _UNDO:
        return [reply("Nobody has set the turn of ", item, ".")]
    whose, reviewer = _turn_named(asked, status, word)
    new = Correction(asked.request.user, asked.name(), asked.ctx.clock.now(), whose)
    if reviewer:
        new = replace(new, login=reviewer.login, assignee_user=reviewer.user)
    with correcting(asked) as tx:
        before = asked.status_in(tx, status.ref)
        save_correction(tx, status.ref, new)
        tell_those_taken_off(asked, tx, before, new.by)
        after = asked.status_in(tx, status.ref)
        knows_already = before.set_turn and before.set_turn.is_about(new.member, new.login)
        told = ask_to_review(asked, tx, after, reviewer, new.by) if reviewer and not knows_already else []
    done = reply(f"{new.by} set ", item, f" to {turn_phrase(after)}, until somebody acts on it.")
    return asked.announce(status.ref, done.plus(*told, undo(f"turn {status.ref} undo")))


def _reset(asked: CommandRequest, status: Status, last: Correction) -> list[Message]:
    by = asked.name()
    with correcting(asked) as tx:
        corrections.remove(tx, status.ref, last)
        tell_those_taken_off(asked, tx, status, by)
        after = asked.status_in(tx, status.ref)
    done = reply(f"{by} reset ", asked.audience.display.item(status), f": {turn_phrase(after)}.")
    return asked.announce(status.ref, done)


def _the_one_word(asked: CommandRequest) -> str:
    text, words = asked.other_words(), words_after_the_pr(asked)
    if len(words) != 1:
        raise InputError(f"“{text}” is not one turn or login." if words else "Whose turn is it?", _TURN_HINT)
    return unformatted(words[0])


def _turn_named(asked: CommandRequest, status: Status, word: str) -> tuple[Turn, Reviewer | None]:
    if word.lower() in _TURNS:
        return _TURNS[word.lower()], None
    typed = asked.known_login() if word.lower() == "me" else asked.login_of(word)
    if is_same_login(typed, status.author):
        return Turn.AUTHOR, None
    try:
        return Turn.REVIEWERS, reviewer_named(asked, status, typed)
    except UnknownLoginError as error:
        cause = f"“{typed}” is no turn, and no login that I have seen."
        raise InputError(cause, f"{error.fix} {_TURN_HINT}".strip()) from None
