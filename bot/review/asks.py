"""Lists what people have asked of each other in a review, and which of it still stands.

The turn, the threads and the card all read this list. The conversation is read as one more thread.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from itertools import groupby, pairwise

from bot.model import GHOST, Turn
from bot.review.acts import Act, Comment
from bot.review.mentions import all_mentions, asks_only_others, others_asked, requests_to
from bot.review.sentences import Sentence
from bot.review.votes import Votes
from bot.verbs import Verb

_TOO_SOON_FOR_A_FIX = timedelta(hours=2)
_BARE_PROMISE_CHARS = 80
_QUOTED_CHARS = 30
_ACKNOWLEDGEMENT_WORDS = 3  # as in "Ah right, excellent"
_IN_PART = re.compile(r"\b(?:but|except|apart from|other than|(?:most|some) of)\b")
_ASKS_NOTHING = (Act.WAIVE, Act.WITHDRAW, Act.PROMISE_REVIEW, Act.PROMISE, Act.DONE)


class Response(StrEnum):
    """How the author took what a reviewer asked."""

    DONE = "done"
    WILL_DO = "will-do"
    DISAGREES = "disagrees"
    ASKS = "asks"


@dataclass(slots=True, eq=False)
class Ask:
    comment: Comment
    of: Turn  # the author or reviewers
    sentence: Sentence | None = None
    names: tuple[str, ...] = ()  # the reviewers that it is put to, if it names any
    reply: Comment | None = None  # the author's
    response: Response | None = None
    closed_by: Comment | None = None  # the answer, withdrawal, approval or mark that ended it
    is_passed: bool = False  # The author has acted since, perhaps elsewhere, and so may have dealt with it.

    @property
    def by(self) -> str | None:
        return self.comment.event.actor

    @property
    def stands(self) -> bool:
        return self.closed_by is None

    @property
    def waits_on_author(self) -> bool:
        return self.of is Turn.AUTHOR and self.stands and not self.is_passed

    @property
    def is_question(self) -> bool:
        """Return whether it asks a question, other than for a review."""
        return self.sentence is not None and self.comment.does(Act.QUESTION, self.sentence)


class AskReader:
    """Reads one item's threads. `comments` are all that people did, and `responses` the author's acts."""

    def __init__(
        self, comments: Sequence[Comment], responses: Sequence[Comment], author: str | None, votes: Votes
    ) -> None:
        self._author = author
        self._responses = set(responses)
        # Thanks in one thread says nothing of the others.
        working = (c for c in reversed(responses) if not (c.on_code and c.is_courtesy))
        self._last_response = next((c.index for c in working), -1)
        self._all_done = next(filter(_reports_all_done, reversed(responses)), None)
        self._approvals = votes.approvals
        self._last_act = {(comment.event.actor or "").lower(): comment for comment in comments}
        self._dismissals = {c.event.comment_id: c for c in comments if c.event.verb is Verb.REVIEW_DISMISSED}
        runs = [list(run) for _, run in groupby(comments, lambda comment: comment.event.actor)]
        self._next_after_author = {
            c for before, run in pairwise(runs) if before[0].event.actor == author for c in run
        }

    def read(self, thread: Sequence[Comment]) -> list[Ask]:
        """Return what each comment of a thread asks, with whatever has ended it since."""
        asks: list[Ask] = []
        for_author: list[Ask] = []
        promised: list[Ask] = []
        for_reviewers: list[Ask] = []
        for comment in thread:
            new = list(self._put_to_others(comment))
            if comment in self._responses or comment.event.verb is Verb.OPENED:
                response, answered = _response_in(comment), _answered_by(comment, for_author)
                for ask in answered:
                    ask.reply, ask.response = comment, response
                is_promise = response is Response.WILL_DO and bool(answered)
                if is_promise and is_yet_to_be_done(comment, answered[-1].comment):
                    promised += answered
                elif answered or not comment.is_courtesy:
                    promised = _close([*answered, *promised], comment)
                disagrees = comment.on_code and bool(answered) and response is Response.DISAGREES
                if not new and (disagrees or response is Response.ASKS):
                    new.append(Ask(comment, Turn.REVIEWERS, comment.last_question))
                for_author = []
            elif self._is_for_author(comment, for_reviewers, is_reply=comment is not thread[0]):
                new.append(Ask(comment, Turn.AUTHOR, next(requests_to(self._author, comment), None)))
                for_author.append(new[-1])
            elif comment.find(Act.DONE) and not comment.on_code:  # as a maintainer's "Rebased"
                for_author = _close(for_author, comment)
            elif for_author and _takes_back(comment, for_author[-1]):
                _close([for_author.pop()], comment)
            asked_by_another = any(ask.by != comment.event.actor for ask in for_reviewers[-1:])
            if asked_by_another and _may_answer(comment, self._author):
                for_reviewers = _close(for_reviewers, comment)
            # A call for somebody's review is not answered by another's comment.
            for_reviewers += [a for a in new if a.of is Turn.REVIEWERS and (a.is_question or comment.on_code)]
            asks += new
        return list(map(self._with_later_acts, asks))

    def _with_later_acts(self, ask: Ask) -> Ask:
        """Apply what was done outside an ask's own thread."""
        comment = ask.comment
        if ask.of is Turn.REVIEWERS:
            closers = [self._last_act.get(name.lower()) for name in ask.names]
        else:
            ask.is_passed = self._last_response > comment.index
            all_done = None if comment.vetoes or comment.find(Act.OBJECT) else self._all_done
            closers = [all_done, self._dismissals.get(comment.event.comment_id or 0)]
        approval = self._approvals.get(ask.by or "")
        if approval and not _comes_with(approval, comment):
            closers.append(approval)
        _close([ask], next((c for c in closers if c and c.index > comment.index), None))
        return ask

    def _put_to_others(self, comment: Comment) -> Iterator[Ask]:
        """Yield one ask for everybody whom a comment calls on, since an answer by any of them will do."""
        if asked := others_asked(comment, self._author):
            names = tuple(dict.fromkeys(login for login, _ in asked))
            yield Ask(comment, Turn.REVIEWERS, asked[-1][1], names)

    def _is_for_author(self, comment: Comment, for_reviewers: Sequence[Ask], *, is_reply: bool) -> bool:
        """Return whether a reviewer's comment wants something of the author."""
        author = self._author
        if comment.vetoes or comment.suggests_code:
            return True
        if asks_only_others(comment, author) or comment.find(Act.ME_TOO):
            return False
        if comment.event.verb is Verb.APPROVED:  # The button says more than a word such as "fails".
            return any(comment.rules.find("request", s.plain) for s in requests_to(author, comment))
        if next(requests_to(author, comment), None):
            return True
        if comment.on_code:  # Any statement about a line of code is meant to be acted on.
            is_brief = is_reply and len(comment.event.text.split()) <= _ACKNOWLEDGEMENT_WORDS
            accepts = is_brief or comment.has_thanks or comment.concedes or comment.find(*_ASKS_NOTHING)
            answers_a_reviewer = any(ask.by != author for ask in for_reviewers[-1:])
            return bool(comment.find(Act.OBJECT)) or not (accepts or answers_a_reviewer)
        mentioned = all_mentions(comment)
        if comment.find(Act.ASK_STATUS):
            return (author or GHOST).lower() in mentioned
        if others_asked(comment, author) or comment.find(Act.ASK_SECOND_OPINION):
            return False
        if comment.find(Act.APPROVE, Act.PROMISE_MERGE, Act.REPORT_MERGE):
            return comment.has_reservation
        asks_nothing = comment.has_thanks or comment.find(*_ASKS_NOTHING, Act.PING, Act.COPY_IN)
        if asks_nothing or not comment.sentences:
            return False
        is_to_agent = any(map(comment.rules.is_agent, mentioned))
        return comment in self._next_after_author or is_to_agent or bool(comment.find(Act.OBJECT))


def is_yet_to_be_done(promise: Comment, request: Comment | None) -> bool:
    """Return whether a promise came without the work. A long reply in a thread mostly comes with a push."""
    is_quick = request is not None and promise.is_within(_TOO_SOON_FOR_A_FIX, request)
    return not promise.on_code or is_quick or promise.length <= _BARE_PROMISE_CHARS


def _close(asks: Iterable[Ask], by: Comment | None) -> list[Ask]:
    """Close some asks, and return the empty list that is left of them."""
    for ask in asks:
        ask.closed_by = ask.closed_by or by
    return []


def _answered_by(reply: Comment, asks: list[Ask]) -> list[Ask]:
    """Return the asks that the author answers: in the conversation, those named, quoted or latest."""
    if reply.on_code or not asks:
        return asks
    named, text = all_mentions(reply), reply.event.text
    addressed = {
        a.by for a in asks if (a.by or "").lower() in named or a.comment.event.text[:_QUOTED_CHARS] in text
    }
    return [ask for ask in asks if ask.by in (addressed or {asks[-1].by})]


def _takes_back(comment: Comment, ask: Ask) -> bool:
    """Return whether a reviewer withdraws what they last asked, or takes it on themselves."""
    acts = _ASKS_NOTHING if comment.on_code else (Act.WITHDRAW, Act.PROMISE)
    return ask.by == comment.event.actor and comment.find(*acts) is not None


def _may_answer(comment: Comment, author: str | None) -> bool:
    """Return whether a comment may answer what was put to reviewers. The author's thanks do not."""
    return comment.event.actor != author or not (comment.is_courtesy or comment.asks_for_review)


def _comes_with(approval: Comment, comment: Comment) -> bool:
    """Return whether a comment is part of an approving review, as in "LGTM, two nits"."""
    return approval.in_same_review(comment) and (comment.on_code or not approval.is_by_button)


def _reports_all_done(comment: Comment) -> bool:
    done = comment.find(Act.DONE)
    if comment.on_code or (done and _IN_PART.search(done.plain)):
        return False
    return comment.asks_for_review or bool(done and not comment.find(Act.PROMISE))


def _response_in(reply: Comment) -> Response | None:
    """Return how the author's reply takes an ask. It gives its answer first, and its question last."""
    opening, done = reply.sentences[:2], reply.find(Act.DONE)
    if reply.last_question in reply.sentences[-1 if done else -2 :]:
        return Response.ASKS
    if reply.find(Act.DISAGREE) in opening and done not in opening:
        return Response.DISAGREES
    if done:
        return Response.DONE
    return Response.WILL_DO if reply.find(Act.PROMISE) and not reply.find(Act.DEFER) else None
