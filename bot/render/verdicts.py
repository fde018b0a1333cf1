"""Words a verdict: who must act or how the item ended, and why."""

from bot.model import Closable, Kind, Reason, State, Status, Turn
from bot.render.message import (
    Line,
    Span,
    line,
)
from bot.render.phrases import DisplayContext, names
from bot.text import shortened

_REASONS = {
    Reason.NO_REVIEW: "no review seen",
    Reason.NO_VERDICT: "commented on, no verdict seen",
    Reason.NEEDS_COMMITTER: "approved, but by nobody known to have write access",
    Reason.QUESTION: "asked, no reply seen",
    Reason.AUTHOR_REPLIED: "the author replied",
    Reason.REVIEW_PROMISED: "a review was promised",
    Reason.FEEDBACK: "review comments, no reply seen",
    Reason.CHANGES_REQUESTED: "changes requested",
    Reason.WORK_PROMISED: "more work promised",
    Reason.AUTHOR_AGREED: "agreed with the review, no fix seen",
    Reason.PARTLY_ANSWERED: "replied to only some of the review",
    Reason.MERGE_FAILED: "the merge failed",
    Reason.CONFLICT: "approved, but it has conflicts",
    Reason.CI_FAILED: "approved, but CI failed",
    Reason.LABELLED: "its label says so",
    Reason.PARKED: "parked",
    Reason.APPROVED: "approved",
    Reason.MERGE_PROMISED: "a merge was promised",
    Reason.CAN_CLOSE: "can be closed",
    Reason.ENDED: "ended",
    Reason.UNCLEAR: "the mail seen does not show whose turn it is",
}


_ENDINGS = {State.MERGED: "Merged", State.PROBABLY_MERGED: "Probably merged", State.CLOSED: "Closed"}


def verdict(status: Status, display: DisplayContext) -> Line:
    head = Span(headline(status), bold=True)
    if ending := status.ending:
        by = f" by {ending.actor}" if ending.actor else ""
        when = f" {display.when(ending.at)}" if ending.at else ""
        return line(head, by, when, ": ", Span(ending.evidence, ending.url))
    if status.closable:
        return line(head, ": ", Span(why_closable(status.closable, display), status.reason_url))
    since = ""
    if began := status.waiting_since:
        days = (display.now - began).days
        since = f" since {display.when(began)}" + (
            f" ({days} days)" if days > 1 and not display.lasting else ""
        )
    return line(head, since, ": ", Span(reason(status), status.reason_url))


def why_closable(closable: Closable, display: DisplayContext) -> str:
    if closable.replaced_by is None:
        return "its author says so"
    ending = closable.replacement_ending
    merged = f", merged {display.when(ending.at)}" if ending and ending.at else ", merged" if ending else ""
    return f"replaced by #{closable.replaced_by}{merged}"


def reason(status: Status) -> str:
    if status.reason is Reason.APPROVED and status.approved_by:
        return f"approved by {names(status.approved_by)}"
    if status.reason is Reason.CORRECTED:
        return f"set by {names([c.by for c in status.corrections if not c.is_claim])} in Slack"
    if status.reason is Reason.CLAIMED:
        return f"claimed by {names(status.claimed_by)}"
    if status.reason is Reason.PARKED and status.parked:
        return f"parked ({shortened(status.parked, 60)})"
    if status.reason is Reason.NO_REVIEW and status.kind is Kind.ISSUE:
        return "no reply seen"
    return _REASONS[status.reason]


def turn_phrase(status: Status) -> str:
    """Return who must act, or how it ended, to go inside a row."""
    text = headline(status)
    return text[0].lower() + text[1:]


def headline(status: Status) -> str:
    if status.ended:
        return _ENDINGS[status.state] + (
            ", then reverted" if status.ending and status.ending.reverted else ""
        )
    if status.closable:
        return "Can be closed"
    if status.turn is Turn.COMMITTER:
        return "Ready to merge"
    if status.turn is Turn.UNKNOWN:
        return "Turn unknown"
    anyone = "a reviewer" if status.kind is Kind.PULL else "a reply"
    if status.turn is Turn.AUTHOR:
        anyone = "the author"
    return f"Waiting on {names(status.waiting_on) or anyone}"
