"""Finds who has approved a pull request, by GitHub's button or in words."""

from collections.abc import Iterable

from bot.model import Verb
from bot.review.acts import Act, Comment

_IN_WORDS = frozenset({Verb.COMMENTED, Verb.REVIEWED})
_AGAINST = frozenset({Verb.CHANGES_REQUESTED, Verb.REVIEW_DISMISSED})
_VERDICTS = _IN_WORDS | _AGAINST | {Verb.APPROVED}


def approvers(comments: Iterable[Comment], author: str | None) -> tuple[str, ...]:
    """Return who has approved. A dismissal or the approver's own objection cancels it; a push does not."""
    approving: set[str] = set()
    for comment in comments:
        verb, actor = comment.event.verb, comment.event.actor
        if verb not in _VERDICTS or actor == author or actor is None:
            continue
        if verb is Verb.APPROVED or (verb in _IN_WORDS and comment.approval):
            approving.add(actor)
        elif actor in approving and (verb in _AGAINST or comment.find(Act.VETO)):
            approving.discard(actor)
    return tuple(sorted(approving))
