"""Tracks who must act, and what is outstanding, while a review is replayed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bot.model import Reason, Turn
from bot.review.acts import Act, Comment
from bot.review.mentions import addressees, wants_answer
from bot.review.sentences import Sentence

TURNS = {
    Reason.NO_REVIEW: Turn.REVIEWERS,
    Reason.QUESTION: Turn.REVIEWERS,
    Reason.AUTHOR_REPLIED: Turn.REVIEWERS,
    Reason.REVIEW_PROMISED: Turn.REVIEWERS,
    Reason.FEEDBACK: Turn.AUTHOR,
    Reason.CHANGES_REQUESTED: Turn.AUTHOR,
    Reason.WORK_PROMISED: Turn.AUTHOR,
    Reason.PARKED: Turn.AUTHOR,
    Reason.APPROVED: Turn.COMMITTER,
    Reason.MERGE_PROMISED: Turn.COMMITTER,
    Reason.CAN_CLOSE: Turn.NOBODY,
    Reason.ENDED: Turn.NOBODY,
    Reason.UNCLEAR: Turn.UNKNOWN,
}
_MAX_NAMED = 3


class Evidence(NamedTuple):
    """The comment that set the turn, and the sentence of it to quote, if any."""

    comment: Comment
    sentence: Sentence | None = None


class Mention(NamedTuple):
    login: str
    evidence: Evidence

    @property
    def is_question(self) -> bool:
        """Return whether it asks a question, other than for a review."""
        comment, sentence = self.evidence
        return sentence is not None and sentence.is_question and not comment.does(Act.PING, sentence)

    @property
    def wants_answer(self) -> bool:
        comment, sentence = self.evidence
        return sentence is not None and wants_answer(comment, sentence)


class Parked(NamedTuple):
    mark: str
    evidence: Evidence


@dataclass(slots=True)
class TurnState:
    author: str | None
    now: datetime | None = None  # when the current run began

    reason: Reason = Reason.UNCLEAR
    cause: Evidence | None = None
    since: datetime | None = None
    on: tuple[str, ...] = ()

    feedback: list[Comment] = field(default_factory=list)  # what the author has not answered
    unsettled_reviewers: list[str] = field(
        default_factory=list
    )  # whose feedback is not settled, latest first
    blockers: set[str] = field(default_factory=set)  # who requested changes or objected
    approvals: dict[str, Evidence] = field(default_factory=dict)
    reviewers: dict[str, str] = field(default_factory=dict)  # lower-case login -> login
    called_in: dict[str, str] = field(default_factory=dict)  # likewise, until they speak
    author_asked: bool = False
    author_answered: bool = False
    parked: Parked | None = None  # in words
    draft: Parked | None = None  # by GitHub's button

    @property
    def turn(self) -> Turn:
        return TURNS[self.reason]

    @property
    def default_reason(self) -> Reason:
        """Return why it is the reviewers' turn when none of them was asked or promised anything."""
        return Reason.AUTHOR_REPLIED if self.author_answered else Reason.NO_REVIEW

    def move(self, reason: Reason, cause: Evidence, on: Iterable[str | None] = ()) -> None:
        """Set the reason. The wait restarts only if the turn changes hands."""
        if TURNS[reason] is not self.turn:
            self.since = self.now
        self.reason, self.cause, self.on = reason, cause, tuple(dict.fromkeys(filter(None, on)))

    def wait_for_answer(self, mentioned: Sequence[Mention]) -> None:
        """Give the turn to the people asked. Restart the wait if none was already waited on."""
        names = [mention.login for mention in mentioned]
        if set(names).isdisjoint(self.on):
            self.since = self.now
        self.move(Reason.QUESTION, mentioned[-1].evidence, names)

    def note_mentions(self, run: Sequence[Comment]) -> list[Mention]:
        author = (self.author or "").lower()
        mentioned = [
            Mention(self.reviewers.get(login.lower(), login), Evidence(comment, sentence))
            for comment in run
            for login, sentence in addressees(comment)
            if login.lower() != author
        ]
        self.called_in |= {mention.login.lower(): mention.login for mention in mentioned}
        return mentioned

    def settle(self, reviewer: str) -> None:
        """Drop a reviewer's objections and feedback."""
        self.blockers.discard(reviewer)
        self.feedback = [comment for comment in self.feedback if comment.event.actor != reviewer]
        self.unsettled_reviewers = [critic for critic in self.unsettled_reviewers if critic != reviewer]

    def hand_back(self, cause: Evidence, mentioned: Sequence[Mention] = ()) -> None:
        """Pass the turn on from the author. A sentence in `cause` is their open question."""
        self.feedback = []
        self.author_answered = bool(self.reviewers)
        names = [mention.login for mention in mentioned]
        settled = not self.blockers and self.approvals.keys() >= set(self.unsettled_reviewers)
        if self.approvals and settled and not cause.sentence:
            if self.turn is not Turn.COMMITTER:
                self.move(Reason.APPROVED, list(self.approvals.values())[-1])
        elif questions := [mention for mention in mentioned if mention.is_question]:
            self.wait_for_answer(questions)
        elif self.turn is Turn.REVIEWERS and not (cause.sentence and self.reason is self.default_reason):
            self.on = tuple(dict.fromkeys((*self.on, *names)))  # only a ping
        else:
            last_heard = reversed(self.reviewers.values())
            expected = [*sorted(self.blockers), *(self.unsettled_reviewers or last_heard)][:_MAX_NAMED]
            self.move(self.default_reason, cause, names or expected or self.on)
