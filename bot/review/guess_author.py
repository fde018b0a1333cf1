"""Guesses the author when no opening was seen. The guess steers the turn, and is never shown."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.model import Verb
from bot.review.acts import Act, Comment
from bot.review.mentions import all_mentions
from bot.review.threads import group_into_threads

_THANKS_FOR_REVIEW = re.compile(r"thank.{0,40}\b(?:review|feedback|comments|suggestion)|good (?:catch|point)")
_THANKS_FOR_WORK = re.compile(r"thank.{0,40}\b(?:contribut|th(?:e|is) pr\b|patch|working|doing this|updat)")
_MAX_READ = 100
_MIN_LEAD = 3  # over anybody else; with less, nobody is guessed


def likely_author(comments: Sequence[Comment]) -> str | None:
    scores: Counter[str] = Counter()
    comments = [comment for comment in comments[-_MAX_READ:] if comment.event.actor]
    spelling = {(comment.event.actor or "").lower(): comment.event.actor or "" for comment in comments}
    for first, *replies in group_into_threads([comment for comment in comments if comment.on_code], None):
        # Reviewers begin threads, and the author is the first to reply.
        scores[first.event.actor or ""] -= 1
        scores.update([c.event.actor or "" for c in replies if c.event.actor != first.event.actor][:1] * 2)
    for comment in comments:
        scores[comment.event.actor or ""] += _author_score(comment)
        gives_work = comment.find(Act.REQUEST) and not comment.find(Act.PING, Act.COPY_IN)
        if not comment.on_code and (gives_work or _THANKS_FOR_WORK.search(comment.event.text.lower())):
            scores.update(spelling.get(login, login) for login in all_mentions(comment)[:1])
    (best, most), (_, second), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
    return best if most > 0 and most - second >= _MIN_LEAD else None


def _author_score(comment: Comment) -> int:
    """Return a positive score for what authors do, and a negative one for what reviewers do."""
    text = comment.event.text.lower()
    if comment.event.verb in (Verb.PUSHED, Verb.DRAFTED, Verb.READIED):
        return 3
    if comment.is_by_button or (comment.approval and comment.approval is not comment.find(Act.PING)):
        return -4
    if comment.suggests_code or _THANKS_FOR_WORK.search(text) or comment.find(Act.PROMISE_REVIEW):
        return -2
    if _THANKS_FOR_REVIEW.search(text) or comment.find(Act.DONE, Act.PROMISE, Act.PING):
        return 2
    return 0
