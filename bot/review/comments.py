"""Merges the copies of each comment: repeated mails, edits, removals, batches and saved pages."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import timedelta
from itertools import pairwise

from bot.model import Event
from bot.review.order import EARLIEST, NO_POSITION, by_precedence, first_and_last, precedence
from bot.verbs import Verb

# A batch is mailed within a minute or so of its comments.
_BATCH_DELAY = timedelta(minutes=5)
# Shorter texts ("Done") recur by chance.
_DISTINCTIVE_CHARS = 25


def squashed(text: str) -> str:
    """Remove all white space, so that a re-wrapped copy compares equal."""
    return "".join(text.split())


def merge_comments(events: Iterable[Event]) -> list[Event]:
    """Return one event for each comment that was not removed. All must be of one kind."""
    by_id: dict[int, Event] = {}
    repeated: dict[int, list[Event]] = {}
    without_id = []
    for event in events:
        number = event.comment_id
        if number is None or (event.position and event.verb is Verb.CODE_COMMENTED):
            without_id.append(event)
        elif number in by_id:
            repeated.setdefault(number, [by_id[number]]).append(event)
        else:
            by_id[number] = event
            if event.verb is Verb.EDITED or event.verb is Verb.REMOVED:
                repeated[number] = [event]
    for number, copies in repeated.items():
        if any(copy.verb is Verb.REMOVED for copy in copies):
            del by_id[number]
        else:
            by_id[number] = _merge_copies(copies)
    return _add_without_id(list(by_id.values()), without_id) if without_id else list(by_id.values())


def _merge_copies(copies: list[Event]) -> Event:
    """Return the first copy, with the latest text."""
    copies = by_precedence(copies)
    first = copies[0]
    latest = _latest_version(copies)
    verbs = {copy.verb for copy in copies}
    original = next((copy for copy in copies if copy.verb is not Verb.EDITED and copy.actor), first)
    fused = first._replace(
        verb=Verb.COMMENTED if Verb.EDITED in verbs else min(verbs),  # a verdict sorts before "reviewed"
        actor=original.actor,
        text=latest.text,
        truncated=latest.truncated,
    )
    if not first.thread:  # An archive may have cut the first copy's hunk.
        fuller = max(copies, key=lambda copy: (copy.thread, copy.code))
        fused = fused._replace(thread=fuller.thread, code=fuller.code)
    if from_api := [copy for copy in copies if copy.thread_id or copy.head or copy.can_merge is not None]:
        can_merge = max((copy.can_merge for copy in from_api if copy.can_merge is not None), default=None)
        fused = fused._replace(thread_id=from_api[-1].thread_id, can_merge=can_merge, head=from_api[-1].head)
    if any(copy.page_position or copy.path != first.path for copy in copies):
        path = max((copy.path or "" for copy in copies), key=len) or None
        return fused._replace(
            path=path, page_position=min((c.page_position for c in copies if c.page_position), default=None)
        )
    return fused


def _latest_version(copies: list[Event]) -> Event:
    last = copies[-1]
    texts = {copy.text for copy in copies}
    if len(texts) == 1:
        return next((copy for copy in copies if not copy.truncated), last)
    if last.verb is Verb.EDITED and last.at and not last.truncated:
        return last  # an edit speaks for itself, even if it restores an earlier text
    # A text dates from its own first copy, or a late repeat would undo an edit.
    versions: dict[str, Event] = {}
    for copy in copies:
        words = squashed(copy.text)
        if words not in versions or (versions[words].truncated and not copy.truncated):
            versions[words] = copy
    cut_short = {words for words, following in pairwise(sorted(versions)) if following.startswith(words)}
    whole = [copy for words, copy in versions.items() if not (copy.truncated and words in cut_short)]
    return max(
        reversed(whole),
        key=lambda e: (
            e.verb is Verb.EDITED,
            e.at or EARLIEST,
            NO_POSITION if e.at else e.page_position or NO_POSITION,
        ),
    )


def _add_without_id(named: list[Event], without_id: list[Event]) -> list[Event]:
    """Add the comments that are known only by their text: later ones of a batch, and a page's."""
    by_place: defaultdict[Hashable, list[Event]] = defaultdict(list)
    # Where the API gave the first comment of a mail's batch, it gave the others too, under their own ids.
    from_api = {event.comment_id for event in named if event.thread_id}
    for event in without_id:
        if event.comment_id is not None and event.comment_id not in from_api:
            by_place[event.comment_id, event.position].append(event)
    members = by_precedence(_merge_copies(copies) for copies in by_place.values())
    comments = _drop_batch_repeats(named, members) if members else named
    return _add_by_text(comments, [event for event in without_id if event.comment_id is None])


def _drop_batch_repeats(named: list[Event], members: list[Event]) -> list[Event]:
    """Drop a comment that a batch holds twice, or that came in a batch and again under its own id.

    The same words on another hunk are another comment: a batch often holds several "Done".
    """
    first_of_batch = {(event.comment_id, _content(event)) for event in named}
    unique: defaultdict[Hashable, dict[Hashable, Event]] = defaultdict(dict)
    for member in members:
        if not member.thread and len(member.text) < _DISTINCTIVE_CHARS:  # no hunk to tell them apart by
            unique[_content(member)][member.comment_id, member.position] = member
        elif (member.comment_id, _content(member)) not in first_of_batch:
            unique[_content(member)].setdefault(member.comment_id, member)
    kept = [
        event
        for event in named
        if not any(
            _repeats_batch_member(event, member) for member in unique.get(_content(event), {}).values()
        )
    ]
    return [*kept, *(member for batches in unique.values() for member in batches.values())]


def _content(event: Event) -> Hashable:
    return event.path, event.thread, squashed(event.text)


def _repeats_batch_member(event: Event, member: Event) -> bool:
    if event.actor != member.actor or (event.comment_id or 0) <= (member.comment_id or 0):
        return False
    if event.at and member.at and timedelta(0) <= member.at - event.at <= _BATCH_DELAY:
        return True
    return len(event.text) >= _DISTINCTIVE_CHARS


def _add_by_text(comments: list[Event], by_text: list[Event]) -> list[Event]:
    if not by_text:
        return comments
    known: defaultdict[str, list[Event]] = defaultdict(list)
    for comment in by_precedence(comments):
        known[squashed(comment.text)].append(comment)
    texts = sorted({*known, *(squashed(event.text) for event in by_text)})
    for event in sorted(by_text, key=lambda e: (e.truncated, precedence(e))):
        words = squashed(event.text)
        fitting = _starting_with(words, texts) if event.truncated and words else [words]
        is_copy = any(_may_be_same(event, other) for text in fitting for other in first_and_last(known[text]))
        if event.verb is not Verb.REMOVED and not is_copy:
            known[words].append(event._replace(verb=Verb.COMMENTED) if event.verb is Verb.EDITED else event)
    return [comment for alike in known.values() for comment in alike]


def _starting_with(start: str, texts: list[str]) -> list[str]:
    """Return those of some sorted texts that begin with `start`."""
    first = bisect_left(texts, start)
    return texts[first : bisect_right(texts, start, first, key=lambda text: text[: len(start)])]


def _may_be_same(event: Event, other: Event) -> bool:
    if event.actor and other.actor and event.actor != other.actor:
        return False
    if event.path and other.path and event.path != other.path:
        return False
    if event.page_position and other.page_position and event.page_position.page == other.page_position.page:
        return event.page_position == other.page_position
    if event.at and other.at and len(event.text) < _DISTINCTIVE_CHARS:
        return abs(event.at - other.at) <= _BATCH_DELAY
    return True
