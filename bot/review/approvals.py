"""Finds who has approved a pull request and who blocks it, by GitHub's buttons or in words."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.model import Verb
from bot.review.acts import Comment


class Votes(NamedTuple):
    """Each person's latest verdict, by login, oldest first."""

    approvals: Mapping[str, Comment]
    vetoes: Mapping[str, Comment]

    @property
    def approved_by(self) -> tuple[str, ...]:
        return tuple(sorted(self.approvals))


def count_votes(comments: Iterable[Comment], author: str | None) -> Votes:
    """Count the votes that stand. A dismissal or the voter's next vote replaces one; a push does not."""
    approvals: dict[str, Comment] = {}
    vetoes: dict[str, Comment] = {}
    for comment in comments:
        verb, actor = comment.event.verb, comment.event.actor
        if actor is None or actor == author or comment.on_code:
            continue
        standing = approvals.get(actor) or vetoes.get(actor)
        if (
            comment.approves
            or comment.vetoes
            or (verb is Verb.REVIEW_DISMISSED and _dismisses(comment, standing))
        ):
            approvals.pop(actor, None)
            vetoes.pop(actor, None)
        if comment.approves:
            approvals[actor] = comment
        elif comment.vetoes:
            vetoes[actor] = comment
    return Votes(approvals, vetoes)


def _dismisses(dismissal: Comment, vote: Comment | None) -> bool:
    ours, theirs = dismissal.event.comment_id, vote.event.comment_id if vote else None
    return ours is None or theirs is None or ours == theirs
