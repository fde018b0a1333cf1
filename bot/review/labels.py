"""Finds the current labels, and the labels and commands that say whose turn it is."""

import re
from collections.abc import Sequence

from bot.model import Event
from bot.review.acts import Comment
from bot.verbs import Verb

_LABEL_COMMAND = re.compile(
    r"@[\w-]{0,30}label-?bot,? {0,3}(add|remove|update|replace)? {0,3}:? {0,3}\[([^\[\]]{1,300})\]",
    re.IGNORECASE,
)


def labels(events: Sequence[Event]) -> tuple[str, ...]:
    current: list[str] = []
    for event in events:
        current = _labels_after(event, current)
    return tuple(dict.fromkeys(filter(None, current)))


def label_among(table: str, comments: Sequence[Comment]) -> tuple[str, Comment] | None:
    """Return a current label that an idiom table names, with the event that set it."""
    current: list[str] = []
    found = None
    for comment in comments:
        before, current = current, _labels_after(comment.event, current)
        if current is not before:
            names = [name for name in current if comment.rules.find(table, name.lower())]
            found = (names[0], found[1] if found else comment) if names else None
    return found


def _labels_after(event: Event, current: list[str]) -> list[str]:
    """Return the labels after one event, which may list them, change one or be a command to a label bot."""
    if event.verb is Verb.LABELLED:
        return event.detail.splitlines()
    if event.verb in (Verb.LABEL_ADDED, Verb.LABEL_REMOVED):
        others = [name for name in current if name != event.detail]
        return [*others, event.detail] if event.verb is Verb.LABEL_ADDED else others
    if event.verb is not Verb.COMMENTED or "@" not in event.text:
        return current
    own = "\n".join(line for line in event.text.splitlines() if not line.lstrip().startswith(">"))
    for action, listed in _LABEL_COMMAND.findall(own):
        names = [" ".join(name.split()) for name in listed.split(",")]
        if action.lower() == "remove":
            current = [name for name in current if name.lower() not in map(str.lower, names)]
        else:
            current = names if action.lower() in ("update", "replace") else current + names
    return current
