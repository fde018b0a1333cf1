"""Builds the card of one item: what it does, who must act, and why."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from posixpath import basename

from bot.digest.cards import Card
from bot.digest.changes import Change
from bot.digest.hidden import Snooze
from bot.model import CheckResult, Event, Kind, Reason, Status
from bot.render.actions import followed_buttons
from bot.render.activity import activity, event_lines, who_wrote
from bot.render.comments import ai_topic, quote_lines
from bot.render.message import (
    Bullets,
    Message,
    Note,
    Quotation,
    Text,
    dotted,
    line,
    message,
    note,
    with_code,
)
from bot.render.phrases import NO_TITLE, DisplayContext, counted, names
from bot.render.verdicts import headline, verdict, why_closable
from bot.review import Summary
from bot.text import shortened
from bot.verbs import Verb


def card_message(card: Card, display: DisplayContext, since: datetime | None = None) -> Message:
    status, summary = card.status, card.summary
    title = f"{display.number(status.ref)} {shortened(status.title or NO_TITLE, 140)}"
    by = status.author and f"by {status.author}"
    replaced = (
        summary.closable if status.ended and summary.closable and summary.closable.replaced_by else None
    )
    news = card.news.events if card.news else ()
    return message(
        f"{title}: {headline(status)}",
        Text(dotted(with_code(title, url=status.url, bold=True), by, _age(status, display))),
        Text(with_code(summary.description)),
        Text(dotted(verdict(status, display), why_closable(replaced, display) if replaced else None)),
        Text(line(ai_topic(summary.headline))),
        *map(Quotation, quote_lines(summary.quotes, display)),
        note(f"{_since(since, display)}: {who_wrote(news)}" if card.news else "", *_facts(card)),
    )


def answer(
    card: Card,
    events: Sequence[Event],
    display: DisplayContext,
    since: datetime | None,
    snooze: Snooze | None,
) -> Message:
    """Build the card, with those of the latest events that it does not quote."""
    quoted, most = [quote.event for quote in card.summary.quotes], 8 if since else 3
    shown = [event for event in (events if since else events[-most:]) if event not in quoted]
    return card_message(card, display, since).plus(
        Bullets(event_lines(shown, display, most=most)),
        Note(f"Snoozed here by {snooze.by} until {display.day(snooze.until)}") if snooze else None,
    )


def followed(card: Card, display: DisplayContext) -> Message:
    display = replace(display, lasting=True)
    if card.status.ended:
        return card_message(card, display)
    return card_message(card, display).plus(
        Note("Followed here: this card stays current, with new activity in its thread"),
        followed_buttons(card, display),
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


def _age(status: Status, display: DisplayContext) -> str:
    noun = "issue " if status.kind is Kind.ISSUE else ""
    if status.opened_at:
        return f"{noun}opened {display.when(status.opened_at)}"
    return noun.strip() if status.author or status.ended else f"{noun}opening not seen"


def _since(since: datetime | None, display: DisplayContext) -> str:
    if since is None:
        return "New"
    today = display.when(since) == "today"
    return f"Since {display.moment(since) if today else display.when(since)}"


def _facts(card: Card) -> list[str]:
    status, summary = card.status, card.summary
    picked = "Points picked" if summary.points else "No point picked"
    by_model = [f"{picked} by {summary.picked_by}"] if summary.picked_by else []
    return [*_who_has_it(status, summary), *_state(status, summary), *by_model]


def _who_has_it(status: Status, summary: Summary) -> list[str]:
    facts = []
    # An approval in words may be old or lukewarm, which only its words and date show.
    is_shown = status.ended or status.button_approvals or any(quote.is_approval for quote in summary.quotes)
    if summary.approved_by and is_shown and status.reason is not Reason.APPROVED:
        in_words = (
            "" if status.ended or status.button_approvals == len(summary.approved_by) else " (in words)"
        )
        facts.append(f"Approved by {names(summary.approved_by)}{in_words}")
    if others := [name for name in status.requested if name not in status.waiting_on]:
        facts.append(f"Review still requested of {names(others)}")
    if status.claimed_by and status.reason is not Reason.CLAIMED:
        facts.append(f"Claimed by {names(status.claimed_by)}")
    if status.assignment and status.reason is not Reason.ASSIGNED:
        facts.append(f"Assigned to {status.assignment.assignee}")
    if status.declined_by and status.reason is not Reason.DECLINED:
        facts.append(f"Declined by {names(status.declined_by)}")
    if status.parked and status.reason not in (Reason.PARKED, Reason.BASE_OPEN):
        facts.append(f"Parked ({shortened(status.parked, 60)})")
    return facts


def _state(status: Status, summary: Summary) -> list[str]:
    facts = []
    if ci := summary.ci:
        failing = ci.result is CheckResult.FAILED and ci.failing
        facts.append(f"CI: {shortened(failing, 80)} failed" if failing else f"CI {ci.result}")
    if summary.has_conflict and status.reason is not Reason.CONFLICT:
        facts.append("Has conflicts")
    if status.labels:
        facts.append(f"Labels: {shortened(', '.join(status.labels), 100)}")
    if unresolved := sum(thread.is_resolved is False for thread in summary.threads if not status.ended):
        facts.append(f"{counted(unresolved, 'thread')} unresolved")
    if summary.unread_files:
        files = names([basename(path) for path in summary.unread_files], most=4)
        facts.append(f"The mail cut off the comments on {files}")
    if summary.withheld:
        facts.append(f"The GitHub token may not read its {names(summary.withheld)}")
    return facts
