"""What `assign`, `turn`, `claim` and `nudge` share: naming a reviewer, storing a change, and sending DMs."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from sqlalchemy import Connection

from bot.app.commands.base import CommandRequest
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.people import People, load_people
from bot.app.post.direct_messages import Told, tell
from bot.app.query.loading import suggested_reviewers
from bot.errors import InputError
from bot.model import Correction, Ref, Status
from bot.names import contains_ignoring_case
from bot.render.actions import assign_buttons
from bot.render.message import Block, Message, Note, Text, line, message
from bot.render.notifications import words_to_paste
from bot.render.reviewers import could_review
from bot.review.turn.corrections import replaced_by
from bot.store import corrections, preferences, repo_facts
from bot.store.notices import Notice, NoticeKind
from bot.typed_names import check_login, unformatted


class Reviewer(NamedTuple):
    """Somebody who has a GitHub login, is a Slack member, or both."""

    name: str
    login: str | None
    user: str | None


class UnknownLoginError(InputError):
    """Its `fix` offers a login that is spelled alike, or is empty."""


def live_item(asked: CommandRequest) -> Status:
    """Return the item that the command names, which must not have ended."""
    status = asked.find_item(asked.audience, offline=True, takes_more=True).status
    check_not_ended(asked, status)
    return status


def check_not_ended(asked: CommandRequest, status: Status) -> None:
    if status.ended:
        raise InputError(f"{asked.audience.display.number(status.ref)} has ended.", "It waits on nobody.")


def words_after_the_pr(asked: CommandRequest) -> list[str]:
    """Return the words that name a person or a turn. `other_words` would take a last "me" for filler."""
    words = [word for word in asked.other_words().strip(" .").split() if word.lower() not in ("to", "the")]
    return words or (["me"] if asked.command.rest.lower().endswith(" me") else [])


def reviewer_named(asked: CommandRequest, status: Status, word: str, *, may_be_new: bool = False) -> Reviewer:
    """Return whom "me", a mention or a login stands for. An unseen login is refused unless `may_be_new`."""
    word = unformatted(word)
    user = asked.request.user if word.lower() in ("me", "myself") else asked.command.mentions.get(word)
    with asked.ctx.db.read() as tx:
        people = load_people(asked.ctx, tx)
        if user is None:
            login = _as_spelled(asked, tx, status, people, check_login(word), may_be_new=may_be_new)
            return Reviewer(login, login, people.member_of(login))
    if own := people.own_logins(user):
        return Reviewer(own[0], own[0], user)
    if user == asked.request.user:
        return Reviewer(asked.name(), None, user)
    # Slack gives the name of somebody who is mentioned only in a slash command.
    name = word.removeprefix("@") if word != f"@{user}" else asked.api.user_name(user)
    return Reviewer(name or f"member {user}", None, user)


@contextmanager
def correcting(asked: CommandRequest) -> Iterator[Connection]:
    """Open a write transaction. Afterwards, bring the statuses that lists read up to date."""
    with asked.ctx.db.write() as tx:
        yield tx
    refresh_statuses_if_writable(asked.ctx)


def save_correction(tx: Connection, ref: Ref, correction: Correction) -> None:
    """Store a correction, and remove those that it replaces."""
    for old in replaced_by(correction, corrections.of_item(tx, ref)):
        corrections.remove(tx, ref, old)
    corrections.save(tx, ref, correction)


def notice(asked: CommandRequest, user: str, ref: Ref, kind: NoticeKind, words: str) -> Notice:
    return Notice(user, ref, kind, asked.request.user, words, asked.ctx.clock.now())


def ask_to_review(
    asked: CommandRequest, tx: Connection, status: Status, reviewer: Reviewer, by: str
) -> Sequence[Block]:
    """DM a reviewer, and return what the asker should know of that."""
    if reviewer.user == asked.request.user:
        return []
    if reviewer.user is None:
        return not_in_slack(load_people(asked.ctx, tx), [reviewer.name], status)
    preferences.unsnooze(tx, reviewer.user, status.ref)
    request = notice(asked, reviewer.user, status.ref, NoticeKind.REQUEST, f"{by} asks you to review")
    told = tell(asked.ctx, tx, request, with_card=True)
    if told is Told.NOW:
        return [Note(f"I have sent {reviewer.name} a DM, and will tell {by} the answer.")]
    return [
        why_not_told(asked, tx, reviewer, told),
        *suggestions(asked, tx, status, but=reviewer.login).blocks,
    ]


def tell_those_taken_off(asked: CommandRequest, tx: Connection, before: Status, by: str) -> None:
    """Tell those who had been asked to review, and whom this transaction has taken off it."""
    still_asked = {correction.assignee_user for correction in corrections.of_item(tx, before.ref)}
    released = {correction.assignee_user for correction in before.corrections} - still_asked
    for user in sorted(filter(None, released - {asked.request.user})):
        words = f"{by} no longer needs you to review"
        tell(asked.ctx, tx, notice(asked, user, before.ref, NoticeKind.REQUEST, words))


def why_not_told(asked: CommandRequest, tx: Connection, reviewer: Reviewer, told: Told) -> Text:
    back = load_people(asked.ctx, tx).away_until(reviewer.user)
    if told is Told.ON_RETURN and back:
        return Text(
            line(f"{reviewer.name} is away until {asked.audience.display.day(back)}, and will hear then.")
        )
    return Text(line(f"{reviewer.name} may not see this repository in Slack, so I have not told them."))


def not_in_slack(people: People, logins: Sequence[str], status: Status) -> list[Block]:
    """Say why these logins got no DM, and give words to paste instead."""
    reasons = (
        f"Several members say that they are {login}, so I have told none."
        if people.is_disputed(login)
        else f"I don't know {login} in Slack."
        for login in logins
    )
    return [Text(line(" ".join(reasons), " To ask on GitHub, paste this:")), words_to_paste(logins, status)]


def suggestions(asked: CommandRequest, tx: Connection, status: Status, but: str | None = None) -> Message:
    """Return who could review it, each with a button that assigns it to them."""
    found = [one for one in suggested_reviewers(asked.ctx, tx, status) if one.login != but]
    return message(
        "", Text(could_review(status, found)), assign_buttons(status, (one.login for one in found))
    )


def _as_spelled(
    asked: CommandRequest, tx: Connection, status: Status, people: People, typed: str, *, may_be_new: bool
) -> str:
    """Return a login as its owner spells it."""
    known = [*status.participants, *status.called_in, *people.logins]
    if not contains_ignoring_case(typed, known):
        known += sorted(repo_facts.logins(tx, asked.audience.visible))
    for login in known:
        if login.lower() == typed.lower():
            return login
    if may_be_new:
        return typed
    raise UnknownLoginError(f"“{typed}” is no login that I have seen.", _did_you_mean(typed, known))


def _did_you_mean(typed: str, known: Collection[str]) -> str:
    spelling = {name.lower(): name for name in known}
    return "".join(
        f"Did you mean {spelling[near]}?" for near in get_close_matches(typed.lower(), spelling, n=1)
    )
