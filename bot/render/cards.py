"""One item: what it does, who must act, and why."""

from collections.abc import Sequence
from datetime import timedelta

from bot.digest.changes import Change
from bot.digest.snooze import Snooze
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
from bot.render.phrases import Viewpoint, counted, if_any, names
from bot.render.sanitize import shortened
from bot.review import gist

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
_DEEDS = {
    Verb.CODE_COMMENTED: "commented on code",
    Verb.CHANGES_REQUESTED: "requested changes",
    Verb.REVIEW_DISMISSED: "had a review dismissed",
    Verb.REVIEW_REQUESTED: "asked for a review",
    Verb.DRAFTED: "made it a draft",
    Verb.READIED: "marked it ready",
}
_BURST = timedelta(hours=1)


def card(status: Status, view: Viewpoint, *, news: str = "") -> Message:
    title = f"{view.number(status.ref)} {shortened(status.title or '(no title seen)', 140)}"
    quote = status.quote
    return message(
        f"{title}: {_verdict(status)}",
        Text(
            dotted(
                Span(title, status.url, bold=True),
                status.author and f"by {status.author}",
                _age(status, view),
            )
        ),
        Text(line(status.summary)),
        Text(verdict(status, view)),
        Quotation(line(quote.actor and f"{quote.actor}: ", quote.text, " ", Span("↗", quote.url)))
        if quote
        else None,
        note(news and f"New: {news}", *_facts(status)),
    )


def thread_card(change: Change, view: Viewpoint) -> Message:
    return card(change.after, view, news=activity(change.acts)).plus(buttons(change.after))


def answer(status: Status, acts: Sequence[Event], view: Viewpoint, snooze: Snooze | None = None) -> Message:
    return card(status, view).plus(
        Bullets(act_lines(acts, view, most=4)),
        Note(f"Snoozed here by {snooze.by} until {view.day(snooze.until)}") if snooze else None,
    )


def followed(status: Status, view: Viewpoint) -> Message:
    if status.ended:
        return card(status, view)
    return card(status, view).plus(
        Note("Followed here: this card stays current, with new activity in its thread"),
        Buttons((("Unfollow", f"unfollow {status.ref}"),)),
    )


def follow_up(change: Change, view: Viewpoint) -> Message:
    status = change.after
    acts = [act for act in change.acts if not (status.ended and act.verb in (Verb.MERGED, Verb.CLOSED))]
    return message(
        f"{view.number(status.ref)}: {_verdict(status) if status.ended else activity(acts)}",
        Bullets(act_lines(acts, view, most=8)),
        Text(verdict(status, view)) if status.ended or change.turn_moved else None,
        Note("No longer followed") if status.ended else None,
    )


def buttons(status: Status, *, snoozed: bool = False) -> Buttons:
    snooze = ("Unsnooze", f"unsnooze {status.ref}") if snoozed else ("Snooze", f"snooze {status.ref}")
    return Buttons(() if status.ended else (("Follow", f"follow {status.ref}"), snooze))


def verdict(status: Status, view: Viewpoint) -> Line:
    head = Span(_verdict(status), bold=True)
    if ending := status.ending:
        by = f" by {ending.actor}" if ending.actor else ""
        when = f" {view.when(ending.at)}" if ending.at else ""
        return line(head, by, when, ": ", Span(ending.evidence, ending.url))
    since = ""
    if began := status.waiting_since:
        days = (view.now - began).days
        since = f" since {view.when(began)}" + (f" ({days} days)" if days > 1 else "")
    return line(head, since, ": ", Span(reason(status), status.reason_url))


def reason(status: Status) -> str:
    if status.reason is Reason.APPROVED and status.approved_by:
        return f"approved by {names(status.approved_by)}"
    if status.reason is Reason.PARKED and status.parked:
        return f"parked ({shortened(status.parked, 60)})"
    if status.reason is Reason.NO_REVIEW and status.kind is Kind.ISSUE:
        return "no reply seen"
    return _REASONS[status.reason]


def standing(status: Status) -> str:
    """The verdict, to go inside a row."""
    text = _verdict(status)
    return text[0].lower() + text[1:]


def activity(acts: Sequence[Event]) -> str:
    verbs = [act.verb for act in acts]
    counts = (
        if_any(verbs.count(Verb.COMMENTED), "comment"),
        if_any(verbs.count(Verb.CODE_COMMENTED), "code comment"),
        if_any(sum(map(verbs.count, (Verb.REVIEWED, Verb.APPROVED, Verb.CHANGES_REQUESTED))), "review"),
        if_any(verbs.count(Verb.PUSHED), "push", "pushes"),
    )
    what = ", ".join(filter(None, counts)) or names(list(dict.fromkeys(_DEEDS.get(v, v) for v in verbs)))
    who = names(list(dict.fromkeys(act.actor for act in acts if act.actor)))
    return f"{what} by {who}" if who else what


def act_lines(acts: Sequence[Event], view: Viewpoint, *, most: int) -> tuple[Line, ...]:
    """The last few acts, oldest first. One person's run of code comments is one line."""
    runs: list[list[Event]] = []
    for act in acts:
        if runs and _continues(runs[-1][-1], act):
            runs[-1].append(act)
        else:
            runs.append([act])
    return tuple(_act_line(run, view) for run in runs[-most:])


def _continues(last: Event, act: Event) -> bool:
    close = not (last.at and act.at) or act.at - last.at <= _BURST
    return close and last.verb is act.verb is Verb.CODE_COMMENTED and last.actor == act.actor


def _act_line(run: Sequence[Event], view: Viewpoint) -> Line:
    first = run[0]
    deed = (
        f"left {counted(len(run), 'code comment')}"
        if len(run) > 1
        else _DEEDS.get(first.verb, first.verb.value)
    )
    if first.verb is Verb.PUSHED and first.detail:
        deed = f"{first.detail}-{deed}"
    words = "" if first.verb is Verb.OPENED else next(filter(None, (gist(act.text, 90) for act in run)), "")
    said = line(f"{first.actor or 'somebody'} ", Span(deed, first.url), words and f": {words}")
    return dotted(view.when(first.at) if first.at else None, said)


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


def _age(status: Status, view: Viewpoint) -> str:
    noun = "issue " if status.kind is Kind.ISSUE else ""
    if status.opened_at:
        return f"{noun}opened {view.when(status.opened_at)}"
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
