"""Merges an item's events into its timeline: each thing that happened, once, in order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import timedelta
from functools import reduce
from itertools import groupby

from bot.model import Event
from bot.review.comments import merge_comments, squashed
from bot.review.implied_events import with_implied_events, without_deleted_comments
from bot.review.order import by_precedence, first_and_last, in_order, precedence
from bot.verbs import LIFECYCLE_VERBS, TRAITS, Family, Verb

# Two records of one event differ by the mail's delay.
_SAME_EVENT_WITHIN = timedelta(minutes=2)


def timeline(events: Sequence[Event]) -> list[Event]:
    """Return the events without repeats, in order: each with its latest text and its first copy's time.

    An event with no id, such as a second close, gets its ordinal as `position`.
    """
    is_from_api = any(event.verb is Verb.PULL_SEEN for event in events)
    if is_from_api:
        events = with_implied_events(by_precedence(events))
    families: tuple[list[Event], ...] = tuple([] for _ in Family)
    for event in events:
        families[TRAITS[event.verb].family].append(event)
    conversation, code, reviews, lifecycle, other, states = families
    other += states
    steps = _lifecycle(lifecycle)
    merged = steps.copy()
    if conversation:
        merged += merge_comments(conversation)
    if code:
        merged += merge_comments(code)
    if reviews or other:
        named = merge_comments(review for review in reviews if review.comment_id)
        merged += named + _other_events(other + [r for r in reviews if not r.comment_id], named)
    ordered = list(without_deleted_comments(in_order(merged))) if is_from_api else in_order(merged)
    if len(steps) > 2 or (len(steps) == 2 and not (steps[0].at and steps[1].at)):
        # No close may stray past the reopen that follows it, for want of a time of its own.
        in_turn = iter(steps)
        ordered = [next(in_turn) if event.verb in LIFECYCLE_VERBS else event for event in ordered]
    return ordered


def identity(event: Event) -> Hashable:
    """Return a key for a timeline event that stays the same however many more copies arrive."""
    family = TRAITS[event.verb].family
    if family is Family.LIFECYCLE:
        return (event.ref, event.verb, event.position)
    if event.comment_id and not event.position:
        return (event.ref, family, event.comment_id)
    if family in (Family.CONVERSATION, Family.CODE):
        origin = (
            (event.comment_id, event.position)
            if event.comment_id
            else (event.actor, event.at or event.page_position)
        )
        return (event.ref, family, origin, event.path, squashed(event.text))
    return (event.ref, event.verb, event.actor, event.detail, event.position)


def _lifecycle(copies: list[Event]) -> list[Event]:
    """Return the openings, closes and merge. A saved page adds only what the dated mail lacks."""
    ordered = by_precedence(copies)
    if not ordered or ordered[-1].at:
        return _steps(ordered)
    steps: list[Event] = []
    for _, seen in groupby(
        ordered, key=lambda e: None if e.at else e.page_position.page if e.page_position else ""
    ):
        known = {(step.verb, step.position) for step in steps}
        news = [step for step in _steps(list(seen)) if (step.verb, step.position) not in known]
        steps = _steps(sorted(steps + news, key=lambda step: step.verb is not Verb.OPENED))
    return steps


def _steps(ordered: list[Event]) -> list[Event]:
    steps: list[Event] = []
    for event in _reopens_last(ordered) if len(ordered) > 2 else ordered:
        last = steps[-1] if steps else None
        closed = last is not None and last.verb is Verb.CLOSED
        if event.verb is Verb.MERGED:
            # GitHub tells of a merge as a close too, and nothing reopens it.
            merge = reduce(_completed, (copy for copy in ordered if copy.verb is Verb.MERGED))
            return [*(steps[:-1] if closed else steps), _numbered(merge, Verb.MERGED, ())]
        closes = event.verb is Verb.CLOSED
        if last is None or closes != closed:
            steps.append(_numbered(event, Verb.REOPENED if closed else event.verb, steps))
        elif closes and _is_another_close(last, event):
            steps.append(_numbered(event, Verb.CLOSED, steps))
        elif last.verb is event.verb:
            steps[-1] = _completed(last, event)
    return steps


def _is_another_close(first: Event, second: Event) -> bool:
    """Return whether somebody else closed it again, so that a reopen was missed. Repeats name one person."""
    by_another = bool(first.actor and second.actor) and first.actor != second.actor
    return by_another and not _is_copy(first, second)


def _reopens_last(ordered: list[Event]) -> list[Event]:
    """Put a reopen after a close of the same second. People do both at once to restart CI."""
    result: list[Event] = []
    for at, group in groupby(ordered, key=lambda event: event.at):
        is_open = result and result[-1].verb is not Verb.CLOSED
        result += sorted(group, key=lambda event: bool(at and is_open) and event.verb is Verb.OPENED)
    return result


def _completed(step: Event, repeat: Event) -> Event:
    """Fill in what the first copy left out from a repeat."""
    if (step.truncated or not step.text) and len(repeat.text) > len(step.text):
        step = step._replace(text=repeat.text, truncated=repeat.truncated)
    if (repeat.detail and not step.detail) or (repeat.actor and not step.actor):
        step = step._replace(detail=step.detail or repeat.detail, actor=step.actor or repeat.actor)
    return step


def _numbered(event: Event, verb: Verb, steps: Sequence[Event]) -> Event:
    position = next((step.position + 1 for step in reversed(steps) if step.verb is verb), 0)
    if event.verb is verb and event.position == position:
        return event
    return event._replace(verb=verb, position=position)


def _other_events(copies: list[Event], reviews: list[Event]) -> list[Event]:
    """Drop the repeats among pushes, labels, checks and other events that have no id."""
    seen: dict[Hashable, list[Event]] = defaultdict(list)
    for review in by_precedence(reviews):
        seen[review.verb, review.actor, review.detail].append(review)
    counts: Counter[Hashable] = Counter()
    latest: dict[Verb, Hashable] = {}
    kept = []
    for event in by_precedence(copies):
        key, traits = (event.verb, event.actor, event.detail), TRAITS[event.verb]
        if traits.outdates:
            latest.pop(traits.outdates, None)
        if traits.family is Family.STATE:
            state = (event.detail, event.text, event.head, traits.is_always_news and event.at)
            if latest.get(event.verb) == state:
                continue
            latest[event.verb] = state
        elif any(_is_copy(event, other) for other in first_and_last(seen[key])):
            opposites = seen[traits.undone_by, event.actor, event.detail]
            if not _is_undone(event, seen[key], opposites):
                continue
        seen[key].append(event)
        kept.append(event._replace(position=counts[key]))
        counts[key] += 1
    return kept


def _is_undone(event: Event, copies: Sequence[Event], opposites: Sequence[Event]) -> bool:
    """Return whether the last such event has been undone, so that this one is new however soon it follows."""
    if not (copies and opposites):
        return False
    return precedence(copies[-1]) < precedence(opposites[-1]) < precedence(event)


def _is_copy(event: Event, other: Event) -> bool:
    if event.comment_id and other.comment_id and event.comment_id != other.comment_id:
        return False
    if event.at and other.at:
        return abs(event.at - other.at) <= _SAME_EVENT_WITHIN
    if event.page_position and other.page_position and event.page_position.page == other.page_position.page:
        return event.page_position == other.page_position
    return True
