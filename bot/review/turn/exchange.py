"""Follows the back and forth of a review: what the author promised, and when the turn changed hands."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from itertools import takewhile

from bot.model import COMMENT_VERBS, Verb
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.turn.feedback import Feedback, is_response
from bot.review.turn.questions import Mention, unanswered_mentions
from bot.review.turn.verdict import Evidence

# A later reply in a thread mostly comes with a push, which mail does not show.
_TOO_SOON_FOR_A_FIX = timedelta(hours=2)
_BARE_PROMISE_CHARS = 80


def after(earlier: Comment | None, comments: Sequence[Comment]) -> list[Comment]:
    """Return the comments that came after one, or all if it is None."""
    return [comment for comment in comments if earlier is None or comment.index > earlier.index]


def latest(*comments: Comment | None) -> Comment | None:
    return max(filter(None, comments), key=lambda comment: comment.index, default=None)


class Exchange:
    """The facts that the rules for the turn ask about. Lists are oldest first."""

    def __init__(self, discussion: Discussion) -> None:
        self.discussion = discussion
        self.votes = discussion.votes
        self.feedback = Feedback(discussion)
        self.responses = [comment for comment in discussion.comments if is_response(comment, discussion)]
        self.last_approval = latest(*self.votes.approvals.values())
        self.last_responses = after(self.feedback.last, self.responses)
        self.unanswered = self.feedback.after(latest(*self.responses))

    @cached_property
    def promise(self) -> Evidence | None:
        """Return the author's promise of more work, unless they have reported back."""
        for comment in reversed(after(self.last_approval, self.last_responses)):
            if comment.event.verb not in COMMENT_VERBS or comment.asks_for_review:
                return None
            if said := comment.find(Act.PROMISE):
                return None if self._was_kept(comment) else Evidence(comment, said)
            if comment.find(Act.DONE, Act.UNPARK) or (comment.last_question and not comment.on_code):
                return None
        return None

    @property
    def agreement(self) -> Comment | None:
        """Return the author's reply, if they have only agreed, and too soon to have fixed anything."""
        replies = after(self.last_approval, self.last_responses)
        if replies and all(map(_only_agrees, self.last_responses)) and self._is_quick(replies[-1]):
            return replies[0]
        return None

    @property
    def left_unanswered(self) -> list[Comment]:
        """Return the code comments with no reply since the last report, if the author has answered fewer."""
        report = next((c for c in reversed(self.responses) if not c.on_code or c.find(Act.DONE)), None)
        replies = after(report, self.responses)
        if not (replies and self.last_responses):
            return []
        # A suggested edit is accepted by a button, with no reply.
        in_words = (c for c in self.feedback.after(report) if c.on_code and not c.suggests_code)
        left = [c for c in in_words if self.discussion.thread_of(c).comments[-1] is c]
        return left if len(left) > len(replies) else []

    @property
    def question(self) -> Evidence | None:
        """Return the author's last question, if nobody has commented since."""
        for comment in reversed(after(latest(*self.discussion.by_others), self.responses)):
            if comment.last_question:
                return Evidence(comment, comment.last_question)
        return None

    @cached_property
    def mentions(self) -> list[Mention]:
        """Return who was named since the last feedback, and has been silent."""
        start = self.feedback.last.index if self.feedback.last else -1
        return [m for m in unanswered_mentions(self.discussion) if m.evidence.comment.index > start]

    @property
    def critics(self) -> list[str]:
        """Return who gave feedback after the last approval, and has not approved; latest first."""
        logins = (comment.event.actor for comment in reversed(self.feedback.after(self.last_approval)))
        return list(dict.fromkeys(login for login in logins if login and login not in self.votes.approvals))

    @property
    def reworked_since_approval(self) -> bool:
        """Return whether the author has pushed changes that a reviewer has yet to check.

        Those are the ones asked for after the approval, or with it and not each reported as done.
        """
        approval = self.last_approval
        pushes = [c for c in after(approval, self.responses) if c.event.verb is Verb.PUSHED]
        if approval is None or not pushes or approval.delegates:
            return False
        asked = [
            comment
            for comment in self.feedback.after(None)
            if (
                not self._is_reported_done(comment)
                if comment.in_same_review(approval)
                else comment.index > approval.index
            )
        ]
        return bool(asked) and pushes[-1].index > asked[0].index

    @cached_property
    def handed_back(self) -> Comment | None:
        """Return the response with which the author last passed the turn on. A later ping is not one."""
        since_promise = list(takewhile(lambda c: not _takes_on_work(c), reversed(self.last_responses)))
        if not self.feedback.last and len(since_promise) == len(self.last_responses):
            return next((c for c in reversed(self.responses) if c.event.verb is Verb.READIED), None)
        answers = [comment for comment in since_promise if not _only_agrees(comment)]
        return answers[-1] if answers else latest(*self.last_responses)

    @property
    def given_to_author(self) -> Comment | None:
        """Return the feedback or promise with which the author's present turn began."""
        answers = (c for c in reversed(self.responses) if not (_takes_on_work(c) or _only_agrees(c)))
        last_answer = next(answers, None)
        promises = filter(_takes_on_work, after(last_answer, self.responses))
        starts = [
            *self.feedback.after(last_answer),
            *(promise for promise in promises if not (last_answer and promise.in_same_review(last_answer))),
        ]
        return min(starts, key=lambda comment: comment.index, default=None)

    def _is_reported_done(self, request: Comment) -> bool:
        replies = self.discussion.thread_of(request).comments if request.on_code else self.responses
        return any(reply.find(Act.DONE) or reply.is_courtesy for reply in after(request, replies))

    def _is_quick(self, reply: Comment) -> bool:
        feedback = self.feedback.last
        return feedback is not None and reply.is_within(_TOO_SOON_FOR_A_FIX, feedback)

    def _was_kept(self, promise: Comment) -> bool:
        """Return whether the author has since come back to the code, or the promise came with the work."""
        others = [comment for comment in self.last_responses if comment is not promise]
        later_reviews = (c for c in after(promise, others) if not c.in_same_review(promise))
        if any(comment.on_code and not _only_agrees(comment) for comment in later_reviews):
            return True
        if not promise.on_code:
            return False
        if promise.suggests_code or any(c.find(Act.DONE) and c.in_same_review(promise) for c in others):
            return True
        is_aside = promise.length > _BARE_PROMISE_CHARS and not promise.names_a_time
        return is_aside and not self._is_quick(promise)


def _only_agrees(comment: Comment) -> bool:
    does_more = comment.find(Act.DONE, Act.PING, Act.DEFER) or comment.last_question
    return (comment.is_courtesy or comment.concedes) and not does_more


def _takes_on_work(comment: Comment) -> bool:
    return bool(comment.find(Act.PROMISE, Act.PARK)) and not comment.asks_for_review
