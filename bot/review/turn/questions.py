"""Finds the people who were named or asked for a review, and have been silent since."""

from typing import NamedTuple

from bot.model import COMMENT_VERBS, Verb
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.mentions import addressees, wants_answer
from bot.review.turn.verdict import Evidence


class Mention(NamedTuple):
    login: str
    evidence: Evidence

    @property
    def is_question(self) -> bool:
        """Return whether it asks a question, other than for a review."""
        comment, sentence = self.evidence
        return sentence is not None and comment.does(Act.QUESTION, sentence)

    @property
    def wants_answer(self) -> bool:
        """Return whether it asks for more than to take note, or to merge."""
        comment, sentence = self.evidence
        if sentence is None or (sentence is comment.approval and "merge" in sentence.plain):
            return False
        return wants_answer(comment, sentence)


def unanswered_mentions(discussion: Discussion) -> list[Mention]:
    """Return each mention of somebody other than the author who has not acted since, oldest first."""
    spelling = {event.actor.lower(): event.actor for event in discussion.human_events if event.actor}
    heard = {(discussion.author or "").lower()}
    removed = {
        c.event.detail.lower(): c.index for c in discussion.everything if c.event.verb is Verb.REQUEST_REMOVED
    }
    found: list[Mention] = []
    for comment in reversed([*filter(None, [discussion.description]), *discussion.comments]):
        is_request = comment.event.verb is Verb.REVIEW_REQUESTED
        if not (is_request and removed.get(comment.event.detail.lower(), -1) > comment.index):
            found += [
                mention for mention in reversed(_mentions(comment)) if mention.login.lower() not in heard
            ]
        heard.add((comment.event.actor or "").lower())
    return [m._replace(login=spelling.get(m.login.lower(), m.login)) for m in reversed(found)]


def _mentions(comment: Comment) -> list[Mention]:
    event = comment.event
    if event.verb is Verb.REVIEW_REQUESTED and event.detail and not comment.rules.is_bot(event.detail):
        return [Mention(event.detail, Evidence(comment))]
    if event.verb in COMMENT_VERBS or event.verb is Verb.OPENED:
        return [Mention(login, Evidence(comment, sentence)) for login, sentence in addressees(comment)]
    return []
