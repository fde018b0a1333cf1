"""Whose approval stands, by GitHub's button or in words."""

from collections.abc import Iterable

from bot.model import Verb
from bot.review.intent import Remark

_IN_WORDS = frozenset({Verb.COMMENTED, Verb.REVIEWED})
_AGAINST = frozenset({Verb.CHANGES_REQUESTED, Verb.REVIEW_DISMISSED})
VERDICTS = _IN_WORDS | _AGAINST | {Verb.APPROVED}


def approvers(remarks: Iterable[Remark], author: str | None) -> tuple[str, ...]:
    """A push or a merge cancels no approval; the approver's own objection or a dismissal does."""
    standing: set[str] = set()
    for remark in remarks:
        verb, actor = remark.event.verb, remark.event.actor
        if verb not in VERDICTS or actor == author or actor is None:
            continue
        if verb in _AGAINST:
            standing.discard(actor)
        elif verb not in _IN_WORDS:
            standing.add(actor)
        elif remark.may_give_verdict:
            if remark.approval:
                standing.add(actor)
            elif actor in standing and remark.objection:
                standing.discard(actor)
    return tuple(sorted(standing))
