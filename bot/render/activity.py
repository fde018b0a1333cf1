"""Describes what people did: as a count, as what it changed, or event by event."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from bot.model import Event
from bot.render.message import Line, Span, dotted, line, with_code
from bot.render.phrases import DisplayContext, counted, counted_if_any, names
from bot.review import preview
from bot.verbs import COMMENT_VERBS, TRAITS, Verb

_BURST = timedelta(hours=1)
_MAX_WRITERS = 3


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
    what = ", ".join(filter(None, counts)) or names(list(dict.fromkeys(TRAITS[v].words or v for v in verbs)))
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
        else TRAITS[first.verb].words or first.verb.value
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


def who_wrote(events: Sequence[Event]) -> str:
    """Count each person's comments, as in "dee 5 comments, ana 3"; or else say what was done."""
    counts = Counter(
        event.actor or "somebody" for event in events if event.verb in COMMENT_VERBS
    ).most_common()
    if not counts:
        return activity(events) if events else "nothing new"
    (first, most), others = counts[0], [f"{who} {count}" for who, count in counts[1:_MAX_WRITERS]]
    more = counted_if_any(len(counts[_MAX_WRITERS:]), "other")
    pushes = counted_if_any(sum(event.verb is Verb.PUSHED for event in events), "push", "pushes")
    return ", ".join(filter(None, [f"{first} {counted(most, 'comment')}", *others, more, pushes]))
