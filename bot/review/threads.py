"""Groups code comments into review threads, and decides which are open and who must act on each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from bot.model import Turn
from bot.review.acts import Act, Comment
from bot.review.approvals import Votes
from bot.review.mentions import asks_only_others

_MAX_THREADS_ON_A_LINE = 50
_NEW_ROUND = timedelta(hours=12)


class Response(StrEnum):
    """How the author took a reviewer's point."""

    NONE = "none"
    DONE = "done"
    WILL_DO = "will-do"
    AGREES = "agrees"
    DISAGREES = "disagrees"
    ASKS = "asks"
    DEFERS = "defers"
    ANSWERED = "answered"


_TURN_AFTER = {
    Response.WILL_DO: Turn.AUTHOR,
    Response.AGREES: Turn.AUTHOR,
    Response.DISAGREES: Turn.REVIEWERS,
    Response.ASKS: Turn.REVIEWERS,
}


@dataclass(frozen=True, slots=True)
class Thread:
    comments: Sequence[Comment]  # oldest first
    turn: Turn  # NOBODY once it is settled
    response: Response  # NONE if a reviewer spoke last
    requests: Sequence[Comment]  # reviewers' comments that left the next move to the author

    @property
    def path(self) -> str | None:
        return self.comments[0].event.path

    @property
    def is_open(self) -> bool:
        return self.turn is not Turn.NOBODY

    def reviewer(self, author: str | None) -> str | None:
        """Return who last wrote in it, other than the author."""
        return next((c.event.actor for c in reversed(self.comments) if c.event.actor != author), None)


def settled_by_later_words(
    threads: Sequence[Thread], comments: Sequence[Comment], author: str | None, votes: Votes
) -> list[Thread]:
    """Settle the threads that an "all addressed", a later review or an approval has dealt with."""
    if not threads:
        return []
    by_author = [comment for comment in reversed(comments) if comment.event.actor == author]
    all_done = next(filter(_reports_all_done, by_author), None)
    batches_with_fixes = {_batch(c) for c in by_author if c.on_code and c.find(Act.DONE)} - {None}
    author_indexes = sorted(comment.index for comment in by_author)
    last_begun = {thread.comments[0].event.actor: thread.comments[0] for thread in threads}
    result = []
    for thread in threads:
        turn, response, last, reviewer = (
            thread.turn,
            thread.response,
            thread.comments[-1],
            thread.reviewer(author),
        )
        approval = votes.approvals.get(reviewer) if reviewer else None
        # "Good point, I'll rename it" in one batch with "Done" replies was written with the fix in hand.
        came_with_fixes = _batch(last) in batches_with_fixes
        if turn is Turn.AUTHOR and (came_with_fixes or (all_done and last.index < all_done.index)):
            turn, response = Turn.NOBODY, Response.DONE
        elif turn is Turn.AUTHOR and _reviewed_again(thread, author_indexes, last_begun.get(reviewer)):
            turn = Turn.NOBODY
        elif approval and last.index < approval.index:
            # An approval that comes with the comments ("LGTM, two nits") leaves them to be done.
            turn = (
                turn
                if turn is Turn.AUTHOR
                and approval.in_same_review(thread.requests[-1] if thread.requests else last)
                else Turn.NOBODY
            )
        result.append(replace(thread, turn=turn, response=response))
    return result


def resolved(thread: Thread) -> Thread:
    """Return a thread that is marked as resolved on GitHub: settled, whatever its words say."""
    return replace(thread, turn=Turn.NOBODY, requests=())


def response_in(reply: Comment, point: Comment) -> Response:
    """Return how the author's reply takes a point. A reply gives its answer first, and its question last."""
    if reply.ends_with_question:
        return Response.ASKS
    opening, done = reply.sentences[:2], reply.find(Act.DONE)
    if reply.find(Act.DISAGREE) in opening and done not in opening:
        return Response.DISAGREES
    if done:
        return Response.DONE
    if reply.find(Act.DEFER):
        return Response.DEFERS
    if reply.find(Act.PROMISE):
        return Response.WILL_DO
    # "Yes" takes on a request, but only answers a plain question.
    agrees = reply.concedes or (reply.says_yes and point.wants_change)
    return Response.AGREES if agrees else Response.ANSWERED


def group_into_threads(comments: Sequence[Comment], author: str | None) -> list[list[Comment]]:
    """Group comments by their thread's id, or else by path and thread key, which threads can share."""
    groups: list[list[Comment]] = []
    by_key: defaultdict[Hashable, list[list[Comment]]] = defaultdict(list)
    by_id: dict[int, list[Comment]] = {}
    for comment in comments:
        event = comment.event
        if event.thread_id:
            if event.thread_id not in by_id:
                groups.append(by_id.setdefault(event.thread_id, []))
                by_key[event.path, event.thread].append(groups[-1])
            by_id[event.thread_id].append(comment)
            continue
        candidates = by_key[event.path, event.thread][-_MAX_THREADS_ON_A_LINE:]
        # One batch holds at most one comment for each thread.
        candidates = [
            g for g in candidates if not event.comment_id or g[-1].event.comment_id != event.comment_id
        ]
        unanswered = [group for group in candidates if group[-1].event.actor != event.actor]
        if not event.thread and event.actor != author:
            candidates = unanswered = [g for g in unanswered if any(c.event.actor == event.actor for c in g)]
        if unanswered or (candidates and event.thread):
            (unanswered[0] if unanswered else candidates[-1]).append(comment)
        else:
            groups.append([comment])
            by_key[event.path, event.thread].append(groups[-1])
    return groups


def read_thread(group: Sequence[Comment], author: str | None, stand_ins: Container[str]) -> Thread:
    """Read a thread's own comments in order, to find whose move it is."""
    turn, response, requests = Turn.NOBODY, Response.NONE, []
    point: Comment | None = None  # the latest comment by a reviewer
    for comment in group:
        if comment.event.actor not in stand_ins and (not author or comment.event.actor != author):
            turn = (
                Turn.REVIEWERS
                if asks_only_others(comment, author)
                else _turn_after_reviewer(comment, group[0], turn, response, author)
            )
            point, response = comment, Response.NONE
            if turn is Turn.AUTHOR:
                requests.append(comment)
        elif point is None:
            turn, response = _turn_after_own_note(comment), Response.NONE
        elif response is Response.NONE or not comment.is_courtesy:
            response = response_in(comment, point)
            turn = _TURN_AFTER.get(response, Turn.NOBODY)
    return Thread(group, turn, response, requests)


def _batch(comment: Comment) -> Hashable:
    """Return what the comments of one review share: a mail's id for them, or else their writer and time."""
    event = comment.event
    return (event.actor, event.at) if event.thread_id else event.comment_id


def _turn_after_own_note(note: Comment) -> Turn:
    """Return whose move it is after the author comments on their own code. Most such notes only explain."""
    if note.last_question:
        return Turn.REVIEWERS
    to_do = note.find(Act.PROMISE) and not note.find(Act.DONE, Act.DEFER)
    return Turn.AUTHOR if to_do else Turn.NOBODY


def _turn_after_reviewer(
    comment: Comment, first: Comment, turn: Turn, response: Response, author: str | None
) -> Turn:
    asks = comment.find(Act.REQUEST, Act.OBJECT) or comment.suggests_code or not comment.sentences
    if comment is first:  # Any statement about a line of code is meant to be acted on, but for praise.
        praises = comment.is_courtesy or (comment.find(Act.THANK) and len(comment.sentences) <= 2)
        waives = comment.find(Act.WAIVE, Act.WITHDRAW, Act.DONE, Act.PROMISE) and not comment.last_question
        return Turn.AUTHOR if asks or not (praises or waives) else Turn.NOBODY
    if comment.find(Act.WITHDRAW):
        return Turn.NOBODY
    if turn is Turn.REVIEWERS and response is Response.NONE and first.event.actor != author:
        return Turn.AUTHOR if comment.suggests_code else Turn.NOBODY  # It answers another reviewer.
    if asks:
        return Turn.AUTHOR
    if comment.find(Act.WAIVE, Act.DONE):
        return Turn.NOBODY
    if response is Response.WILL_DO:
        return Turn.AUTHOR
    if comment.event.actor == first.event.actor and (comment.find(Act.THANK) or comment.concedes):
        return Turn.NOBODY
    if response is Response.NONE:  # "+1" backs a point that is open, and reopens none.
        return Turn.AUTHOR if turn is Turn.AUTHOR else Turn.NOBODY
    if response in (Response.AGREES, Response.ASKS):
        return Turn.AUTHOR
    accepts = response is Response.DONE or comment.starts_with_thanks or comment.concedes
    return Turn.NOBODY if accepts else Turn.AUTHOR


def _reviewed_again(thread: Thread, author_indexes: Sequence[int], new_thread: Comment | None) -> bool:
    """Return whether the author came back, and the reviewer then read the code again and let this lie."""
    last = thread.comments[-1]
    if not new_thread or new_thread.index < last.index or new_thread.is_within(_NEW_ROUND, last):
        return False
    return bisect_left(author_indexes, last.index) < bisect_left(author_indexes, new_thread.index)


def _reports_all_done(comment: Comment) -> bool:
    if comment.on_code:
        return False
    return comment.asks_for_review or bool(comment.find(Act.DONE) and not comment.find(Act.PROMISE))
