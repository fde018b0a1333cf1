"""Finds who has approved a pull request and who blocks it, by GitHub's buttons or in words."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.model import GHOST, Verb
from bot.review.acts import Act, Comment


class Votes(NamedTuple):
    """Each person's latest verdict, by login, oldest first."""

    approvals: Mapping[str, Comment]
    vetoes: Mapping[str, Comment]

    @property
    def approved_by(self) -> tuple[str, ...]:
        return tuple(sorted(self.approvals))


def count_votes(comments: Iterable[Comment], author: str | None, *, is_guess: bool) -> Votes:
    """Count the votes that stand. A dismissal or the voter's next vote replaces one; a push does not.

    Where the author `is_guess`, words that an author might use too, such as "good to go", are no approval.
    """
    votes: dict[str, Comment] = {}
    for comment in comments:
        actor = comment.event.actor
        if actor is None or actor in (author, GHOST) or comment.on_code:
            continue
        if comment.event.verb is Verb.REVIEW_DISMISSED:
            if actor in votes and _dismisses(comment, votes[actor]):
                del votes[actor]
        elif comment.is_by_button or _words_count(comment, votes.get(actor), is_guess):
            votes.pop(actor, None)
            votes[actor] = comment
    approvals = {actor: vote for actor, vote in votes.items() if not _blocks(vote)}
    return Votes(approvals, {actor: vote for actor, vote in votes.items() if _blocks(vote)})


def _blocks(vote: Comment) -> bool:
    return vote.event.verb is not Verb.APPROVED and vote.vetoes


def _words_count(comment: Comment, standing: Comment | None, author_is_guess: bool) -> bool:
    if standing and standing.is_by_button:  # Words can take an approval back, but lift no block on GitHub.
        return comment.vetoes and not _blocks(standing)
    may_be_a_plea = author_is_guess and comment.approval is comment.find(Act.PING)
    return comment.vetoes or (comment.approves and not may_be_a_plea)


def _dismisses(dismissal: Comment, vote: Comment) -> bool:
    """Return whether a dismissal is of this vote or a later one. Reviews' ids rise with time."""
    ours, theirs = dismissal.event.comment_id, vote.event.comment_id
    return ours is None or theirs is None or vote.event.verb is Verb.COMMENTED or ours >= theirs
