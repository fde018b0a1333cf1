"""Builds the card of one item: what it does, who must act, and why."""

from collections.abc import Sequence
from datetime import timedelta

from bot.digest.changes import Change
from bot.digest.hidden import Snooze
from bot.model import CheckResult, Event, Kind, Reason, State, Status, Turn, Verb
from bot.render.message import (
    Bullets,
    Buttons,
    Line,
    Message,
    Note,
    Quotation,
    Span,
    Text,
    dotted,
    line,
    message,
    note,
)
from bot.render.phrases import DisplayContext, counted, counted_if_any, names
from bot.review import preview
from bot.text import shortened

_REASONS = {
    Reason.NO_REVIEW: "no review seen",
    Reason.QUESTION: "asked, no reply seen",
    Reason.AUTHOR_REPLIED: "the author replied",
    Reason.REVIEW_PROMISED: "a review was promised",
    Reason.FEEDBACK: "review comments, no reply seen",
    Reason.CHANGES_REQUESTED: "changes requested",
    Reason.WORK_PROMISED: "more work promised",
    Reason.PARKED: "parked",
    Reason.APPROVED: "approved",
    Reason.MERGE_PROMISED: "a merge was promised",
    Reason.ENDED: "ended",
    Reason.UNCLEAR: "the mail seen does not show whose turn it is",
}
_ENDINGS = {State.MERGED: "Merged", State.PROBABLY_MERGED: "Probably merged", State.CLOSED: "Closed"}
_ACTIONS = {
    Verb.CODE_COMMENTED: "commented on code",
    Verb.CHANGES_REQUESTED: "requested changes",
    Verb.REVIEW_DISMISSED: "had a review dismissed",
    Verb.REVIEW_REQUESTED: "asked for a review",
    Verb.DRAFTED: "made it a draft",
    Verb.READIED: "marked it ready",
}
_BURST = timedelta(hours=1)


def card(status: Status, display: DisplayContext, *, news: str = "") -> Message:
    title = f"{display.number(status.ref)} {shortened(status.title or '(no title seen)', 140)}"
    quote = status.quote
    return message(
        f"{title}: {_verdict(status)}",
        Text(
            dotted(
                Span(title, status.url, bold=True),
                status.author and f"by {status.author}",
                _age(status, display),
            )
        ),
        Text(line(status.summary)),
        Text(verdict(status, display)),
        Quotation(line(quote.actor and f"{quote.actor}: ", quote.text, " ", Span("↗", quote.url)))
        if quote
        else None,
        note(news and f"New: {news}", *_facts(status)),
    )


def thread_card(change: Change, display: DisplayContext) -> Message:
    return card(change.after, display, news=activity(change.events)).plus(buttons(change.after))


def answer(
    status: Status, events: Sequence[Event], display: DisplayContext, snooze: Snooze | None = None
) -> Message:
    return card(status, display).plus(
        Bullets(event_lines(events, display, most=4)),
        Note(f"Snoozed here by {snooze.by} until {display.day(snooze.until)}") if snooze else None,
    )


def followed(status: Status, display: DisplayContext) -> Message:
    if status.ended:
        return card(status, display)
    return card(status, display).plus(
        Note("Followed here: this card stays current, with new activity in its thread"),
        Buttons((("Unfollow", f"unfollow {status.ref}"),)),
    )


def follow_up(change: Change, display: DisplayContext) -> Message:
    status = change.after
    events = [
        event for event in change.events if not (status.ended and event.verb in (Verb.MERGED, Verb.CLOSED))
    ]
    return message(
        f"{display.number(status.ref)}: {_verdict(status) if status.ended else activity(events)}",
        Bullets(event_lines(events, display, most=8)),
        Text(verdict(status, display)) if status.ended or change.turn_moved else None,
        Note("No longer followed") if status.ended else None,
    )


def buttons(status: Status, *, snoozed: bool = False) -> Buttons:
    snooze = ("Unsnooze", f"unsnooze {status.ref}") if snoozed else ("Snooze", f"snooze {status.ref}")
    return Buttons(() if status.ended else (("Follow", f"follow {status.ref}"), snooze))


def verdict(status: Status, display: DisplayContext) -> Line:
    head = Span(_verdict(status), bold=True)
    if ending := status.ending:
        by = f" by {ending.actor}" if ending.actor else ""
        when = f" {display.when(ending.at)}" if ending.at else ""
        return line(head, by, when, ": ", Span(ending.evidence, ending.url))
    since = ""
    if began := status.waiting_since:
        days = (display.now - began).days
        since = f" since {display.when(began)}" + (f" ({days} days)" if days > 1 else "")
    return line(head, since, ": ", Span(reason(status), status.reason_url))


def reason(status: Status) -> str:
    if status.reason is Reason.APPROVED and status.approved_by:
        return f"approved by {names(status.approved_by)}"
    if status.reason is Reason.PARKED and status.parked:
        return f"parked ({shortened(status.parked, 60)})"
    if status.reason is Reason.NO_REVIEW and status.kind is Kind.ISSUE:
        return "no reply seen"
    return _REASONS[status.reason]


def short_verdict(status: Status) -> str:
    """Return who must act, or how it ended, to go inside a row."""
    text = _verdict(status)
    return text[0].lower() + text[1:]


def activity(events: Sequence[Event]) -> str:
    verbs = [event.verb for event in events]
    counts = (
        counted_if_any(verbs.count(Verb.COMMENTED), "comment"),
        counted_if_any(verbs.count(Verb.CODE_COMMENTED), "code comment"),
        counted_if_any(
            sum(map(verbs.count, (Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED))), "review"
        ),
        counted_if_any(verbs.count(Verb.PUSHED), "push", "pushes"),
    )
    what = ", ".join(filter(None, counts)) or names(list(dict.fromkeys(_ACTIONS.get(v, v) for v in verbs)))
    who = names(list(dict.fromkeys(event.actor for event in events if event.actor)))
    return f"{what} by {who}" if who else what


def event_lines(events: Sequence[Event], display: DisplayContext, *, most: int) -> tuple[Line, ...]:
    """Return a line for each of the last few events. One person's run of code comments is one line."""
    runs: list[list[Event]] = []
    for event in events:
        if runs and _continues(runs[-1][-1], event):
            runs[-1].append(event)
        else:
            runs.append([event])
    return tuple(_event_line(run, display) for run in runs[-most:])


def _continues(last: Event, event: Event) -> bool:
    close = not (last.at and event.at) or event.at - last.at <= _BURST
    return close and last.verb is event.verb is Verb.CODE_COMMENTED and last.actor == event.actor


def _event_line(run: Sequence[Event], display: DisplayContext) -> Line:
    first = run[0]
    action = (
        f"left {counted(len(run), 'code comment')}"
        if len(run) > 1
        else _ACTIONS.get(first.verb, first.verb.value)
    )
    if first.verb is Verb.PUSHED and first.detail:
        action = f"{first.detail}-{action}"
    words = (
        ""
        if first.verb is Verb.OPENED
        else next(filter(None, (preview(event.text, 90) for event in run)), "")
    )
    said = line(f"{first.actor or 'somebody'} ", Span(action, first.url), words and f": {words}")
    return dotted(display.when(first.at) if first.at else None, said)


def _verdict(status: Status) -> str:
    if status.ended:
        return _ENDINGS[status.state] + (
            ", then reverted" if status.ending and status.ending.reverted else ""
        )
    if status.turn is Turn.COMMITTER:
        return "Ready to merge"
    if status.turn is Turn.UNKNOWN:
        return "Turn unknown"
    anyone = (
        "the author"
        if status.turn is Turn.AUTHOR
        else "a reviewer"
        if status.kind is Kind.PULL
        else "a reply"
    )
    return f"Waiting on {names(status.waiting_on) or anyone}"


def _age(status: Status, display: DisplayContext) -> str:
    noun = "issue " if status.kind is Kind.ISSUE else ""
    if status.opened_at:
        return f"{noun}opened {display.when(status.opened_at)}"
    return noun.strip() if status.author or status.ended else f"{noun}opening not seen"


def _facts(status: Status) -> list[str]:
    facts = []
    if status.approved_by and status.reason is not Reason.APPROVED:
        facts.append(f"Approved by {names(status.approved_by)}")
    if status.parked and status.reason is not Reason.PARKED and not status.ended:
        facts.append(f"Parked ({shortened(status.parked, 60)})")
    if (ci := status.ci) and not status.ended:
        failing = ci.result is CheckResult.FAILED and ci.failing
        facts.append(f"CI: {shortened(failing, 80)} failed" if failing else f"CI {ci.result}")
    if status.labels:
        facts.append(f"Labels: {shortened(', '.join(status.labels), 100)}")
    return facts
