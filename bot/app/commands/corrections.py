"""Declares `turn`, `claim` and `unclaim`, with which people correct what the mail shows."""

from collections.abc import Callable, Collection
from difflib import get_close_matches

from bot.app.commands.base import CommandRequest, command
from bot.app.ingest.derive import refresh_statuses
from bot.commands.questions.interpret import has_unlikely_arguments
from bot.commands.usage import HelpSection, Usage, WordsAfterName
from bot.errors import InputError
from bot.model import Correction, Status, Turn
from bot.names import contains_ignoring_case, is_same_login
from bot.render.message import Buttons, Message, Note, reply
from bot.render.verdicts import turn_phrase
from bot.store import preferences, repo_facts, status_cache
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
}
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
    drop my claim on PR; somebody else has to take PR, I can not
"""
_TURNS = {
    "author": Turn.AUTHOR,
    "reviewer": Turn.REVIEWERS,
    "reviewers": Turn.REVIEWERS,
    "committer": Turn.COMMITTER,
    "committers": Turn.COMMITTER,
}
_UNDO = ("undo", "reset", "clear", "off")
_TURN_HINT = "Say author, reviewers, committer or a GitHub login; or undo."


def _is_no_turn(rest: WordsAfterName) -> bool:
    # "turn author" only lacks its number.
    return len(rest.words) != 1 and has_unlikely_arguments(rest, most_words=3)


@command(
    Usage(
        "turn",
        "1234 author|reviewers|committer|login|undo",
        "correct whose turn it is",
        under="claim",
        changes_something=True,
        questions=_TURN_QUESTIONS,
        from_question="{pr} {person_or_kind}",
        is_a_sentence=_is_no_turn,
    )
)
def turn(asked: CommandRequest) -> list[Message]:
    status = _live_item(asked, takes_more=True)
    item = asked.audience.display.item(status)
    wanted = _parse_turn(asked.other_words(), status.author, asked.login_of)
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


@command(
    Usage(
        "claim",
        "1234",
        "say that you will review it",
        help_section=HelpSection.ACT,
        changes_something=True,
        questions=_CLAIM_QUESTIONS,
        from_question="{pr}",
    )
)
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


@command(
    Usage(
        "unclaim",
        "1234",
        "take that back",
        under="claim",
        is_undo=True,
        changes_something=True,
        questions=_UNCLAIM_QUESTIONS,
        from_question="{pr}",
    )
)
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
            known += sorted(repo_facts.logins(tx, asked.audience.visible))
    for login in known:
        if login.lower() == typed.lower():
            return login
    raise _unknown_login(typed, known)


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
        (preferences.remove_correction if undo else preferences.save_correction)(tx, status.ref, correction)
    refresh_statuses(ctx)
    with ctx.db.read() as tx:
        return status_cache.get(tx, [status.ref])[0]


def _unknown_login(login: str, known: Collection[str]) -> InputError:
    """Return the error for a word that is neither a turn nor a login that has been seen."""
    spelling = {name.lower(): name for name in known}
    near = [f"Did you mean {spelling[name]}?" for name in get_close_matches(login.lower(), spelling, n=1)]
    return InputError(f"“{login}” is no turn, and no login that I have seen.", " ".join([*near, _TURN_HINT]))


def _parse_turn(
    text: str, author: str | None, login_of: Callable[[str], str]
) -> tuple[Turn, str | None] | None:
    """Return the turn and the login that it names, if any. None means to undo."""
    words = [word for word in text.strip(" .").split() if word.lower() not in ("to", "the")]
    if len(words) != 1:
        raise InputError(f"“{text}” is not one turn or login." if words else "Whose turn is it?", _TURN_HINT)
    word = unformatted(words[0])
    if word.lower() in _UNDO:
        return None
    if word.lower() in _TURNS:
        return _TURNS[word.lower()], None
    login = login_of(word)
    return (Turn.AUTHOR, None) if is_same_login(login, author) else (Turn.REVIEWERS, login)
