"""Chooses which pull requests get a card in a digest, and works out what is new on each."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from bot.digest.changes import Change
from bot.model import Event, Kind, Status
from bot.review import Summary, identity, summarize
from bot.review.threads import Thread

_MAX_DISCUSSIONS = 5
_MAX_OUTCOMES = 3
_MAX_ENDED_READ = 10
_MIN_NEW_COMMENTS = 3
_MIN_COMMENTS_FOR_OUTCOME = 8


@dataclass(frozen=True, slots=True)
class News:
    """What changed in a review. The counts are of threads."""

    events: Sequence[Event]  # by humans
    answered_by: Sequence[str]
    answered: int
    settled: int
    newly_open: int


@dataclass(frozen=True, slots=True)
class Card:
    status: Status
    summary: Summary
    news: News | None = None


def card_with_news(change: Change) -> Card:
    summary = summarize(change.discussion, change.after)
    before = summarize(change.earlier, change.before).open_threads if change.before else []
    was_open, is_open = _ids(before), _ids(summary.open_threads)
    new = set(map(identity, change.events))
    replies = [
        [
            reply.event
            for before, reply in pairwise(thread.comments)
            if identity(reply.event) in new and reply.event.actor != before.event.actor
        ]
        for thread in summary.threads
    ]
    # A thread that was both raised and settled in the period counts as settled.
    raised = _ids(t for t in summary.threads if len(t.comments) > 1) & new
    # A thread that only took its id from the API is neither settled nor newly open.
    renamed = len(is_open - _ids(change.earlier.threads) - new)
    news = News(
        events=change.events,
        answered_by=list(dict.fromkeys(event.actor for events in replies for event in events if event.actor)),
        answered=sum(map(bool, replies)),
        settled=max(0, len((was_open | raised) - is_open) - renamed),
        newly_open=len(is_open - was_open) - renamed,
    )
    return Card(change.after, summary, news)


def discussion_cards(changes: Sequence[Change]) -> tuple[Card, ...]:
    """Pick from changes in order of rank, preferring the pull requests that have an open point."""
    candidates = islice(filter(_is_discussion, changes), 2 * _MAX_DISCUSSIONS)
    cards = [card_with_news(change) for change in candidates]
    kept = sorted(cards, key=lambda card: not card.summary.points)[:_MAX_DISCUSSIONS]
    return tuple(sorted(kept, key=cards.index))


def outcome_cards(changes: Iterable[Change]) -> tuple[Card, ...]:
    """Return cards for the pull requests that can now be closed, and for the most discussed that ended."""
    pulls = [change for change in changes if change.after.kind is Kind.PULL]
    ended = [
        change for change in pulls if (change.landed or change.closed) and _may_have_a_debate(change.after)
    ]
    ended.sort(key=lambda change: -(change.after.comments + change.after.review_comments))
    closable = (Card(c.after, summarize(c.discussion, c.after)) for c in pulls if c.became_closable)
    outcomes = (
        Card(change.after, summarize(change.discussion, change.after)) for change in ended[:_MAX_ENDED_READ]
    )
    return (*islice(closable, _MAX_OUTCOMES), *islice(filter(_has_an_outcome, outcomes), _MAX_OUTCOMES))


def _is_discussion(change: Change) -> bool:
    """Return whether there was an exchange or a sizeable review, not just a ping or an author's notes."""
    return len(change.comments) >= _MIN_NEW_COMMENTS and len(change.after.participants) > 1


def _may_have_a_debate(status: Status) -> bool:
    return (
        len(status.participants) > 1 and status.comments + status.review_comments >= _MIN_COMMENTS_FOR_OUTCOME
    )


def _has_an_outcome(card: Card) -> bool:
    summary = card.summary
    return summary.comments >= _MIN_COMMENTS_FOR_OUTCOME and bool(
        summary.decision or summary.closable or summary.most_discussed
    )


def _ids(threads: Iterable[Thread]) -> set[Hashable]:
    return {identity(thread.comments[0].event) for thread in threads}
