"""Folds the sightings of comments into the comments that stand."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from bot.model import Event, Verb
from bot.review.order import LONG_AGO, NOWHERE, by_precedence, precedence

# A batch is mailed within a minute or so of its comments.
_BATCH_DELAY = timedelta(minutes=5)
# Shorter texts ("Done") recur by chance.
_DISTINCTIVE = 25


def squashed(text: str) -> str:
    """The text as it survives re-wrapping."""
    return "".join(text.split())


def standing(sightings: Iterable[Event]) -> list[Event]:
    """One event for each comment of one family (conversation, code or review) that was not removed."""
    by_id: dict[int, Event] = {}
    retold: dict[int, list[Event]] = {}
    nameless = []
    for event in sightings:
        number = event.comment_id
        if number is None or (event.position and event.verb is Verb.CODE_COMMENTED):
            nameless.append(event)
        elif number in by_id:
            retold.setdefault(number, [by_id[number]]).append(event)
        else:
            by_id[number] = event
            if event.verb is Verb.EDITED or event.verb is Verb.REMOVED:
                retold[number] = [event]
    for number, copies in retold.items():
        if any(copy.verb is Verb.REMOVED for copy in copies):
            del by_id[number]
        else:
            by_id[number] = _fused(copies)
    return _with_nameless(list(by_id.values()), nameless) if nameless else list(by_id.values())


def _fused(copies: list[Event]) -> Event:
    """The first sighting, with the latest text."""
    copies = by_precedence(copies)
    first = copies[0]
    latest = _latest_version(copies)
    verbs = {copy.verb for copy in copies}
    original = next((copy for copy in copies if copy.verb is not Verb.EDITED and copy.actor), first)
    fused = first._replace(
        verb=Verb.COMMENTED if Verb.EDITED in verbs else min(verbs),  # a verdict sorts before "reviewed"
        actor=original.actor,
        text=latest.text,
        cut=latest.cut,
    )
    if any(copy.spot or copy.path != first.path for copy in copies):
        path = max((copy.path or "" for copy in copies), key=len) or None
        return fused._replace(path=path, spot=min((c.spot for c in copies if c.spot), default=None))
    return fused


def _latest_version(copies: list[Event]) -> Event:
    last = copies[-1]
    texts = {copy.text for copy in copies}
    if len(texts) == 1:
        return next((copy for copy in copies if not copy.cut), last)
    if last.verb is Verb.EDITED and last.at and not last.cut:
        return last  # an edit speaks for itself, even if it restores an earlier text
    # A text dates from its own first sighting, or a late repeat would undo an edit.
    versions: dict[str, Event] = {}
    for copy in copies:
        words = squashed(copy.text)
        if words not in versions or (versions[words].cut and not copy.cut):
            versions[words] = copy
    whole = [
        copy
        for words, copy in versions.items()
        if not (copy.cut and any(other != words and other.startswith(words) for other in versions))
    ]
    return max(
        reversed(whole),
        key=lambda e: (e.verb is Verb.EDITED, e.at or LONG_AGO, NOWHERE if e.at else e.spot or NOWHERE),
    )


def _with_nameless(named: list[Event], nameless: list[Event]) -> list[Event]:
    """Adds the comments that are known only by their text: later ones of a batch, and a page's."""
    members: dict[tuple[int, str | None, str], Event] = {}
    loose = []
    for event in nameless:
        if event.comment_id is None:
            loose.append(event)
            continue
        key = (event.comment_id, event.path, squashed(event.text))
        members[key] = _fused([members[key], event]) if key in members else event
    for key in [key for key, member in members.items() if member.cut]:
        if any(other != key and other[:2] == key[:2] and other[2].startswith(key[2]) for other in members):
            del members[key]
    comments = _without_echoes(named, members) if members else named
    return _with_loose(comments, loose) if loose else comments


def _without_echoes(named: list[Event], members: dict[tuple[int, str | None, str], Event]) -> list[Event]:
    """A batch may hold its first comment twice, and a later one may come again under its own id."""
    batches = defaultdict(list)
    for batch, path, words in members:
        batches[path, words].append(batch)
    paths = {path for path, _ in batches}
    kept = []
    for event in named:
        words = squashed(event.text) if event.path in paths else ""
        echoed = False
        for batch in batches.get((event.path, words), ()):
            if batch == event.comment_id:
                del members[batch, event.path, words]
            elif member := members.get((batch, event.path, words)):
                echoed = echoed or _echoes(event, member)
        if not echoed:
            kept.append(event)
    return kept + list(members.values())


def _echoes(event: Event, member: Event) -> bool:
    if event.actor != member.actor or (event.comment_id or 0) < (member.comment_id or 0):
        return False
    if event.at and member.at and timedelta(0) <= member.at - event.at <= _BATCH_DELAY:
        return True
    return len(event.text) >= _DISTINCTIVE


def _with_loose(comments: list[Event], loose: list[Event]) -> list[Event]:
    known = [(comment, squashed(comment.text)) for comment in comments]
    for event in sorted(loose, key=lambda e: (e.cut, precedence(e))):
        words = squashed(event.text)
        if event.verb is not Verb.REMOVED and not any(
            (text == words or (event.cut and words and text.startswith(words))) and _may_be(event, other)
            for other, text in known
        ):
            known.append((event._replace(verb=Verb.COMMENTED) if event.verb is Verb.EDITED else event, words))
    return [comment for comment, _ in known]


def _may_be(event: Event, other: Event) -> bool:
    if event.actor and other.actor and event.actor != other.actor:
        return False
    if event.path and other.path and event.path != other.path:
        return False
    if event.spot and other.spot and event.spot.page == other.spot.page:
        return event.spot == other.spot
    if event.at and other.at and len(event.text) < _DISTINCTIVE:
        return abs(event.at - other.at) <= _BATCH_DELAY
    return True
