"""Chooses the comments that show where the talk stands, by their place in it and not by their words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bot.model import Event, Reason, Status, Turn
from bot.review.acts import Act, Comment
from bot.review.asks import Ask, Response
from bot.review.discussion import Discussion
from bot.review.excerpts import excerpt, gist, opening_quotation
from bot.review.mentions import all_mentions
from bot.review.sentences import Sentence

MAX_QUOTES = 4
_CARD_CHARS = 640
_MIN_CHARS, _MIN_ASK_CHARS = 25, 12  # Less says nothing, unless it is an answer.
_SAME_START_CHARS = 60  # Two comments that start alike are one, posted again.
_MIN_WEIGHT = 4.5
_LOOK_BACK = 10  # comments, for what a reply answers
# A turn that rests on one of these acts comes with its words.
_QUOTED_ACTS = {
    Reason.APPROVED: (Act.APPROVE, Act.PROMISE_MERGE, Act.REPORT_MERGE),
    Reason.MERGE_PROMISED: (Act.PROMISE_MERGE, Act.REPORT_MERGE),
    Reason.WORK_PROMISED: (Act.PROMISE, Act.PROMISE_REVIEW),
    Reason.REVIEW_PROMISED: (Act.PROMISE_REVIEW, Act.PROMISE),
    Reason.PARKED: (Act.PARK,),
    Reason.QUESTION: (Act.QUESTION, Act.PING),
}


class CardQuote(NamedTuple):
    event: Event
    text: str
    is_cut: bool
    weight: float = 0
    is_approval: bool = False
    is_point: bool = True  # It has had no answer, or a language model holds that it stands.
    no_reply: bool = False  # it asks something, and nobody else has written under it
    is_reply: bool = False  # to the quote before it, or else to `answers`
    answers: tuple[str | None, str] | None = None  # whose words, if known, and a line of them
    replied_by: str | None = None  # whose reply there was no room for


class _Candidate(NamedTuple):
    before: Comment | None  # what it answers
    answer: Comment | None  # without which it is not shown
    place: int  # where its thread, or it, stands among the others
    may_lack_replies: bool = False


def card_quote(comment: Comment, including: Sentence | None = None) -> CardQuote:
    return CardQuote(comment.event, *excerpt(comment, including), is_approval=comment.approves)


def choose_quotes(discussion: Discussion, status: Status) -> list[CardQuote]:
    """Return at most four comments in the order of the talk, each with any answer that it has had."""
    asks = {ask.comment: ask for ask in sorted(discussion.asks, key=lambda ask: ask.stands)}
    candidates = dict([*_in_threads(discussion), *_in_conversation(discussion, asks)])
    causes = [c for c in candidates if c.event.url == status.reason_url and c.event.actor == status.reason_by]
    said = {c: sentence for c in causes if (sentence := c.find(*_QUOTED_ACTS.get(status.reason, ())))}
    quotes = {comment: card_quote(comment, said.get(comment)) for comment in candidates}
    standing = {comment for comment, ask in asks.items() if ask.stands}
    telling = [
        c for c, q in quotes.items() if len(q.text) >= (_MIN_ASK_CHARS if c in standing else _MIN_CHARS)
    ]
    weights = _weights(discussion, asks, telling)
    ranked = sorted(weights, key=lambda comment: -weights[comment])
    unanswered = [c for c in ranked if c in standing and asks[c].of is Turn.AUTHOR and not asks[c].reply]
    waited_for = [c for c in unanswered if c.event.actor == status.reason_by and not asks[c].is_passed]
    objections = [comment for comment in unanswered if comment.find(Act.OBJECT)]
    needed = [*list(said)[:1], *ranked[:1], *waited_for[:1], *objections[:1]]
    chosen: list[Comment] = []
    for comment in [*needed, *(comment for comment in ranked if weights[comment] >= _MIN_WEIGHT)]:
        exchange = islice(_with_answers(comment, candidates), MAX_QUOTES + 1)
        wanted = [*chosen, *(c for c in exchange if c not in chosen)]
        texts = [quotes[c].text if c in quotes else "" for c in wanted]
        has_room = comment in needed or sum(map(len, texts)) <= _CARD_CHARS
        if (
            has_room
            and all(texts)
            and len({t[:_SAME_START_CHARS] for t in texts}) == len(texts) <= MAX_QUOTES
        ):
            chosen = wanted
    chosen.sort(key=lambda comment: (candidates[comment].place, comment.index))
    placed = (_in_its_place(quotes[c], c, candidates, asks.get(c), chosen) for c in chosen)
    return [quote._replace(weight=weights.get(c, 0)) for c, quote in zip(chosen, placed, strict=True)]


def answered_in_conversation(discussion: Discussion) -> dict[Comment, Comment]:
    """Return the answer to each comment of the conversation that has had one."""
    asks = {ask.comment: ask for ask in discussion.asks}
    return {comment: found.answer for comment, found in _in_conversation(discussion, asks) if found.answer}


def _in_threads(discussion: Discussion) -> Iterator[tuple[Comment, _Candidate]]:
    """Yield the last two comments of each thread, unless a mark, thanks or a later act has ended it."""
    unkeyed = Counter(thread.path for thread in discussion.threads if thread.is_guessed)
    doubtful = _with_stray_replies(discussion)
    for thread in discussion.threads:
        *earlier, last = thread.comments
        if unkeyed[thread.path] > 1 and (earlier or not any(ask.waits_on_author for ask in thread.asks)):
            continue
        closer = thread.asks[-1].closed_by if thread.asks else None
        ended_elsewhere = closer is not None and closer not in thread.comments
        if thread.is_resolved or ended_elsewhere or (last.is_courtesy and not thread.is_open):
            continue
        for comment in (*earlier[-1:], last):
            above = [c for c in reversed(earlier) if c.index < comment.index]
            by_others = [c for c in above if c.event.actor != comment.event.actor]
            before = next(iter(by_others or above), None)
            yield (
                comment,
                _Candidate(before, None if comment is last else last, last.index, thread.path in doubtful),
            )


def _with_stray_replies(discussion: Discussion) -> set[str | None]:
    """Return the files on which a reply may have been put in the wrong thread, or taken for a new one."""
    firsts = [t.comments[0] for t in discussion.threads if not t.comments[0].event.thread_id]
    by_author = {first.event.path for first in firsts if discussion.by_author(first)}
    places = Counter((first.event.path, first.event.thread) for first in firsts)
    shared_lines = {path for (path, _), count in places.items() if count > 1}
    return shared_lines | (
        by_author & {first.event.path for first in firsts if not discussion.by_author(first)}
    )


def _in_conversation(
    discussion: Discussion, asks: dict[Comment, Ask]
) -> Iterator[tuple[Comment, _Candidate]]:
    """Yield its comments, each with the earlier one that it answers."""
    written = [comment for comment in discussion.conversation if comment.sentences]
    previous = {later: c for c, later in pairwise(c for c in discussion.comments if c.event.text)}
    answers: dict[Comment, Comment] = {}
    for place, comment in enumerate(written):
        earlier = reversed(written[max(0, place - _LOOK_BACK) : place])
        by_others = [c for c in earlier if c.event.actor != comment.event.actor]
        asking = [c for c in by_others if (c in asks or c.last_question) and c not in answers]
        if question := _answered_among(asking, comment, previous.get(comment), asks):
            answers[question] = comment
    before = {comment: question for question, comment in answers.items()}
    for comment in written:
        ask = asks.get(comment)
        answer = answers.get(comment) or ((ask.reply or ask.closed_by) if ask else None)
        yield comment, _Candidate(before.get(comment), answer, comment.index, bool(ask and ask.is_passed))


def _answered_among(
    asking: Sequence[Comment], reply: Comment, previous: Comment | None, asks: dict[Comment, Ask]
) -> Comment | None:
    """Return the comment that a reply quotes, whose writer it names, or that it follows."""
    if words := opening_quotation(reply)[:_MIN_CHARS]:
        return next((c for c in asking if any(words in sentence.shown for sentence in c.sentences)), None)
    if named := all_mentions(reply)[:1] if reply.sentences[0].shown.startswith("@") else []:
        return next((c for c in asking if (c.event.actor or "").lower() in named), None)
    put_to = [name.lower() for name in asks[previous].names] if previous and previous in asks else []
    is_for_them = not put_to or (reply.event.actor or "").lower() in put_to
    return previous if previous in asking and is_for_them else None


def _with_answers(comment: Comment | None, candidates: dict[Comment, _Candidate]) -> Iterator[Comment]:
    while comment:
        yield comment
        comment = candidates[comment].answer if comment in candidates else None


def _weights(
    discussion: Discussion, asks: dict[Comment, Ask], comments: Sequence[Comment]
) -> dict[Comment, float]:
    """Weigh each comment by how likely a reader is to need it. The weights are set by hand."""
    written = [comment for comment in discussion.comments if comment.event.text]
    last_of_side = {discussion.by_author(comment): comment for comment in written}
    last_of_writer = {comment.event.actor: comment for comment in written}
    fixes = {ask.reply for ask in asks.values() if ask.response is Response.DONE and ask.comment.on_code}
    weights = {}
    for comment in comments:
        ask, at, latest = asks.get(comment), comment.event.at, written[-1].event.at
        other_side = last_of_side.get(not discussion.by_author(comment))
        hours_ago = max((latest - at).total_seconds() / 3600, 0) if latest and at else 0
        weights[comment] = (
            math.log(min(comment.length, 400))
            + 1.0 * ("?" in comment.event.text)
            + 1.0 * (comment is written[-1])
            + 1.0 * (other_side is None or other_side.index < comment.index)
            + 0.5 * comment.in_same_review(last_of_writer[comment.event.actor])
            + (0 if ask is None else 1.5 if ask.stands else -2)
            - 2.0 * (comment in fixes)
            - 0.6 * math.log1p(hours_ago)
        )
    return weights


def _in_its_place(
    quote: CardQuote,
    comment: Comment,
    candidates: dict[Comment, _Candidate],
    ask: Ask | None,
    chosen: Sequence[Comment],
) -> CardQuote:
    """Return a quote with what it answers, and whether it was answered."""
    before, answer, _, may_lack_replies = candidates[comment]
    has_answer = answer is not None and answer.event.actor != comment.event.actor
    is_request = comment.on_code or bool(ask and ask.sentence and ask.sentence.shown in quote.text)
    wants_reply = bool(ask and ask.stands) and ("?" in quote.text or (before is None and is_request))
    quote = quote._replace(is_point=not has_answer, no_reply=wants_reply and not (answer or may_lack_replies))
    above = chosen[: chosen.index(comment)][-1:]
    in_one_thread = comment.on_code and any(candidates[c].answer is comment for c in above)
    if in_one_thread or before in chosen:
        return quote._replace(is_reply=in_one_thread or before in above)
    if words := opening_quotation(comment):
        return quote._replace(is_reply=True, answers=(None, words))
    if before and (words := gist(before)):
        return quote._replace(is_reply=True, answers=(before.event.actor, words))
    return quote
