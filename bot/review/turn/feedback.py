"""Tells which comments ask something of the author, and which are the author's response."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from bot.model import COMMENT_VERBS, Verb
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.mentions import others_addressed, requests_to

_NOT_FEEDBACK = (
    Act.WAIVE,
    Act.WITHDRAW,
    Act.PROMISE_REVIEW,
    Act.PROMISE,
    Act.DONE,
    Act.PING,
    Act.ASK_SECOND_OPINION,
)


class Feedback:
    """What reviewers asked of the author, less what was taken back, approved since or done by another.

    It is read from the latest comment back, since earlier rounds seldom bear on the turn.
    """

    def __init__(self, discussion: Discussion) -> None:
        self._discussion = discussion
        self._comments = [c for c in discussion.by_others if c.event.actor not in discussion.stand_ins]
        self._replies_to_author = _replies_to_author(discussion)
        self._followed_by = _next_by_same_writer(self._comments)
        # A maintainer's "Rebased" deals with what was asked of the whole, but with no comment on the code.
        reports = (c for c in reversed(self._comments) if _only_reports(c, Act.DONE, discussion.author))
        self._done_by_another = next((comment.index for comment in reports), -1)
        self.last = next(filter(self._stands, reversed(self._comments)), None)

    def after(self, earlier: Comment | None) -> list[Comment]:
        """Return the feedback that came after a comment, oldest first."""
        return [c for c in self._comments if (not earlier or c.index > earlier.index) and self._stands(c)]

    def _stands(self, comment: Comment) -> bool:
        discussion, actor = self._discussion, comment.event.actor or ""
        if comment.vetoes:
            return actor in discussion.votes.vetoes
        approval = discussion.votes.approvals.get(actor)
        if approval and approval.index > comment.index and not approval.in_same_review(comment):
            return False
        following = self._followed_by.get(comment)
        if following and following.find(Act.WITHDRAW):
            return False
        if comment.on_code:
            return comment in discussion.thread_of(comment).requests
        if comment.index <= self._done_by_another or (
            following and following.find(Act.PROMISE_REVIEW, Act.PROMISE)
        ):
            return False
        return _is_feedback(comment, discussion.author, comment in self._replies_to_author)


def is_response(comment: Comment, discussion: Discussion) -> bool:
    """Return whether it is the author's doing, or that of somebody who takes the author's part."""
    verb, actor = comment.event.verb, comment.event.actor
    if verb is Verb.PUSHED:  # A merge of the base branch answers no review.
        return actor in (discussion.author, None) and comment.event.detail != "merge"
    if verb is Verb.REVIEW_REQUESTED:
        return discussion.by_author(comment)
    if verb not in COMMENT_VERBS:
        return verb is Verb.READIED
    if discussion.by_author(comment) or actor in discussion.stand_ins:
        return True
    return "ready" in comment.event.text and _only_reports(comment, Act.PING, discussion.author)


def is_review(comment: Comment) -> bool:
    """Return whether somebody's comment does more than cheer, ask for a review or copy a person in."""
    if comment.on_code or comment.approves or comment.vetoes:
        return True
    asides = (Act.THANK, Act.ME_TOO, Act.PING, Act.COPY_IN)
    return not comment.find(Act.ME_TOO) and not all(
        any(comment.does(act, sentence) for act in asides) for sentence in comment.sentences
    )


def _is_feedback(comment: Comment, author: str | None, is_reply: bool) -> bool:
    if comment.suggests_code:
        return True
    if comment.find(Act.ME_TOO):
        return False
    if next(requests_to(author, comment), None):
        return True
    # A reply to the author, or a doubt, is for the author to act on unless it plainly does something else.
    return bool((is_reply and comment.sentences) or comment.find(Act.OBJECT)) and not (
        comment.approves
        or comment.starts_with_thanks
        or comment.find(*_NOT_FEEDBACK)
        or others_addressed(comment, author)
    )


def _replies_to_author(discussion: Discussion) -> set[Comment]:
    """Return the comments of whoever spoke next after the author."""
    speakers = [list(run) for _, run in groupby(discussion.comments, lambda comment: comment.event.actor)]
    return {
        comment for before, run in pairwise(speakers) if discussion.by_author(before[0]) for comment in run
    }


def _only_reports(comment: Comment, act: Act, author: str | None) -> bool:
    if comment.on_code or not comment.find(act) or comment.approves or comment.last_question:
        return False
    return next(requests_to(author, comment), None) is None


def _next_by_same_writer(comments: Sequence[Comment]) -> dict[Comment, Comment]:
    """Map each comment to its writer's next one in the same thread, or in the conversation."""

    def place(comment: Comment) -> tuple[str, ...]:
        return comment.event.actor or "", comment.event.path or "", comment.event.thread

    return {a: b for a, b in pairwise(sorted(comments, key=place)) if place(a) == place(b)}
