"""Whose approval stands, by GitHub's button or in words."""

from collections.abc import Iterable

from bot.model import Event, Verb
from bot.review.remarks import Remark
from bot.review.rules import Rules

_IN_WORDS = frozenset({Verb.COMMENTED, Verb.REVIEWED})
_AGAINST = frozenset({Verb.CHANGES_REQUESTED, Verb.REVIEW_DISMISSED})
_VERDICTS = _IN_WORDS | _AGAINST | {Verb.APPROVED}


def approvers(acts: Iterable[Event], author: str | None, rules: Rules) -> tuple[str, ...]:
    """A push or a merge cancels no approval; the approver's own objection or a dismissal does."""
    standing: set[str] = set()
    for act in acts:
        verb, actor = act.verb, act.actor
        if verb not in _VERDICTS or actor == author or actor is None:
            continue
        if verb in _AGAINST:
            standing.discard(actor)
        elif verb not in _IN_WORDS:
            standing.add(actor)
        elif (remark := Remark(act, rules)).may_give_verdict:
            if remark.approval:
                standing.add(actor)
            elif actor in standing and remark.objection:
                standing.discard(actor)
    return tuple(sorted(standing))
