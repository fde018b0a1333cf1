"""Computes an item's status."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from bot.model import Event, History, Kind, Reason, Status, Verb, item_url
from bot.review.acts import Comment, is_command
from bot.review.approvals import approvers
from bot.review.checks import labels
from bot.review.closable import closable
from bot.review.merges import ending_of
from bot.review.order import precedence
from bot.review.rules import Rules
from bot.review.timeline import timeline
from bot.review.titles import components, latest_title, tickets
from bot.review.turn.verdict import TurnVerdict, decide_turn

_MAIL_DELAY = timedelta(hours=1)
_NOT_HUMAN_ACTIVITY = frozenset({Verb.LABELLED, Verb.CHECKED})


def human_events(events: Iterable[Event], rules: Rules) -> list[Event]:
    """Return the timeline without bots, commands to bots, labels and checks."""
    return by_humans(timeline(events), rules)


def by_humans(ordered: list[Event], rules: Rules) -> list[Event]:
    return [
        event
        for event in ordered
        if not rules.is_bot(event.actor) and event.verb not in _NOT_HUMAN_ACTIVITY
        if not (event.verb is Verb.COMMENTED and is_command(event.text, rules))
    ]


def compute_status(history: History, rules: Rules) -> Status:
    """Compute a status from all of an item's events and the commits that may have merged it."""
    ref, events = history.ref, history.events
    kind = Kind.PULL if any(event.kind is Kind.PULL for event in events) else Kind.ISSUE
    ordered = timeline(events)
    verbs = [event.verb for event in ordered]
    human = by_humans(ordered, rules)
    title = latest_title(events)
    opening = ordered[verbs.index(Verb.OPENED)] if Verb.OPENED in verbs else None
    author = (opening and opening.actor) or _reopener(events)
    state, ending = ending_of(ordered, kind, title, history.commits, rules)
    comments = [] if ending else [Comment(event, rules) for event in human]
    unneeded = closable(history, comments, author, rules) if kind is Kind.PULL and not ending else None
    if ending:
        verdict = TurnVerdict(Reason.ENDED, ending.url)
    elif unneeded:
        verdict = TurnVerdict(Reason.CAN_CLOSE, unneeded.url, quote=unneeded.quote)
    else:
        verdict = decide_turn(comments, opening, author, title or "", rules)
    return Status(
        ref=ref,
        kind=kind,
        title=title,
        author=author,
        state=state,
        turn=verdict.turn,
        reason=verdict.reason,
        reason_url=verdict.url or item_url(ref, kind),
        waiting_on=verdict.on,
        waiting_since=verdict.since,
        approved_by=approvers(comments, author) if kind is Kind.PULL else (),
        participants=tuple(sorted({event.actor for event in human if event.actor})),
        called_in=verdict.called_in,
        comments=verbs.count(Verb.COMMENTED),
        review_comments=verbs.count(Verb.CODE_COMMENTED),
        files=tuple(sorted({event.path for event in ordered if event.path})),
        quote=verdict.quote,
        parked=verdict.parked,
        closable=unneeded,
        labels=labels(ordered),
        components=components(title or ""),
        tickets=tickets(title or ""),
        by_bot=rules.is_bot(author),
        opened_at=_opened_at(opening, ordered[0]) if opening else None,
        first_response_at=_first_response_at(human, author) if author else None,
        last_human_at=next((event.at for event in reversed(human) if event.at), None),
        ending=ending,
    )


def _opened_at(opening: Event, first: Event) -> datetime | None:
    """Return the opening's time, or None if it came long after the first comment and so is a repeat."""
    late = opening.at and first.at and opening.at - first.at > _MAIL_DELAY
    return None if late else opening.at


def _first_response_at(human: Sequence[Event], author: str) -> datetime | None:
    return next((event.at for event in human if event.actor and event.actor != author), None)


def _reopener(events: Sequence[Event]) -> str | None:
    """Return the author from a reopen, which GitBox mails as an opening in the author's name."""
    openings = [event for event in events if event.verb is Verb.OPENED and event.actor]
    return min(openings, key=precedence).actor if openings else None
