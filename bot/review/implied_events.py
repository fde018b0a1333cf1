"""Infers what must have happened between two states that GitHub's API showed, where no event says so."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from bot.model import Event, Verb

_SECOND = timedelta(seconds=1)


def implied_events(events: Sequence[Event]) -> list[Event]:
    """Return the pushes, drafts, requests and reopens that explain the states. `events` are in order."""
    opening = next((event for event in events if event.verb is Verb.OPENED), None)
    if opening is None:
        return []
    return [*_pushes(events), *_drafts(events, opening), *_requests(events, opening), *_reopen(events)]


def _implied(verb: Verb, state: Event, detail: str = "") -> Event:
    return state._replace(verb=verb, detail=detail, text="", title=None, head="")


def _pushes(events: Sequence[Event]) -> Iterator[Event]:
    """Yield a push where the head has changed to a commit that was made before the last look."""
    head, was_pushed = "", False
    first_review: dict[str, Event] = {}
    for event in events:
        if event.verb is Verb.PUSHED:
            was_pushed = True
        elif event.verb is Verb.PULL_SEEN and event.head:
            if head not in ("", event.head) and not was_pushed:
                sign = first_review.get(event.head, event)
                yield _implied(Verb.PUSHED, event)._replace(at=sign.at and sign.at - _SECOND)
            head, was_pushed, first_review = event.head, False, {}
        elif event.head and event.actor:
            first_review.setdefault(event.head, event)


def _drafts(events: Sequence[Event], opening: Event) -> Iterator[Event]:
    is_draft: bool | None = None
    for event in events:
        if event.verb in (Verb.DRAFTED, Verb.READIED):
            is_draft = event.verb is Verb.DRAFTED
        elif event.verb is Verb.PULL_SEEN and event.detail != "ended":
            if is_draft is None and event.detail == "draft":
                yield _implied(Verb.DRAFTED, event)._replace(at=opening.at, actor=opening.actor)
            elif is_draft is not None and is_draft != (event.detail == "draft"):
                yield _implied(Verb.READIED if is_draft else Verb.DRAFTED, event)
            is_draft = event.detail == "draft"


def _requests(events: Sequence[Event], opening: Event) -> Iterator[Event]:
    """Yield requests that have appeared or gone. A team's goes without an event when a member reviews."""
    pending: set[str] = set()
    is_first = True
    for event in events:
        if event.verb is Verb.REVIEW_REQUESTED and event.detail:
            pending.add(event.detail)
        elif event.verb is Verb.REQUEST_REMOVED:
            pending.discard(event.detail)
        elif event.verb is Verb.PULL_SEEN:
            listed = set(event.text.splitlines())
            for name in sorted(listed - pending):
                yield _implied(Verb.REVIEW_REQUESTED, event, name)._replace(
                    at=opening.at if is_first else event.at
                )
            yield from (_implied(Verb.REQUEST_REMOVED, event, name) for name in sorted(pending - listed))
            pending, is_first = listed, False


def _reopen(events: Sequence[Event]) -> Iterator[Event]:
    """Yield a reopen if the pull request has been open ever since a look that came after its close."""
    close: Event | None = None
    seen_open: Event | None = None
    for event in events:
        if event.verb in (Verb.CLOSED, Verb.REOPENED):
            close, seen_open = event if event.verb is Verb.CLOSED else None, None
        elif event.verb is Verb.PULL_SEEN and close and event.at != close.at:
            seen_open = None if event.detail == "ended" else seen_open or event
    if seen_open:
        yield _implied(Verb.REOPENED, seen_open)
