"""The result of a rule: who must act, why and since when; and how people's corrections change it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.model import GHOST, UNNAMED, Basis, Correction, Event, Reason, Turn
from bot.names import contains_ignoring_case
from bot.review.acts import Comment
from bot.review.discussion import Discussion
from bot.verbs import COMMENT_VERBS


class Verdict(NamedTuple):
    turn: Turn
    reason: Reason
    basis: Basis = Basis.INFERRED
    cause: Event | None = None
    url: str = ""
    since: datetime | None = None
    on: tuple[str, ...] = ()
    parked: str | None = None
    base_pull: int | None = None
    is_ready: bool = False

    def naming(self, logins: Iterable[str | None]) -> "Verdict":
        """Return it with those waited on, each once. Nobody waits on a deleted account."""
        named: dict[str, str] = {}
        for login in filter(None, logins):
            named.setdefault(login.lower(), login)
        return self._replace(on=tuple(login for login in named.values() if login not in (GHOST, UNNAMED)))


def fact(turn: Turn, reason: Reason, cause: Event) -> Verdict:
    """Build a verdict that GitHub's state, a label or a command shows. The wait dates from its cause."""
    return Verdict(turn, reason, Basis.FACT, cause, cause.url, cause.at)


def guess(turn: Turn, reason: Reason, cause: Comment) -> Verdict:
    """Build a verdict from a reading of a comment."""
    return fact(turn, reason, cause.event)._replace(basis=Basis.INFERRED)


def standing(corrections: Iterable[Correction], discussion: Discussion) -> tuple[Correction, ...]:
    """Return the corrections that later activity has not ended, oldest first."""
    in_order = sorted(corrections, key=lambda correction: (correction.at, correction.user))
    return tuple(
        c for c in in_order if not any(_ends(c, event, discussion) for event in discussion.human_events)
    )


def corrected(found: Verdict, corrections: Sequence[Correction], discussion: Discussion) -> Verdict:
    """Return the verdict after a change of turn and any claims. A claim leaves the author's turn alone."""
    for correction in corrections:
        if turn := correction.turn:
            login = discussion.known_author if turn is Turn.AUTHOR else correction.login
            since = found.since if turn is found.turn else correction.at
            found = Verdict(turn, Reason.CORRECTED, Basis.PERSON, since=since).naming([login])
    claimants = [correction.login for correction in corrections if correction.is_claim]
    if claimants and found.turn in (Turn.REVIEWERS, Turn.UNKNOWN):
        if found.reason is not Reason.CORRECTED:
            found = Verdict(Turn.REVIEWERS, Reason.CLAIMED, Basis.PERSON, since=found.since)
        found = found.naming([*found.on, *claimants])
    return found.naming([*found.on, *discussion.requests]) if found.turn is Turn.REVIEWERS else found


def _ends(correction: Correction, event: Event, discussion: Discussion) -> bool:
    """Return whether an event ends it: any human act ends a change of turn, and the review ends a claim."""
    if not event.at or event.at <= correction.at:
        return False
    if not correction.is_claim:
        return True
    if event.verb not in COMMENT_VERBS:
        return False
    if correction.login:
        return contains_ignoring_case(correction.login, [event.actor])
    return event.actor != discussion.author
