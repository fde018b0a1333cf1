"""Who is expected to act, and what is outstanding, at one point of a review."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bot.model import Reason, Turn
from bot.review.intent import Remark, Sentence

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
    Reason.ENDED: Turn.NOBODY,
    Reason.UNCLEAR: Turn.UNKNOWN,
}
_MOST_NAMED = 3


class Words(NamedTuple):
    """An act, and the sentence of it that is worth quoting, if any."""

    remark: Remark
    sentence: Sentence | None = None


class Call(NamedTuple):
    login: str
    words: Words

    @property
    def is_question(self) -> bool:
        """A real one, and no plea for a review."""
        remark, sentence = self.words
        return sentence is not None and sentence.is_question and not remark.is_ping(sentence)

    @property
    def wants_answer(self) -> bool:
        remark, sentence = self.words
        return sentence is not None and remark.wants_answer(sentence)


class Parking(NamedTuple):
    mark: str
    words: Words


@dataclass(slots=True)
class Attention:
    author: str | None
    now: datetime | None = None  # when the visit in hand began

    reason: Reason = Reason.UNCLEAR
    cause: Words | None = None
    since: datetime | None = None
    on: tuple[str, ...] = ()

    feedback: list[Remark] = field(default_factory=list)  # what the author has not answered
    critics: list[str] = field(default_factory=list)  # whose feedback is not settled, latest first
    blockers: set[str] = field(default_factory=set)  # who requested changes or objected
    approvals: dict[str, Words] = field(default_factory=dict)
    reviewers: dict[str, str] = field(default_factory=dict)  # lower-case login -> login
    called_in: dict[str, str] = field(default_factory=dict)  # likewise, until they speak
    author_asked: bool = False
    author_answered: bool = False
    parked: Parking | None = None  # in words
    draft: Parking | None = None  # by GitHub's button

    @property
    def turn(self) -> Turn:
        return TURNS[self.reason]

    @property
    def unhurried(self) -> Reason:
        """Why it is with the reviewers when none of them was asked or has promised anything."""
        return Reason.AUTHOR_REPLIED if self.author_answered else Reason.NO_REVIEW

    def move(self, reason: Reason, cause: Words, on: Iterable[str | None] = ()) -> None:
        """The clock runs on unless the turn changes hands."""
        if TURNS[reason] is not self.turn:
            self.since = self.now
        self.reason, self.cause, self.on = reason, cause, tuple(dict.fromkeys(filter(None, on)))

    def ask(self, calls: Sequence[Call]) -> None:
        """Nobody has kept a question waiting for longer than it has been put to them."""
        names = [call.login for call in calls]
        if set(names).isdisjoint(self.on):
            self.since = self.now
        self.move(Reason.QUESTION, calls[-1].words, names)

    def note_calls(self, visit: Sequence[Remark]) -> list[Call]:
        author = (self.author or "").lower()
        calls = [
            Call(self.reviewers.get(login.lower(), login), Words(remark, sentence))
            for remark in visit
            for login, sentence in remark.calls
            if login.lower() != author
        ]
        self.called_in |= {call.login.lower(): call.login for call in calls}
        return calls

    def settle(self, reviewer: str) -> None:
        """Drops a reviewer's objections."""
        self.blockers.discard(reviewer)
        self.feedback = [remark for remark in self.feedback if remark.event.actor != reviewer]
        self.critics = [critic for critic in self.critics if critic != reviewer]

    def hand_back(self, cause: Words, calls: Sequence[Call] = ()) -> None:
        """The author has done their part. A sentence in `cause` is their open question."""
        self.feedback = []
        self.author_answered = bool(self.reviewers)
        names = [call.login for call in calls]
        settled = not self.blockers and self.approvals.keys() >= set(self.critics)
        if self.approvals and settled and not cause.sentence:
            if self.turn is not Turn.COMMITTER:
                self.move(Reason.APPROVED, list(self.approvals.values())[-1])
        elif questions := [call for call in calls if call.is_question]:
            self.ask(questions)
        elif self.turn is Turn.REVIEWERS and not (cause.sentence and self.reason is self.unhurried):
            self.on = tuple(dict.fromkeys((*self.on, *names)))  # only a ping
        else:
            last_heard = reversed(self.reviewers.values())
            expected = [*sorted(self.blockers), *(self.critics or last_heard)][:_MOST_NAMED]
            self.move(self.unhurried, cause, names or expected or self.on)
