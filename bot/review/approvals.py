"""Whose approval stands, by GitHub's button or in words."""

import re
from collections.abc import Iterable

from bot.model import Event, Verb
from bot.review.remarks import Remark
from bot.review.rules import Rules

# Every built-in approval, merge and objection holds one of these; most comments hold none.
_CUE = re.compile(
    r"lgtm|ltgm|lgmt|\+1|-1\b|look(?:s|ing)? (?:\w+ )?(?:good|great|fine|ok)| my (?:end|side)| to (?:go|land)\b"
    r"|approv|merg|ship|commit(?:ted| it| this|[.,! ]*$| (?:to|by|on|in|if|once|when|after|shortly|soon|now))"
    r"|land|pushed (?:\w+ ){0,2}(?:to|into|in|on) |cherry-| (?:it|this|pr|patch|changes?|one) in\b"
)
_TABLES = ("approval", "merge_promise", "merged", "objection")


def approvers(acts: Iterable[Event], author: str | None, rules: Rules) -> tuple[str, ...]:
    """A push or a merge cancels no approval; the approver's own objection or a dismissal does."""
    standing: set[str] = set()
    extended = any(map(rules.extends, _TABLES))
    for act in acts:
        verb, actor = act.verb, act.actor
        if verb is Verb.CODE_COMMENTED or actor == author or actor is None:
            continue
        if verb is Verb.APPROVED:
            standing.add(actor)
        elif verb is Verb.CHANGES_REQUESTED or verb is Verb.REVIEW_DISMISSED:
            standing.discard(actor)
        elif verb in (Verb.COMMENTED, Verb.REVIEWED) and (extended or _CUE.search(act.text.lower())):
            remark = Remark(act, rules)
            if remark.approval:
                standing.add(actor)
            elif actor in standing and remark.objection:
                standing.discard(actor)
    return tuple(sorted(standing))
