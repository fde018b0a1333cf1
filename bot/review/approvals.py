"""Whose approval stands, by GitHub's button or in words."""

from collections.abc import Iterable

from bot.model import Verb
from bot.review.intent import Comment

_IN_WORDS = frozenset({Verb.COMMENTED, Verb.REVIEWED})
_AGAINST = frozenset({Verb.CHANGES_REQUESTED, Verb.REVIEW_DISMISSED})
VERDICTS = _IN_WORDS | _AGAINST | {Verb.APPROVED}


def approvers(comments: Iterable[Comment], author: str | None) -> tuple[str, ...]:
    """A push or a merge cancels no approval; the approver's own objection or a dismissal does."""
    merge_comments: set[str] = set()
    for comment in comments:
        verb, actor = comment.event.verb, comment.event.actor
        if verb not in VERDICTS or actor == author or actor is None:
            continue
        if verb in _AGAINST:
            merge_comments.discard(actor)
        elif verb not in _IN_WORDS:
            merge_comments.add(actor)
        elif comment.may_give_verdict:
            if comment.approval:
                merge_comments.add(actor)
            elif actor in merge_comments and comment.objection:
                merge_comments.discard(actor)
    return tuple(sorted(merge_comments))
