"""Whose turn it is: walks through people's visits to a pull request, as docs/status.md draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.model import Event, Quote, Reason, Turn, Verb
from bot.review.quotes import quoted, weightiest
from bot.review.remarks import Remark, Sentence
from bot.review.roles import likely_author
from bot.review.rules import Rules

# One review or one round of answers comes as many mails.
_ONE_VISIT = timedelta(minutes=30)
_TURNS = {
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
_WORDS = (Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED)
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Wait:
    reason: Reason
    url: str
    on: tuple[str, ...] = ()
    since: datetime | None = None
    quote: Quote | None = None
    parked: str | None = None
    called_in: tuple[str, ...] = ()

    @property
    def turn(self) -> Turn:
        return _TURNS[self.reason]


class Words(NamedTuple):
    remark: Remark
    sentence: Sentence | None = None


def wait_of(
    acts: Sequence[Event], opening: Event | None, author: str | None, title: str, url: str, rules: Rules
) -> Wait:
    remarks = [Remark(act, rules) for act in acts]
    walk = _Walk(author or likely_author(remarks), rules)
    if opening:
        walk.opens(Remark(opening, rules))
    for visit in _visits(remarks):
        walk.take(visit)
    return walk.wait(author, title, url)


def _visits(remarks: Sequence[Remark]) -> Iterator[list[Remark]]:
    visit: list[Remark] = []
    for remark in remarks:
        if visit and not _same_visit(visit[-1].event, remark.event):
            yield visit
            visit = []
        visit.append(remark)
    if visit:
        yield visit


def _same_visit(before: Event, event: Event) -> bool:
    if before.actor != event.actor or before.verb not in _WORDS or event.verb not in _WORDS:
        return False
    return not (before.at and event.at) or event.at - before.at <= _ONE_VISIT


def _mark(table: str, lowered: str, shown: str, rules: Rules) -> str | None:
    """The words that park a pull request, as they were typed."""
    match = rules.find(table, lowered)
    if match is None:
        return None
    words = next(filter(None, match.groups()), match[0])
    start = shown.lower().find(words)
    return shown[start : start + len(words)] if start >= 0 else words


class _Walk:
    def __init__(self, author: str | None, rules: Rules) -> None:
        self.author = author
        self.rules = rules
        self.reason = Reason.UNCLEAR
        self.cause: Words | None = None
        self.since: datetime | None = None
        self.on: tuple[str, ...] = ()
        self.now: datetime | None = None  # when the visit in hand began
        self.feedback: list[Remark] = []  # what the author has not answered
        self.critics: dict[str | None, None] = {}  # whose feedback no approval has settled
        self.blockers: set[str | None] = set()  # who requested changes or objected
        self.approvals: dict[str | None, Words] = {}
        self.calls: dict[str, str] = {}  # lower-case login -> as typed, until they speak
        self.reviewers: dict[str, None] = {}  # in the order in which they last spoke
        self.reviewed = False
        self.author_asked = False
        self.parked: tuple[str, Words] | None = None
        self.draft: Words | None = None

    @property
    def turn(self) -> Turn:
        return _TURNS[self.reason]

    def move(
        self, reason: Reason, cause: Words, on: Sequence[str | None] = (), *, anew: bool = False
    ) -> None:
        if anew or _TURNS[reason] is not self.turn:
            self.since = self.now
        self.reason, self.cause, self.on = reason, cause, tuple(dict.fromkeys(filter(None, on)))

    def opens(self, opening: Remark) -> None:
        self.now = opening.event.at
        by_bot = self.rules.is_bot(opening.event.actor)
        called = [] if by_bot else self._note_calls([opening])
        self.move(Reason.NO_REVIEW, Words(opening), [login for login, _ in called])
        if not by_bot:
            self._note_parking(opening)

    def take(self, visit: list[Remark]) -> None:
        event = visit[0].event
        self.now = event.at
        self.calls.pop((event.actor or "").lower(), None)
        if event.verb not in _WORDS:
            self._signal(visit[0])
        elif event.actor is None:
            self._stranger(visit)
        elif event.actor == self.author:
            self._author(visit)
        else:
            self._reviewer(visit)

    def _signal(self, remark: Remark) -> None:
        """Only GitHub's own records tell of most of these."""
        event, cause = remark.event, Words(remark)
        if event.verb is Verb.DRAFTED:
            self.draft = cause
        elif event.verb is Verb.READIED:
            self.draft = self.parked = None
            self._hand_back(cause)
            self.since = self.now
        elif event.verb is Verb.PUSHED and event.actor in (self.author, None):
            if self.turn in (Turn.AUTHOR, Turn.UNKNOWN):
                self._hand_back(cause)
        elif event.verb is Verb.REVIEW_REQUESTED:
            self._review_requested(cause)
        elif event.verb is Verb.REVIEW_DISMISSED:
            self.approvals.pop(event.actor, None)
            self.blockers.discard(event.actor)
            self.critics.pop(event.actor, None)
            self.feedback = [point for point in self.feedback if point.event.actor != event.actor]
            if not self.feedback and self.reason is not Reason.WORK_PROMISED:
                self._hand_back(cause)
        elif event.verb is Verb.REOPENED and self.turn is Turn.UNKNOWN:
            self._hand_back(cause)

    def _review_requested(self, cause: Words) -> None:
        event = cause.remark.event
        if event.detail:
            self.calls[event.detail.lower()] = event.detail
        if self.turn is Turn.UNKNOWN or (self.turn is Turn.AUTHOR and event.actor == self.author):
            self._hand_back(cause)
        if self.turn is Turn.REVIEWERS and event.detail:
            self.on = tuple(dict.fromkeys((*self.on, event.detail)))

    def _stranger(self, visit: list[Remark]) -> None:
        """A saved page may not say who wrote a comment."""
        if self.turn is not Turn.COMMITTER:
            self.move(Reason.UNCLEAR, Words(visit[-1]))

    def _note_calls(self, visit: Sequence[Remark]) -> list[tuple[str, Words]]:
        author = (self.author or "").lower()
        spelling = {login.lower(): login for login in self.reviewers}
        called = [
            (spelling.get(login.lower(), login), Words(remark, sentence))
            for remark in visit
            for login, sentence in remark.calls
            if login.lower() != author
        ]
        self.calls |= {login.lower(): login for login, _ in called}
        return called

    def _note_parking(self, remark: Remark) -> bool:
        for sentence in () if remark.on_code else remark.saying("parked"):
            mark = _mark("parked", sentence.plain, sentence.shown, self.rules)
            if mark and not sentence.is_question and "no longer" not in sentence.plain:
                self.parked = (mark, Words(remark, sentence))
                return True
        return False

    def _author(self, visit: list[Remark]) -> None:
        called = self._note_calls(visit)
        promise = question = answer = None
        for remark in visit:
            ping = None if remark.on_code else remark.says("ping")
            done = remark.says("done")
            if not self._note_parking(remark) and (ping or (done and self.reviewed)):
                self.parked = None
            if not remark.on_code and self.approvals and (merging := remark.affirms("merge_promise")):
                self.feedback = []
                self.move(Reason.MERGE_PROMISED, Words(remark, merging), [self.author])
                return
            asked = next((s for s in remark.sentences if s.is_question and not remark.is_ping(s)), None)
            if not ping and not asked and (said := remark.promise()):
                promise = Words(remark, said)
            elif ping or done or asked:
                promise = None
                answer = Words(remark)
            question = Words(remark, asked) if asked else question
        self.author_asked = question is not None
        if promise:
            self.feedback = []
            self.move(Reason.WORK_PROMISED, promise)
        elif answer or called or self._answers(visit):
            self._hand_back(question or answer or Words(visit[-1]), called)

    def _answers(self, visit: list[Remark]) -> bool:
        """Whether an author who neither promised nor reported anything has still given the turn back."""
        if self.reason is Reason.WORK_PROMISED:
            return bool(self.cause and self.now and self.cause.remark.event.at) and False
        if self.turn is Turn.AUTHOR:
            # To agree with a request is to take it on.
            return not all(remark.is_courtesy() for remark in visit)
        return self.turn is Turn.UNKNOWN

    def _hand_back(self, cause: Words, called: Sequence[tuple[str, Words]] = ()) -> None:
        self.feedback = []
        names = [login for login, _ in called]
        asked = [
            (login, words)
            for login, words in called
            if words.sentence and words.sentence.is_question and not words.remark.is_ping(words.sentence)
        ]
        unsettled = self.blockers or self.critics.keys() - self.approvals.keys()
        if self.approvals and not unsettled and not cause.sentence:
            if self.turn is not Turn.COMMITTER:
                self.move(Reason.APPROVED, list(self.approvals.values())[-1])
        elif asked:
            names = [login for login, _ in asked]
            self.move(Reason.QUESTION, asked[-1][1], names, anew=not set(names) & set(self.on))
        elif self.reviewed and (new := [call for call in called if call[0] not in self.reviewers]):
            self.move(Reason.QUESTION, new[-1][1], names)
        elif self.turn is Turn.REVIEWERS and not cause.sentence:
            self.on = tuple(dict.fromkeys((*names, *self.on)))  # a ping
        elif self.reviewed:
            critics = [*sorted(filter(None, self.blockers)), *reversed(self.critics or self.reviewers)]
            self.move(Reason.AUTHOR_REPLIED, cause, names or critics[:_MOST_NAMED])
        else:
            self.move(Reason.NO_REVIEW, cause, names or self.on)

    def _reviewer(self, visit: list[Remark]) -> None:
        actor = visit[0].event.actor or ""
        called = self._note_calls(visit)
        was_asked = self.author_asked and self.turn is Turn.REVIEWERS
        self.reviewed = True
        self.reviewers.pop(actor, None)
        self.reviewers[actor] = None
        points = [remark for remark in visit if self._is_feedback(remark, was_asked)]
        verdict = self._note_verdict(visit)
        merging = next((Words(r, r.merge_promise) for r in visit if r.merge_promise), None)
        if merging and not any(not r.on_code and self._is_condition(r) for r in points):
            self.feedback, self.critics, self.parked = [], {}, None
            self.move(Reason.MERGE_PROMISED, merging, [actor])
        elif points:
            self.feedback += points
            self.critics[actor] = None
            self.author_asked = False
            button = any(point.event.verb is Verb.CHANGES_REQUESTED for point in self.feedback)
            self.move(Reason.CHANGES_REQUESTED if button else Reason.FEEDBACK, Words(points[0]))
        elif not self.feedback:
            self._without_feedback(visit, called, verdict)

    def _is_condition(self, remark: Remark) -> bool:
        return any(
            sentence is not remark.merge_promise or "you" in sentence.plain or "address" in sentence.plain
            for sentence in remark.requests(self.author)
            if not self.rules.find("merge_promise", sentence.plain) or "you" in sentence.plain
        )

    def _note_verdict(self, visit: list[Remark]) -> Words | None:
        verdict = None
        for remark in visit:
            actor, verb = remark.event.actor, remark.event.verb
            if verb is Verb.APPROVED or (verb is not Verb.CHANGES_REQUESTED and remark.approval):
                verdict = self.approvals[actor] = Words(remark, remark.approval)
                self.blockers.discard(actor)
                self.feedback = [point for point in self.feedback if point.event.actor != actor]
                # Feedback that the author has answered is settled by anyone's approval.
                self.critics = {point.event.actor: None for point in self.feedback}
            elif verb is Verb.CHANGES_REQUESTED or remark.objection:
                verdict = None
                self.approvals.pop(actor, None)
                self.blockers.add(actor)
        return verdict

    def _without_feedback(
        self, visit: list[Remark], called: list[tuple[str, Words]], verdict: Words | None
    ) -> None:
        actor = visit[0].event.actor
        promise = next(
            (Words(r, said) for r in visit if (said := r.says("review_promise") or r.promise())), None
        )
        if self.reason is Reason.WORK_PROMISED and not verdict:
            return
        if called and (verdict or self.turn is not Turn.COMMITTER):
            names = [login for login, _ in called]
            self.move(Reason.QUESTION, called[-1][1], names, anew=not set(names) & set(self.on))
        elif verdict and self.blockers:
            self.move(Reason.AUTHOR_REPLIED, verdict, sorted(filter(None, self.blockers)))
        elif verdict:
            self.move(Reason.APPROVED, verdict)
        elif promise and self.turn is not Turn.COMMITTER:
            self.move(Reason.REVIEW_PROMISED, promise, [actor])
        elif self.turn is Turn.REVIEWERS and self.reason is Reason.QUESTION and actor in self.on:
            self.move(Reason.AUTHOR_REPLIED, Words(visit[-1]))

    def _is_feedback(self, remark: Remark, was_asked: bool) -> bool:
        event = remark.event
        if event.verb is Verb.CHANGES_REQUESTED or "```suggestion" in event.text:
            return True
        if remark.objection or next(remark.requests(self.author), None):
            return True
        if not remark.sentences:
            return remark.on_code
        if (
            remark.is_courtesy()
            or remark.says("waiver")
            or remark.says("review_promise")
            or remark.says("done")
        ):
            return False
        if any(login.lower() != (self.author or "").lower() for login, _ in remark.calls):
            return False
        return remark.on_code or (was_asked and not remark.approval and event.verb is not Verb.APPROVED)

    def wait(self, author: str | None, title: str, url: str) -> Wait:
        parked = _mark("parked_title", title.lower(), title, self.rules)
        reason, cause, since = self.reason, self.cause, self.since
        if self.draft or self.parked:
            mark, cause = ("draft", self.draft) if self.draft else self.parked or ("", cause)
            parked = parked or mark
            if self.turn is not Turn.AUTHOR and cause:
                since = cause.remark.event.at
        if parked and reason is not Reason.MERGE_PROMISED:
            reason = Reason.PARKED
        else:
            parked = None
        if reason in (Reason.FEEDBACK, Reason.CHANGES_REQUESTED):
            quote = weightiest(self.feedback, self.author)
        else:
            quote = quoted(*cause) if cause else None
        on = ((author,) if author else ()) if _TURNS[reason] is Turn.AUTHOR else self.on
        return Wait(
            reason,
            cause.remark.event.url if cause else url,
            on,
            None if reason is Reason.UNCLEAR else since,
            quote,
            parked,
            tuple(sorted(self.calls.values())),
        )
