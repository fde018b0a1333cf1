"""Builds the card of one item: what it does, who must act, and why."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from posixpath import basename

from bot.digest.cards import Card
from bot.digest.changes import Change
from bot.digest.hidden import Snooze
from bot.model import CheckResult, Event, Kind, Quote, Reason, Status, Turn, Verb
from bot.render.activity import activity, event_lines, what_changed
from bot.render.message import (
    Bullets,
    Buttons,
    Line,
    Message,
    Note,
    Quotation,
    Span,
    SummarySlot,
    Text,
    dotted,
    line,
    message,
    note,
    with_code,
)
from bot.render.phrases import NO_TITLE, DisplayContext, counted, counted_if_any, names
from bot.render.reviewers import claim_button
from bot.render.threads import point_line, thread_count
from bot.render.verdicts import headline, verdict, why_closable
from bot.review import Summary
from bot.text import shortened


def card_message(card: Card, display: DisplayContext, since: datetime | None = None) -> Message:
    status, summary = card.status, card.summary
    title = f"{display.number(status.ref)} {shortened(status.title or NO_TITLE, 140)}"
    by = status.author and f"by {status.author}"
    if status.ended:
        size = f"after {counted(summary.comments, 'comment')}" if summary.comments > 2 else ""
    else:
        size = "" if status.closable else thread_count(card)
    return message(
        f"{title}: {headline(status)}",
        Text(dotted(with_code(title, url=status.url, bold=True), by, _age(status, display))),
        Text(with_code(summary.description)),
        Text(dotted(verdict(status, display), size)),
        SummarySlot(status, summary.discussion) if summary.discussion else None,
        *map(Quotation, _outcome(card, display) if status.ended else _open_matters(card)),
        note(*_not_shown(summary), *_facts(card)),
        Note(f"{_since(since, display)}: {what_changed(card.news)}") if card.news else None,
    )


def answer(
    card: Card,
    events: Sequence[Event],
    display: DisplayContext,
    since: datetime | None,
    snooze: Snooze | None,
) -> Message:
    return card_message(card, display, since).plus(
        Bullets(event_lines(events, display, most=8 if since else 3)),
        Note(f"Snoozed here by {snooze.by} until {display.day(snooze.until)}") if snooze else None,
    )


def followed(card: Card, display: DisplayContext) -> Message:
    display = replace(display, lasting=True)
    if card.status.ended:
        return card_message(card, display)
    return card_message(card, display).plus(
        Note("Followed here: this card stays current, with new activity in its thread"),
        Buttons((*_threads_button(card), ("Unfollow", f"unfollow {card.status.ref}")), _menu(card.status)),
    )


def no_longer_followed(card: Card, display: DisplayContext) -> Message:
    return card_message(card, replace(display, lasting=True)).plus(Note("No longer followed"))


def follow_up(change: Change, display: DisplayContext) -> Message:
    status = change.after
    events = [
        event for event in change.events if not (status.ended and event.verb in (Verb.MERGED, Verb.CLOSED))
    ]
    return message(
        f"{display.number(status.ref)}: {headline(status) if status.ended else activity(events)}",
        Bullets(event_lines(events, display, most=8)),
        Text(verdict(status, display)) if status.ended or change.turn_moved else None,
        Note("No longer followed") if status.ended else None,
    )


def buttons(card: Card, *, snoozed: bool = False) -> Buttons:
    ref = card.status.ref
    snooze = ("Unsnooze", f"unsnooze {ref}") if snoozed else ("Snooze", f"snooze {ref}")
    if card.status.ended:
        return Buttons(())
    claim = [claim_button(card.status)] if card.status.is_unclaimed else []
    menu = tuple(option for option in _menu(card.status) if option not in claim)
    return Buttons((*claim, *_threads_button(card), ("Follow", f"follow {ref}"), snooze), menu)


def _age(status: Status, display: DisplayContext) -> str:
    noun = "issue " if status.kind is Kind.ISSUE else ""
    if status.opened_at:
        return f"{noun}opened {display.when(status.opened_at)}"
    return noun.strip() if status.author or status.ended else f"{noun}opening not seen"


def _open_matters(card: Card) -> list[Line]:
    """Return the open points, or else the words that set the turn, such as a promise."""
    status = card.status
    if card.summary.points and status.turn is not Turn.COMMITTER:
        return [point_line(point, status) for point in card.summary.points]
    # Feedback that is no point is a nit, or was withdrawn.
    is_feedback = status.reason in (Reason.FEEDBACK, Reason.CHANGES_REQUESTED)
    return [_quote_line(status.quote)] if status.quote and not is_feedback else []


def _outcome(card: Card, display: DisplayContext) -> list[Line]:
    summary = card.summary
    if summary.closable and summary.closable.replaced_by:
        return [line(why_closable(summary.closable, display).replace("replaced", "Replaced"))]
    if summary.decision:
        return [line("Decided · ", _quote_line(summary.decision))]
    if summary.most_discussed:
        return [line("Most discussed · ", point_line(summary.most_discussed, card.status))]
    return []


def _quote_line(quote: Quote) -> Line:
    return line(with_code(f"{quote.actor or 'somebody'}: “{quote.text}”"), " ", Span("↗", quote.url))


def _not_shown(summary: Summary) -> list[str]:
    files = names([basename(path) for path in summary.unread_files], most=4)
    return [
        counted_if_any(summary.more_points, "more open point"),
        counted_if_any(summary.nits, "nit"),
        files and f"The mail cut off the comments on {files}",
    ]


def _since(since: datetime | None, display: DisplayContext) -> str:
    if since is None:
        return "New"
    today = display.when(since) == "today"
    return f"Since {display.moment(since) if today else display.when(since)}"


def _threads_button(card: Card) -> list[tuple[str, str]]:
    return [("Open threads", f"threads {card.status.ref}")] if card.summary.open_threads else []


def _menu(status: Status) -> tuple[tuple[str, str], ...]:
    turns = {Turn.AUTHOR: "the author", Turn.REVIEWERS: "reviewers", Turn.COMMITTER: "a committer"}
    menu = [claim_button(status)]
    menu += [
        (f"It waits on {who}", f"turn {status.ref} {turn}")
        for turn, who in turns.items()
        if turn is not status.turn
    ]
    if status.reason is Reason.CORRECTED:
        menu.append(("Reset the turn", f"turn {status.ref} undo"))
    return tuple(menu)


def _facts(card: Card) -> list[str]:
    status, summary, facts = card.status, card.summary, []
    if summary.approved_by and status.reason is not Reason.APPROVED:
        in_words = (
            "" if status.ended or status.button_approvals == len(summary.approved_by) else " (in words)"
        )
        facts.append(f"Approved by {names(summary.approved_by)}{in_words}")
    if others := [name for name in status.requested if name not in status.waiting_on]:
        facts.append(f"Review still requested of {names(others)}")
    if status.claimed_by and status.reason is not Reason.CLAIMED:
        facts.append(f"Claimed by {names(status.claimed_by)}")
    if status.parked and status.reason not in (Reason.PARKED, Reason.BASE_OPEN):
        facts.append(f"Parked ({shortened(status.parked, 60)})")
    if ci := summary.ci:
        failing = ci.result is CheckResult.FAILED and ci.failing
        facts.append(f"CI: {shortened(failing, 80)} failed" if failing else f"CI {ci.result}")
    if summary.has_conflict and status.reason is not Reason.CONFLICT:
        facts.append("Has conflicts")
    if status.labels:
        facts.append(f"Labels: {shortened(', '.join(status.labels), 100)}")
    if summary.withheld:
        facts.append(f"The GitHub token may not read its {names(summary.withheld)}")
    return facts
