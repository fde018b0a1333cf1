"""Describes what people did: as a count, as what it changed, or event by event."""

from collections.abc import Sequence
from datetime import timedelta

from bot.digest.cards import News
from bot.model import Event, Verb
from bot.render.message import Line, Span, dotted, line, with_code
from bot.render.phrases import DisplayContext, counted, counted_if_any, names
from bot.review import preview

_ACTIONS = {
    Verb.CODE_COMMENTED: "commented on code",
    Verb.CHANGES_REQUESTED: "requested changes",
    Verb.REVIEW_DISMISSED: "had a review dismissed",
    Verb.REVIEW_REQUESTED: "asked for a review",
    Verb.DRAFTED: "made it a draft",
    Verb.READIED: "marked it ready",
}


_BURST = timedelta(hours=1)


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
    """Return a line for each of the last few events. A run of code comments or pushes is one line."""
    runs: list[list[Event]] = []
    for event in events:
        if runs and _continues(runs[-1][-1], event):
            runs[-1].append(event)
        else:
            runs.append([event])
    return tuple(_event_line(run, display) for run in runs[-most:])


def _continues(last: Event, event: Event) -> bool:
    close = not (last.at and event.at) or event.at - last.at <= _BURST
    return (
        close
        and last.verb is event.verb
        and last.actor == event.actor
        and event.verb in (Verb.CODE_COMMENTED, Verb.PUSHED)
    )


def _event_line(run: Sequence[Event], display: DisplayContext) -> Line:
    first = run[0]
    action = (
        f"left {counted(len(run), 'code comment')}"
        if len(run) > 1 and first.verb is Verb.CODE_COMMENTED
        else _ACTIONS.get(first.verb, first.verb.value)
    )
    if first.verb is Verb.PUSHED and first.detail:
        action = "force-pushed" if first.detail == "force" else "merged the base branch in"
    words = (
        ""
        if first.verb is Verb.OPENED
        else next(filter(None, (preview(event.text, event.ref.repo, 90) for event in run)), "")
    )
    said = line(f"{first.actor or 'somebody'} ", Span(action, first.url), words and with_code(f": {words}"))
    return dotted(display.when(first.at) if first.at else None, said)


def what_changed(news: News) -> str:
    """Say who answered, what was settled and what is newly open."""
    others = [event for event in news.events if event.verb not in (Verb.CODE_COMMENTED, Verb.OPENED)]
    answered = f"{names(news.answered_by) or 'somebody'} answered {counted(news.answered, 'thread')}"
    parts = (
        answered if news.answered else "",
        f"{counted(news.settled, 'thread')} settled" if news.settled else "",
        f"{counted(news.newly_open, 'thread')} newly open" if news.newly_open else "",
        activity(others) if others else "",
    )
    return " · ".join(filter(None, parts)) or (activity(news.events) if news.events else "nothing new")
