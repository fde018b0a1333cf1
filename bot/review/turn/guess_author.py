"""Guesses the author when no opening was seen. The guess steers the turn, and is never shown."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.model import Verb
from bot.review.intent import Remark, Sentence

_THANKS_FOR_REVIEW = re.compile(r"thank.{0,40}\b(?:review|feedback|comments|suggestion)|good (?:catch|point)")
_THANKS_FOR_WORK = re.compile(
    r"thank.{0,40}\b(?:contribut|the pr\b|this pr\b|patch|working on|doing this|updat)"
)
_MOST_READ = 30
_SURE = 4
_AUTHORS_VERBS = (Verb.PUSHED, Verb.DRAFTED, Verb.READIED)


def likely_author(remarks: Sequence[Remark]) -> str | None:
    signs: Counter[str] = Counter()
    spelling = {actor.lower(): actor for remark in remarks if (actor := remark.event.actor)}
    # The latest remarks first: they have to be read in any case.
    for remark in reversed(remarks[-_MOST_READ:]):
        actor = remark.event.actor
        if actor is None or remark.event.position:  # a batch is one sign
            continue
        signs[actor] += _sign(remark)
        if not remark.on_code and _THANKS_FOR_WORK.search(remark.event.text.lower()):
            signs[actor] -= 2
            signs.update(spelling.get(login, login) for login in remark.mentions[:1] * 2)
        elif not remark.on_code:
            # Whoever is asked for something other than a review is the one with work to do.
            signs.update({login for login, sentence in remark.calls if _wants_work(remark, sentence)})
        if signs[actor] >= _SURE:
            break
    best = max(sorted(signs), key=signs.__getitem__, default=None)
    return best if best and signs[best] > 0 else None


def _wants_work(remark: Remark, sentence: Sentence) -> bool:
    return not remark.is_ping(sentence) and bool(remark.rules.find("request", sentence.plain))


def _sign(remark: Remark) -> int:
    """Positive for what authors do, negative for what reviewers do."""
    event = remark.event
    if event.verb in _AUTHORS_VERBS:
        return 3
    if event.verb in (Verb.APPROVED, Verb.CHANGES_REQUESTED) or remark.approval:
        return -4
    if "```suggestion" in event.text:
        return -1
    if _THANKS_FOR_REVIEW.search(event.text.lower()) or remark.says("done"):
        return 2
    if remark.says("review_promise"):
        return 0
    if remark.promise or (not remark.on_code and remark.says("ping")):
        return 1
    return -1 if remark.on_code and next(remark.requests(None), None) else 0
