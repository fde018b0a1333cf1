"""Guesses the author when no opening was seen. The guess steers the turn, and is never shown."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.model import Verb
from bot.review.acts import Act, Comment
from bot.review.mentions import addressees, all_mentions, requests_to
from bot.review.sentences import Sentence

_THANKS_FOR_REVIEW = re.compile(r"thank.{0,40}\b(?:review|feedback|comments|suggestion)|good (?:catch|point)")
_THANKS_FOR_WORK = re.compile(
    r"thank.{0,40}\b(?:contribut|the pr\b|this pr\b|patch|working on|doing this|updat)"
)
_MAX_READ = 30
_CONCLUSIVE_SCORE = 4
_AUTHORS_VERBS = (Verb.PUSHED, Verb.DRAFTED, Verb.READIED)


def likely_author(comments: Sequence[Comment]) -> str | None:
    scores: Counter[str] = Counter()
    spelling = {actor.lower(): actor for comment in comments if (actor := comment.event.actor)}
    # The latest comments first: they have to be read in any case.
    for comment in reversed(comments[-_MAX_READ:]):
        actor = comment.event.actor
        if actor is None or comment.event.position:  # a batch is one sign
            continue
        scores[actor] += _author_score(comment)
        if not comment.on_code and _THANKS_FOR_WORK.search(comment.event.text.lower()):
            scores[actor] -= 2
            scores.update(spelling.get(login, login) for login in all_mentions(comment)[:1] * 2)
        elif not comment.on_code:
            # Whoever is asked for something other than a review is the one with work to do.
            scores.update(
                {login for login, sentence in addressees(comment) if _wants_work(comment, sentence)}
            )
        if scores[actor] >= _CONCLUSIVE_SCORE:
            break
    best = max(sorted(scores), key=scores.__getitem__, default=None)
    return best if best and scores[best] > 0 else None


def _wants_work(comment: Comment, sentence: Sentence) -> bool:
    return not comment.does(Act.PING, sentence) and bool(comment.rules.find("request", sentence.plain))


def _author_score(comment: Comment) -> int:
    """Return a positive score for what authors do, and a negative one for what reviewers do."""
    event = comment.event
    if event.verb in _AUTHORS_VERBS:
        return 3
    if event.verb in (Verb.APPROVED, Verb.CHANGES_REQUESTED) or comment.approval:
        return -4
    if comment.suggests_code:
        return -1
    if _THANKS_FOR_REVIEW.search(event.text.lower()) or comment.find(Act.DONE):
        return 2
    if comment.find(Act.PROMISE_REVIEW):
        return 0
    if comment.find(Act.PROMISE) or (not comment.on_code and comment.find(Act.PING)):
        return 1
    return -1 if comment.on_code and next(requests_to(None, comment), None) else 0
