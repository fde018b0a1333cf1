"""Detects that a pull request is marked as not ready: by its title, as a draft, in words or by a hold."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model import Verb
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.rules import Rules
from bot.review.turn.verdict import Evidence


class Parked(NamedTuple):
    mark: str  # "WIP", "draft", "depends on #12"
    evidence: Evidence


def parked_by_title(title: str, rules: Rules) -> str | None:
    return _mark("parked_title", title.lower(), title, rules)


def parked(discussion: Discussion) -> Parked | None:
    return _as_draft(discussion) or _by_hold(discussion) or _in_words(discussion)


def unparked_by(responses: Sequence[Comment]) -> Comment | None:
    return next(filter(_unparks, responses), None)


def _as_draft(discussion: Discussion) -> Parked | None:
    changes = (c for c in reversed(discussion.comments) if c.event.verb in (Verb.DRAFTED, Verb.READIED))
    last = next(changes, None)
    return Parked("draft", Evidence(last)) if last and last.event.verb is Verb.DRAFTED else None


def _by_hold(discussion: Discussion) -> Parked | None:
    """Return anybody's command to hold the pull request, unless it was cancelled."""
    for comment in reversed(discussion.comments):
        if comment.find(Act.RELEASE_HOLD):
            return None
        if comment.find(Act.HOLD):
            return Parked("on hold", Evidence(comment))
    return None


def _in_words(discussion: Discussion) -> Parked | None:
    """Return the author's latest words that park it, unless the review has gone on since."""
    answered = False
    for comment in reversed([*filter(None, [discussion.description]), *discussion.comments]):
        if comment.event.verb is Verb.READIED or comment.approves:
            return None
        if not discussion.by_author(comment):
            if answered and comment.on_code:  # The author has answered a review.
                return None
        elif found := _parked_by(comment):
            return found
        elif _unparks(comment):
            return None
        else:
            answered = True
    return None


def _unparks(comment: Comment) -> bool:
    return not comment.on_code and bool(comment.asks_for_review or comment.find(Act.UNPARK))


def _parked_by(comment: Comment) -> Parked | None:
    sentence = comment.find(Act.PARK)
    mark = sentence and _mark(Act.PARK, sentence.plain, sentence.shown, comment.rules)
    if not mark:
        return None
    # "Depends on #12, but please review" wants a reviewer all the same.
    wants_review = any(char.isdigit() for char in mark) and comment.find(Act.PING)
    return None if wants_review else Parked(mark, Evidence(comment, sentence))


def _mark(table: str, lowered: str, typed: str, rules: Rules) -> str | None:
    match = rules.find(table, lowered)
    if match is None:
        return None
    words = next(filter(None, match.groups()), match[0]).strip(" .,!")
    start = typed.lower().find(words)
    mark = typed[start : start + len(words)] if start >= 0 else words
    # "WIP" and ticket keys keep their capitals; a sentence's first letter does not.
    return mark if mark.isupper() else mark[:1].lower() + mark[1:]
