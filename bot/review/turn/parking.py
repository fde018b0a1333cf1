"""Detects that a pull request is marked as not ready: as a draft, by a label or its title, or in words."""

import re
from collections.abc import Sequence

from bot.model import Basis, Reason, Turn
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.labels import label_among
from bot.review.rules import Rules
from bot.review.turn.exchange import Exchange, after, latest
from bot.review.turn.verdict import Verdict, fact, guess
from bot.verbs import Verb

_DRAFT = re.compile(r"draft|wip|work.in.progress", re.IGNORECASE)


def parked_by_fact(exchange: Exchange) -> Verdict | None:
    """It is a draft, or a label, a command or its title holds it."""
    discussion = exchange.discussion
    title = discussion.title or ""
    by_title = _mark("parked_title", title.lower(), title, discussion.rules)
    found = _as_draft(discussion) or label_among("hold_label", discussion.everything) or _held(discussion)
    if found:
        return fact(Turn.AUTHOR, Reason.PARKED, found[1].event)._replace(parked=by_title or found[0])
    since = discussion.opening.at if discussion.opening else None
    return Verdict(Turn.AUTHOR, Reason.PARKED, Basis.FACT, since=since, parked=by_title) if by_title else None


def parked_in_words(exchange: Exchange) -> Verdict | None:
    """The author says that it is not ready, and the review has not gone on since."""
    discussion, answered = exchange.discussion, False
    start = latest(exchange.last_request, exchange.approval, discussion.latest(Verb.READIED))
    for comment in reversed(after(start, [*filter(None, [discussion.description]), *discussion.comments])):
        if not discussion.by_author(comment):
            if answered and comment.on_code:  # The author has answered a review.
                return None
        elif mark := _parked_by(comment, knows_draft_flag=discussion.github.is_known):
            return guess(Turn.AUTHOR, Reason.PARKED, comment)._replace(parked=mark)
        elif _unparks(comment):
            return None
        else:
            answered = True
    return None


def unparked_by(responses: Sequence[Comment]) -> Comment | None:
    return next(filter(_unparks, responses), None)


def _as_draft(discussion: Discussion) -> tuple[str, Comment] | None:
    last = discussion.latest(Verb.DRAFTED, Verb.READIED)
    return ("draft", last) if last and last.event.verb is Verb.DRAFTED else None


def _held(discussion: Discussion) -> tuple[str, Comment] | None:
    """Return anybody's command to hold the pull request, unless it was cancelled."""
    for comment in reversed(discussion.conversation):
        if comment.find(Act.RELEASE_HOLD):
            return None
        if comment.find(Act.HOLD):
            return "on hold", comment
    return None


def _unparks(comment: Comment) -> bool:
    return not comment.on_code and bool(comment.asks_for_review or comment.find(Act.UNPARK))


def _parked_by(comment: Comment, *, knows_draft_flag: bool) -> str | None:
    sentence = comment.find(Act.PARK)
    mark = sentence and _mark(Act.PARK, sentence.plain, sentence.shown, comment.rules)
    if not mark or (knows_draft_flag and _DRAFT.fullmatch(mark)):
        return None
    # "Depends on #12, but please review" wants a reviewer all the same.
    return None if any(char.isdigit() for char in mark) and comment.find(Act.PING) else mark


def _mark(table: str, lowered: str, typed: str, rules: Rules) -> str | None:
    match = rules.find(table, lowered)
    if match is None:
        return None
    words = next(filter(None, match.groups()), match[0]).strip(" .,!")
    start = typed.lower().find(words)
    mark = typed[start : start + len(words)] if start >= 0 else words
    # "WIP" and ticket keys keep their capitals; a sentence's first letter does not.
    return mark if mark.isupper() else mark[:1].lower() + mark[1:]
