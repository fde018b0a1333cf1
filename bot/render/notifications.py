"""Words what reaches a person unasked: a request, a reminder, alerts, and a digest's mentions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.digest.alerts import Alert
from bot.digest.cards import Card
from bot.model import Reason, Status, Turn
from bot.names import is_user_id
from bot.render import actions, verdicts
from bot.render.cards import card_message
from bot.render.comments import said
from bot.render.message import (
    Block,
    Buttons,
    Label,
    Line,
    Message,
    Quotation,
    Span,
    Text,
    dotted,
    line,
    message,
    note,
    reply,
    section,
)
from bot.render.phrases import DisplayContext, count_label, counted
from bot.review.quotes import card_quote
from bot.verbs import Verb

_MAX_ALERTS = 10
_MAX_PER_MENTION = 15
_MIN_QUOTE_CHARS = 20
_ALERTS = {
    Reason.REVIEW_REQUESTED: "{by} requested your review of",
    Reason.AUTHOR_REPLIED: "{by} answered your review of",
    Reason.CHANGES_REQUESTED: "{by} requested changes to",
    Reason.LABELLED: "{by} handed back",
    Reason.CI_FAILED: "CI failed on",
    Reason.CONFLICT: "There are conflicts in",
    Reason.MERGE_FAILED: "The merge failed for",
}


def notice_message(words: str, card: Card, display: DisplayContext) -> Message:
    """Build a DM of one line, such as "bo will review #12". Its button opens the card."""
    show = Buttons((("Show the card", f"status {card.status.ref}"),))
    return reply(f"{words} ", display.item(card.status), ".").plus(show)


def request_message(words: str, card: Card, display: DisplayContext) -> Message:
    """Build a DM that asks for something: who asks, the card, and the answers."""
    display, status = replace(display, lasting=True), card.status
    return message(
        reply(f"{words} ", display.item(status)).summary,
        Text(line(f"{words} {display.number(status.ref)}:")),
        *card_message(card, display).blocks,
        actions.answer_buttons(status, display),
    )


def words_to_paste(logins: Sequence[str], status: Status) -> Quotation:
    """Return a polite comment for GitHub. It asks, since whose turn it is may be a guess."""
    if status.turn is Turn.AUTHOR:
        ask = "are you still planning to work on this? If you are waiting on us, please say so."
    elif status.turn is Turn.COMMITTER:
        ask = "could you merge this when you have a moment, if nothing stands in the way?"
    else:
        ask = "could you take a look at this when you have a moment? If you can't, just say so."
    return Quotation(line(" ".join(f"@{login}" for login in logins), f" {ask} Thank you!"))


def alerts_message(alerts: Sequence[Alert], display: DisplayContext) -> Message:
    shown, statuses = alerts[:_MAX_ALERTS], [alert.status for alert in alerts[:_MAX_ALERTS]]
    display = display.listing(statuses)
    first, others = reply(_alert_line(alerts[0], display)).summary, count_label(len(alerts) - 1, "more")
    if others:
        buttons = actions.row_menu(statuses, display, actions.STOP_ALERTS, is_personal=True)
    else:
        card = ("Show the card", f"status {statuses[0].ref} {actions.PERSONAL}")
        is_review = alerts[0].reason in (Reason.REVIEW_REQUESTED, Reason.AUTHOR_REPLIED)
        not_me = [("Not me", f"unclaim {statuses[0].ref}")] if is_review else []
        buttons = Buttons((card, *not_me, actions.STOP_ALERTS))
    return message(
        f"{first}, and {others}" if others else first,
        *(block for alert in shown for block in _alert_blocks(alert, display)),
        note(count_label(len(alerts) - len(shown), f"more: see {display.command} mine")),
        buttons,
    )


def _alert_line(alert: Alert, display: DisplayContext) -> Line:
    cause, words = alert.cause, _ALERTS[alert.reason]
    if cause.verb is Verb.READIED:
        words = "Your review is requested of a former draft,"
    elif alert.reason is Reason.REVIEW_REQUESTED and not cause.actor:
        words = "Your review is requested of"
    return line(words.format(by=cause.actor or "Somebody"), " ", display.item(alert.status))


def _alert_blocks(alert: Alert, display: DisplayContext) -> Iterator[Block]:
    """Yield an alert's line, and the longest of its comments that can be quoted."""
    author = alert.status.author
    names_the_author = alert.reason is Reason.REVIEW_REQUESTED and author not in (None, alert.cause.actor)
    count = counted(len(alert.comments), "comment") if alert.comments[1:] else ""
    telling = (quote for quote in map(card_quote, alert.comments) if len(quote.text) >= _MIN_QUOTE_CHARS)
    quote = max(telling, key=lambda quote: len(quote.text), default=None)
    link = line(" ", Span("↗", alert.cause.url)) if alert.comments and not quote else None
    yield Text(
        line(dotted(_alert_line(alert, display), f"by {author}" if names_the_author else "", count), link)
    )
    if quote:
        yield Quotation(said(quote))


def held_section(held: Sequence[tuple[str, Status]], display: DisplayContext) -> tuple[Block, ...]:
    """List the DMs that were held while somebody was away, each with how its item stands now."""
    rows = (
        dotted(line(f"{words} ", display.item(status)), verdicts.turn_phrase(display.with_you(status)))
        for words, status in held
    )
    return section(Label("Sent to you meanwhile", "📬"), rows)


def mentions_message(overdue: Mapping[str, Sequence[Status]], display: DisplayContext) -> Message:
    """Mention each member or user group once, with what is overdue for them. The keys are their Slack ids."""

    def row(user: str, statuses: Sequence[Status]) -> Line:
        shown = statuses[:_MAX_PER_MENTION]
        waits = (line(display.item(s), f" ({display.age(s.waiting_since) or 'undated'})") for s in shown)
        who = Span("a member" if is_user_id(user) else "a user group", mention=user)
        return dotted(who, *waits, count_label(len(statuses) - len(shown), "more"))

    rows = (row(user, statuses) for user, statuses in overdue.items())
    return message("Overdue reviews", *section(Label("Overdue, and waiting on", "⏰"), rows))
