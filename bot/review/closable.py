"""Finds that a pull request is no longer needed: another replaces it, or its author gives it up."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.model import Closable, Ending, Event, History, Kind, State
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.merges import ending_of
from bot.review.rules import Rules
from bot.review.timeline import timeline
from bot.review.titles import latest_title, same_subject, tickets
from bot.verbs import COMMENT_VERBS, Verb

_REFERENCE = r"(?:(?<![\w/&])#|\.[a-z]{2,20}/(?P<repo>[\w.-]++/[\w.-]++)/pull/)(?P<number>[1-9][0-9]{0,8})\b"
_ANY_REFERENCE = re.compile(_REFERENCE)
_REPLACES = re.compile(
    rf"(?:^|[.,] |\bthis (?:pr )?)(?:super[sc]ee?des|replaces):? (?:pr )?(?:https://)?{_REFERENCE}",
    re.I | re.M,
)
_MAX_REFERENCES = 5  # in one comment; more is a list, such as a changelog
_LAST_COMMENTS = 4  # If the talk went on for longer than this, the pull request was still wanted.


def possible_replacements(event: Event) -> list[tuple[int, int]]:
    """Return pairs of a pull request and another that may replace it, so that they are loaded together."""
    own = event.ref.number
    if "#" not in event.text and "/pull/" not in event.text:
        return []
    if event.verb is Verb.OPENED:
        return [(number, own) for number in _numbers(_REPLACES, event)]
    if event.verb is Verb.COMMENTED:
        return [(own, number) for number in _numbers(_ANY_REFERENCE, event)[:_MAX_REFERENCES] if number > own]
    return []


def closable(discussion: Discussion) -> Closable | None:
    """Say why a pull request can be closed, unless work on it went on afterwards."""
    history = discussion.history
    comments, author, rules = discussion.comments, discussion.known_author, discussion.rules
    merged = dict(_merged(history.related, rules))
    latest = list(_since_work_stopped(comments, author))
    named, url = None, ""
    for comment in latest:
        if sentence := comment.find(Act.NAME_REPLACEMENT):
            match = rules.find(Act.NAME_REPLACEMENT, sentence.plain)
            number = next(filter(None, match.groups()), "") if match else ""
            named = int(number) if number.isdecimal() and int(number) != history.ref.number else None
        elif comment.event.actor == author:
            sentence = comment.find(Act.GIVE_UP)
        if sentence:
            url = comment.event.url
            break
    worked_at = max((c.event.at for c in comments[: len(comments) - len(latest)] if c.event.at), default=None)
    replaced_by = named or next(_implied_replacements(history, merged, worked_at), None)
    if not (replaced_by or url):
        return None
    ending = merged.get(replaced_by or 0)
    return Closable(replaced_by, ending, url or (ending.url if ending else ""))


def _numbers(pattern: re.Pattern[str], event: Event) -> list[int]:
    """Return the other pull requests of the same repository that a pattern finds in an event's text."""
    here = (
        found
        for found in pattern.finditer(event.text)
        if (found["repo"] or event.ref.repo).lower() == event.ref.repo
    )
    return [number for found in here if (number := int(found["number"])) != event.ref.number]


def _since_work_stopped(comments: Sequence[Comment], author: str | None) -> Iterator[Comment]:
    """Yield the last few comments, latest first, back to any sign that the work goes on."""
    for comment in reversed(comments[-_LAST_COMMENTS:]):
        if comment.event.verb not in COMMENT_VERBS and comment.event.verb is not Verb.CLOSED:
            return
        gives_up = comment.find(Act.GIVE_UP, Act.NAME_REPLACEMENT)
        by_author = comment.event.actor == author
        if not gives_up and (
            (comment.on_code or comment.find(Act.PING, Act.DONE)) if by_author else comment.approval
        ):
            return
        yield comment


def _merged(related: Sequence[History], rules: Rules) -> Iterator[tuple[int, Ending]]:
    for other in related:
        if other.events:
            state, ending = ending_of(
                timeline(other.events), Kind.PULL, latest_title(other.events), other.commits, rules
            )
            if ending and state is not State.CLOSED and not ending.reverted:
                yield other.ref.number, ending


def _implied_replacements(
    history: History, merged: dict[int, Ending], worked_at: datetime | None
) -> Iterator[int]:
    """Yield the related pull requests that say they replace this one, or that merged the same work."""
    title = latest_title(history.events) or ""
    linked = {other for event in history.events for _, other in possible_replacements(event)}
    for other in history.related:
        number, ending = other.ref.number, merged.get(other.ref.number)
        claims = [
            event for event in other.events if (history.ref.number, number) in possible_replacements(event)
        ]
        their_title = latest_title(other.events) or ""
        same_work = set(tickets(title)) & set(tickets(their_title)) or same_subject(title, their_title)
        dropped = not ending and any(event.verb is Verb.CLOSED for event in other.events)
        if claims and not dropped:
            since = ending.at if ending else claims[0].at
        elif ending and same_work and number in linked:
            since = ending.at
        else:
            continue
        if not (worked_at and since and worked_at > since):
            yield number
