"""A pull request's card: its status, its summary, and what is new on it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.digest.changes import Change
from bot.model import Event, History, Status
from bot.review import Discussion, Rules, Summary, identity, status_of, summarize
from bot.review.threads import Thread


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


def card_from(history: History, rules: Rules) -> Card:
    discussion = Discussion(history, rules)
    status = status_of(discussion)
    return Card(status, summarize(discussion, status))


def card_with_news(change: Change) -> Card:
    summary = summarize(change.discussion, change.after)
    was_open, is_open = _ids(t for t in change.earlier.threads if t.is_open), _ids(summary.open_threads)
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


def _ids(threads: Iterable[Thread]) -> set[Hashable]:
    return {identity(thread.comments[0].event) for thread in threads}
