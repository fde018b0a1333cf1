"""Words a verdict: who must act or how the item ended, and why. A guess says "probably"."""

from bot.model import Basis, Closable, Kind, Reason, State, Status, Turn
from bot.render.message import Line, Span, dotted, line
from bot.render.phrases import DisplayContext, counted, names
from bot.text import shortened
from bot.verbs import Verb

_REASONS = {
    Reason.NO_VERDICT: "comments, but no verdict seen",
    Reason.NEEDS_COMMITTER: "approved, but by nobody known to have write access",
    Reason.REVIEW_REQUESTED: "review requested",
    Reason.CHANGES_REQUESTED: "{by} requested changes",
    Reason.FEEDBACK: "{by} commented, no reply seen",
    Reason.QUESTION: "{by} asked, no reply seen",
    Reason.REVIEW_PROMISED: "{by} promised to follow up",
    Reason.WORK_PROMISED: "{by} promised more work",
    Reason.AUTHOR_AGREED: "agreed with the review, no fix seen",
    Reason.PARTLY_ANSWERED: "replied to only some of the review",
    Reason.MERGE_FAILED: "the merge failed",
    Reason.CONFLICT: "approved, but it has conflicts",
    Reason.CI_FAILED: "approved, but CI failed",
    Reason.BEHIND: "approved, but behind its base branch",
    Reason.BLOCKED: "approved, but GitHub blocks the merge",
    Reason.BASE_OPEN: "approved, but based on its branch",
    Reason.MERGE_QUEUED: "queued",
    Reason.MODEL: "as a language model reads it",
    Reason.CAN_CLOSE: "can be closed",
    Reason.ENDED: "ended",
}
_ANSWERS = {
    Verb.PUSHED: "pushed",
    Verb.READIED: "marked it ready",
    Verb.REVIEW_REQUESTED: "asked for a review",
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
        since = f"since {display.when(began)}" + (
            f" ({days} days)" if days > 1 and not display.lasting else ""
        )
    if status.reason is Reason.APPROVED and not status.is_ready:
        return dotted(line(head, " ", Span(f"by {names(status.approved_by)}", status.reason_url)), since)
    return dotted(head, Span(reason(status), status.reason_url), since)


def why_closable(closable: Closable, display: DisplayContext) -> str:
    if closable.replaced_by is None:
        return "its author says so"
    ending = closable.replacement_ending
    merged = f", merged {display.when(ending.at)}" if ending and ending.at else ", merged" if ending else ""
    return f"replaced by #{closable.replaced_by}{merged}"


def reason(status: Status) -> str:
    """Return what a turn rests on."""
    by = status.reason_by
    match status.reason:
        case Reason.NO_REVIEW:
            return _no_review(status)
        case Reason.APPROVED:
            in_words = "" if status.reason_verb is Verb.APPROVED else " in a comment"
            return f"approved{in_words} by {names(status.approved_by)}"
        case Reason.MERGE_PROMISED:
            return (
                f"{by} queued it" if status.basis is Basis.FACT else f"{by or 'somebody'} means to merge it"
            )
        case Reason.NEEDS_APPROVAL:
            return _more_required(status)
        case Reason.AUTHOR_REPLIED:
            answer = _ANSWERS.get(status.reason_verb or Verb.COMMENTED, "replied")
            return f"{by if by and status.author else 'the author'} {answer}"
        case Reason.LABELLED:
            return "by its label" if by is None else f"{by} handed it over"
        case Reason.CORRECTED | Reason.ASSIGNED | Reason.CLAIMED | Reason.DECLINED:
            return _said_in_slack(status)
        case Reason.UNCLEAR:
            return f"{by} wrote last" if by else "the mail seen does not show whose turn it is"
        case Reason.PARKED:
            return f"parked ({shortened(status.parked or '', 60)})"
    return _REASONS[status.reason].format(by=by or "somebody")


def turn_phrase(status: Status) -> str:
    """Return who must act, or how it ended, to go inside a row."""
    text = headline(status)
    return text[0].lower() + text[1:]


def waited_on(status: Status) -> str:
    """Return "for bo" or "probably for bo", or "" if nobody is named."""
    who = names(status.waiting_on, most=2)
    return who and f"{'probably ' if status.turn_is_a_guess else ''}for {who}"


def headline(status: Status) -> str:
    if status.ended and status.set_turn:
        return "Ended"
    if status.ended:
        return _ENDINGS[status.state] + (
            ", then reverted" if status.ending and status.ending.reverted else ""
        )
    if status.closable:
        return "Can be closed"
    if status.turn is Turn.UNKNOWN:
        return "Turn unknown"
    if status.is_ready:
        return "Ready to merge"
    if status.reason is Reason.MERGE_QUEUED:
        return "In the merge queue"
    if status.reason is Reason.APPROVED:
        return "Approved" if status.reason_verb is Verb.APPROVED else "Approved in a comment"
    anybody = {
        Turn.AUTHOR: "the author",
        Turn.REVIEWERS: "a reviewer" if status.kind is Kind.PULL else "a reply",
        Turn.COMMITTER: "the merge" if status.basis is Basis.FACT else "a committer",
        Turn.NOBODY: f"#{status.base_pull}",
    }
    waiting = "Probably waiting" if status.turn_is_a_guess else "Waiting"
    return f"{waiting} on {names(status.waiting_on) or anybody[status.turn]}"


def _said_in_slack(status: Status) -> str:
    if status.reason is Reason.CORRECTED and status.set_turn:
        return f"set by {status.set_turn.by} in Slack"
    if status.reason is Reason.ASSIGNED and (assignment := status.assignment):
        to = "" if assignment.login else f" to {assignment.assignee}"
        return f"assigned{to} by {assignment.by}"
    if status.reason is Reason.DECLINED:
        return f"declined by {names(status.declined_by)}"
    return f"claimed by {names(status.claimed_by)}"


def _no_review(status: Status) -> str:
    if status.kind is Kind.ISSUE:
        return "no reply seen"
    if status.basis is not Basis.FACT:
        return "no review seen"
    return (
        "no review yet" if status.reason_verb is Verb.OPENED and not status.requested else "review requested"
    )


def _more_required(status: Status) -> str:
    count = status.button_approvals
    return (
        f"{counted(count, 'approval')}, more required" if count else "GitHub requires an approval by button"
    )
