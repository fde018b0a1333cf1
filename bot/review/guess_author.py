"""Guesses the author when no opening was seen. The guess steers the turn, and is never shown."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.model import Verb
from bot.review.acts import Act, Comment
from bot.review.mentions import all_mentions

_THANKS_FOR_REVIEW = re.compile(r"thank.{0,40}\b(?:review|feedback|comments|suggestion)|good (?:catch|point)")
_THANKS_FOR_WORK = re.compile(
    r"thank.{0,40}\b(?:contribut|th(?:e|is) pr\b|patch|working on|doing this|updat)"
)
_MAX_READ = 30


def likely_author(comments: Sequence[Comment]) -> str | None:
    scores: Counter[str] = Counter()
    spelling = {actor.lower(): actor for comment in comments if (actor := comment.event.actor)}
    for comment in comments[-_MAX_READ:]:
        actor = comment.event.actor
        if actor is None or comment.event.position:  # a batch is one sign
            continue
        scores[actor] += _author_score(comment)
        gives_work = comment.find(Act.REQUEST) and not comment.find(Act.PING, Act.COPY_IN)
        if not comment.on_code and (gives_work or _THANKS_FOR_WORK.search(comment.event.text.lower())):
            scores.update(spelling.get(login, login) for login in all_mentions(comment)[:1])
    best = max(sorted(scores), key=scores.__getitem__, default=None)
    return best if best and scores[best] > 0 else None


def _author_score(comment: Comment) -> int:
    """Return a positive score for what authors do, and a negative one for what reviewers do."""
    text = comment.event.text.lower()
    if comment.event.verb in (Verb.PUSHED, Verb.DRAFTED, Verb.READIED):
        return 3
    if comment.is_by_button or (comment.approval and comment.approval is not comment.find(Act.PING)):
        return -4
    if comment.suggests_code or _THANKS_FOR_WORK.search(text):
        return -2
    if _THANKS_FOR_REVIEW.search(text) or comment.find(Act.DONE):
        return 2
    if comment.on_code and comment.find(Act.REQUEST):
        return -1
    return int(bool(comment.find(Act.PROMISE, Act.PING)) and not comment.find(Act.PROMISE_REVIEW))
