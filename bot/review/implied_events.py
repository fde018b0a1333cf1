"""Brings an item's events into line with the states that GitHub's API showed."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from bot.model import Event
from bot.review.order import by_precedence
from bot.verbs import TRAITS, Verb

_SECOND = timedelta(seconds=1)
_NOT_ENDED = ("open", "draft")
_REQUESTS = (Verb.REVIEW_REQUESTED, Verb.REQUEST_REMOVED)


def with_implied_events(events: Sequence[Event]) -> list[Event]:
    """Mend the dates of sorted events, and add the pushes, drafts and reopens that explain the states."""
    events = _with_pushes_redated(list(_dated_by_their_review(_without_vaguer_copies(events))))
    opening = next((event for event in events if event.verb is Verb.OPENED), None)
    return (
        [*events, *_pushes(events), *_drafts(events, opening), *_reopen(events)] if opening else list(events)
    )


def without_deleted_comments(events: Sequence[Event]) -> Iterator[Event]:
    """Drop the comments that GitHub no longer shows. A hidden review keeps only its verdict."""
    lists: dict[Verb, Event] = {
        e.verb: e for e in events if e.verb in (Verb.COMMENTS_SEEN, Verb.CODE_COMMENTS_SEEN)
    }
    shown = {verb: set(seen.text.splitlines()) for verb, seen in lists.items()}
    for event in events:
        listed_by = TRAITS[event.verb].listed_by
        seen = lists.get(listed_by) if listed_by else None
        was_listed = seen and seen.at and event.comment_id and event.at and event.at <= seen.at
        if not (seen and was_listed) or str(event.comment_id) in shown[seen.verb]:
            yield event
        elif event.verb in (Verb.APPROVED, Verb.CHANGES_REQUESTED):
            yield event._replace(text="")


def _without_vaguer_copies(events: Sequence[Event]) -> list[Event]:
    """Drop what a better token tells more fully: who pushed, and which team was asked for a review."""
    pushed = {(e.at, e.detail) for e in events if e.verb is Verb.PUSHED and e.actor}
    asked = {(e.at, e.verb, e.actor) for e in events if e.verb in _REQUESTS and e.detail}

    def is_vaguer(event: Event) -> bool:
        if event.verb is Verb.PUSHED:
            return not event.actor and (event.at, event.detail) in pushed
        return not event.detail and (event.at, event.verb, event.actor) in asked

    return [event for event in events if not is_vaguer(event)]


def _dated_by_their_review(events: Sequence[Event]) -> Iterator[Event]:
    """REST dates a code comment when it was drafted, but nobody saw it before its review was submitted."""
    reviews = (Verb.REVIEW_SUBMITTED, Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED)
    submitted = {event.comment_id: event.at for event in reversed(events) if event.verb in reviews}
    shown_at = {event.comment_id: submitted.get(event.review_id) for event in events if event.review_id}
    for event in events:
        at = shown_at.get(event.comment_id) if event.verb is Verb.CODE_COMMENTED else None
        yield event._replace(at=at) if at and event.at and event.at < at else event


def _with_pushes_redated(events: Sequence[Event]) -> list[Event]:
    """A commit's date is from its author's clock. It was pushed before anybody reviewed it or saw it."""
    first_seen = {e.head: e.at for e in reversed(events) if e.head and e.verb is not Verb.PUSHED}
    limit: datetime | None = None
    result = []
    for event in reversed(events):
        if event.verb is Verb.PUSHED and event.head and event.at:
            limit = min(filter(None, (limit, first_seen.get(event.head))), default=None)
            if limit and event.at > limit:
                event = event._replace(at=limit - _SECOND)
        result.append(event)
    return by_precedence(result)


def _implied(verb: Verb, state: Event) -> Event:
    return state._replace(verb=verb, detail="", text="", title=None, head="")


def _pushes(events: Sequence[Event]) -> Iterator[Event]:
    """Yield a push where the head has changed, and no commit since then is known."""
    head, was_pushed, is_first = "", False, True
    first_review: dict[str, Event] = {}
    for event in events:
        if event.verb is Verb.PUSHED:
            was_pushed = True
        elif event.verb is Verb.PULL_SEEN and event.head:
            if head not in ("", event.head) and not was_pushed:
                sign = first_review.get(event.head, event)
                yield _implied(Verb.PUSHED, event)._replace(at=sign.at and sign.at - _SECOND)
            head, was_pushed, is_first, first_review = event.head, False, False, {}
        elif event.head and event.actor:
            first_review.setdefault(event.head, event)
            if is_first:
                head, was_pushed = event.head, False


def _drafts(events: Sequence[Event], opening: Event) -> Iterator[Event]:
    is_draft: bool | None = None
    for event in events:
        if event.verb in (Verb.DRAFTED, Verb.READIED):
            is_draft = event.verb is Verb.DRAFTED
        elif event.verb is Verb.PULL_SEEN and event.detail in _NOT_ENDED:
            if is_draft is None and event.detail == "draft":
                yield _implied(Verb.DRAFTED, event)._replace(at=opening.at, actor=opening.actor)
            elif is_draft is not None and is_draft != (event.detail == "draft"):
                yield _implied(Verb.READIED if is_draft else Verb.DRAFTED, event)
            is_draft = event.detail == "draft"


def _reopen(events: Sequence[Event]) -> Iterator[Event]:
    """Yield a reopen if the pull request has been open ever since a look that came after its close."""
    close: Event | None = None
    seen_open: Event | None = None
    for event in events:
        if event.verb in (Verb.CLOSED, Verb.REOPENED):
            close, seen_open = event if event.verb is Verb.CLOSED else None, None
        elif event.verb is Verb.PULL_SEEN and close and event.at != close.at:
            seen_open = (seen_open or event) if event.detail in _NOT_ENDED else None
    if seen_open:
        yield _implied(Verb.REOPENED, seen_open)
