"""Applies what people have said in Slack: whose turn it is, and who will review."""

from collections.abc import Iterable, Sequence

from bot.model import COMMENT_VERBS, Correction, Event, Reason, Turn
from bot.names import contains_ignoring_case
from bot.review.discussion import Discussion
from bot.review.turn.verdict import Verdict


def standing(corrections: Iterable[Correction], discussion: Discussion) -> tuple[Correction, ...]:
    """Return the corrections that later activity has not ended, oldest first."""
    in_order = sorted(corrections, key=lambda correction: (correction.at, correction.user))
    return tuple(
        c for c in in_order if not any(_ends(c, event, discussion) for event in discussion.human_events)
    )


def corrected(found: Verdict, corrections: Sequence[Correction], author: str | None) -> Verdict:
    """Return the verdict after a change of turn and any claims. A claim leaves the author's turn alone."""
    for correction in corrections:
        if turn := correction.turn:
            login = author if turn is Turn.AUTHOR else correction.login
            since = found.since if turn is found.turn else correction.at
            found = Verdict(turn, Reason.CORRECTED, on=(login,) if login else (), since=since)
    claimants = [correction.login for correction in corrections if correction.is_claim]
    if not claimants or found.turn not in (Turn.REVIEWERS, Turn.UNKNOWN):
        return found
    if found.reason in (Reason.QUESTION, Reason.CORRECTED):  # Those who were named are still waited on.
        return found._replace(on=tuple(dict.fromkeys([*found.on, *filter(None, claimants)])))
    return Verdict(Turn.REVIEWERS, Reason.CLAIMED, on=tuple(filter(None, claimants)), since=found.since)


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
