"""Follows the back and forth of a review: what each side last did, and when the turn changed hands."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from itertools import takewhile

from bot.model import Turn
from bot.review.acts import Act, Comment
from bot.review.asks import Ask, is_yet_to_be_done
from bot.review.bot_commands import turn_commanded
from bot.review.discussion import Discussion
from bot.review.labels import label_among
from bot.verbs import COMMENT_VERBS, Verb

LONGEST_ROUND = timedelta(days=14)


def after(earlier: Comment | None, comments: Sequence[Comment]) -> list[Comment]:
    """Return the comments that came after one, or all if it is None."""
    return [comment for comment in comments if is_later(comment, earlier)]


def is_later(comment: Comment, other: Comment | None) -> bool:
    return other is None or comment.index > other.index


def latest(*comments: Comment | None) -> Comment | None:
    return max(filter(None, comments), key=lambda comment: comment.index, default=None)


class Exchange:
    """What the rules for the turn ask about. Lists are oldest first."""

    def __init__(self, discussion: Discussion) -> None:
        self.discussion = discussion
        self.votes, self.responses = discussion.votes, discussion.responses
        self.approval = latest(*self.votes.approvals.values())
        self.button_approval = latest(*(c for c in self.votes.approvals.values() if c.is_by_button))
        # What reviewers have asked of the author, answered or not, less what they took back.
        self.feedback = [ask for ask in discussion.asks if ask.of is Turn.AUTHOR and not self._is_void(ask)]
        self.last_feedback = self.feedback[-1].comment if self.feedback else None
        self.last_responses = after(self.last_feedback, self.responses)

    def mark(self, turn: Turn) -> Comment | None:
        """Return the label or command that gives one side the turn, unless the other side's came later."""
        ours, theirs = self._marks[turn], self._marks[Turn.REVIEWERS if turn is Turn.AUTHOR else Turn.AUTHOR]
        return ours if ours and is_later(ours, theirs) else None

    @cached_property
    def _marks(self) -> dict[Turn, Comment | None]:
        commands = {turn_commanded(c.event.text, c.rules): c for c in self.discussion.conversation}
        tables = {Turn.AUTHOR: "author_label", Turn.REVIEWERS: "review_label"}
        labelled = {turn: label_among(table, self.discussion.everything) for turn, table in tables.items()}
        return {turn: latest(commands.get(turn), found and found[1]) for turn, found in labelled.items()}

    @cached_property
    def last_request(self) -> Comment | None:
        """Return the latest fact that calls for a review. Older words do not overrule it."""
        return latest(*self.discussion.requests.values(), self.mark(Turn.REVIEWERS))

    @cached_property
    def unanswered(self) -> list[Ask]:
        """Return what waits on the author, and is not overruled by a fact."""
        return [ask for ask in self.feedback if ask.waits_on_author and not self._is_overruled(ask.comment)]

    @cached_property
    def promise(self) -> Comment | None:
        """Return the author's promise of more work, unless they have reported back."""
        for comment in reversed(after(latest(self.approval, self.last_request), self.last_responses)):
            if comment.event.verb not in COMMENT_VERBS or comment.asks_for_review:
                return None
            if comment.find(Act.PROMISE, Act.PROMISE_REVIEW):  # An author looks at what was suggested.
                return None if self._was_kept(comment) else comment
            if comment.find(Act.DONE, Act.UNPARK) or (comment.last_question and not comment.on_code):
                return None
        return None

    @cached_property
    def calls(self) -> list[Ask]:
        """Return what named people were asked since the last feedback, and have not answered."""
        start = self.last_feedback.index if self.last_feedback else -1
        return [a for a in self.discussion.asks if a.names and a.stands and a.comment.index >= start]

    @property
    def latest_round(self) -> list[str | None]:
        """Return who asked for something in the last round of review, latest first."""
        if not (last := self.last_feedback):
            return []
        start = latest(*(response for response in self.responses if response.index < last.index))
        asked = after(start, [ask.comment for ask in self.feedback])
        return [c.event.actor for c in reversed(asked) if c.is_within(LONGEST_ROUND, last)]

    @cached_property
    def handed_back(self) -> Comment | None:
        """Return the response with which the author last passed the turn on: an answer, and not a ping."""
        since_promise = list(takewhile(lambda c: not _takes_on_work(c), reversed(self.last_responses)))
        if not self.last_feedback and len(since_promise) == len(self.last_responses):
            return next((c for c in reversed(self.responses) if c.event.verb is Verb.READIED), None)
        answers = {ask.reply for ask in self.feedback}.intersection(since_promise)
        return latest(*since_promise[-1:], *answers) or latest(*self.last_responses)

    @property
    def reworked_since_approval(self) -> bool:
        """Return whether the author has pushed changes that were asked for with the approval or after it."""
        approval = self.approval
        push = latest(*(c for c in after(approval, self.responses) if c.event.verb is Verb.PUSHED))
        if approval is None or push is None or approval.delegates:
            return False
        return any(
            ask.stands if ask.comment.in_same_review(approval) else is_later(ask.comment, approval)
            for ask in self.feedback
            if ask.comment.index < push.index and not ask.comment.find(Act.NIT)
        )

    def _is_void(self, ask: Ask) -> bool:
        closer = ask.closed_by
        return closer is not None and closer.event.actor == ask.comment.event.actor

    def _is_overruled(self, comment: Comment) -> bool:
        discussion, actor = self.discussion, comment.event.actor or ""
        can_merge = discussion.can_merge(actor)
        if comment.is_by_button and comment.vetoes and can_merge is not False:
            return not is_later(comment, latest(discussion.requests.get(actor), self.mark(Turn.REVIEWERS)))
        if not is_later(comment, self.last_request):
            return True
        if self.last_request and can_merge is False and comment.event.verb is Verb.COMMENTED:
            return actor not in discussion.requests  # A passer-by's remark moves no requested review.
        if self.approval and comment.find(Act.NIT):
            return True
        approval, own = self.button_approval, self.votes.approvals.get(actor)
        return bool(approval and comment.index < approval.index) and not (own and own.in_same_review(comment))

    def _was_kept(self, promise: Comment) -> bool:
        """Return whether a promise came with the work, or the author has since come back to the code."""
        on_code = [c for c in self.last_responses if c.on_code and c is not promise]
        with_fixes = promise.on_code and any(c.find(Act.DONE) and c.in_same_review(promise) for c in on_code)
        came_back = any(not (c.in_same_review(promise) or c.is_courtesy) for c in after(promise, on_code))
        return with_fixes or came_back or not is_yet_to_be_done(promise, self.last_feedback)


def _takes_on_work(comment: Comment) -> bool:
    return bool(comment.find(Act.PROMISE, Act.PARK)) and not comment.asks_for_review
