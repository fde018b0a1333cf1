"""Builds `catchup`: one screen, or all of it a page at a time."""

from collections.abc import Sequence
from datetime import timedelta

from bot.digest.catchup import Catchup
from bot.digest.changes import Change
from bot.model import Status
from bot.render import verdicts
from bot.render.actions import row_menu
from bot.render.comments import ai_topic, said
from bot.render.digest import title, warning_blocks
from bot.render.lists import ItemList, reminder
from bot.render.message import (
    Heading,
    Label,
    Line,
    Message,
    Text,
    dotted,
    line,
    message,
    note,
    section,
)
from bot.render.phrases import DisplayContext, count_label, counted, counted_if_any, names
from bot.review import Summary, summarize
from bot.times.dates import Period

_WAITING, _DEBATED = Label("Waiting on you", "👉"), Label("Most debated", "💬")
_POINT_CHARS = 160


def catchup_message(catchup: Catchup, display: DisplayContext, period: Period) -> Message:
    knows_login = display.reader is not None
    given, sections = catchup.input, _sections(catchup)
    shown = [status for _, statuses, most in sections for status in statuses[:most]]
    has_more = any(statuses[most:] for _, statuses, most in sections)
    all_of_it = [("All of it", _list_command(period))] if has_more else []
    display = display.as_of(given.until).listing(shown)
    heading = (
        f"{title(given.repos, display)} · since {display.moment(given.since) if given.since else 'the start'}"
    )
    blocks = [
        block
        for label, statuses, most in sections
        for block in section(
            Label(label.text + (f" ({most} of {len(statuses)})" if statuses[most:] else ""), label.icon),
            (_row(catchup, display.with_you(status), display) for status in statuses[:most]),
        )
    ]
    figures = note(count_label(catchup.merged_in_all, "merged"), count_label(catchup.opened_in_all, "opened"))
    return message(
        f"{heading}: {counted(len(catchup.waiting), 'PR')} waiting on you",
        Heading(heading),
        figures,
        *warning_blocks(given.warnings),
        Text(line("Nothing waits on you.")) if knows_login and not catchup.waiting else None,
        *blocks,
        None if blocks else Text(line("Nothing much has happened.")),
        note(
            "" if knows_login else "Tell me your GitHub login with “iam”, and this starts with what is yours"
        ),
        row_menu(shown, display, *all_of_it),
    )


def catchup_list(catchup: Catchup, period: Period) -> ItemList:
    rows = [(label, status) for label, statuses, _ in _sections(catchup) for status in statuses]
    return ItemList(
        _list_command(period),
        rows,
        lambda s, display: _row(catchup, s, display),
        "Nothing much has happened.",
        warnings=catchup.input.warnings,
    )


def _list_command(period: Period) -> str:
    return (
        f"catchup all {period.start:%Y-%m-%dT%H:%M%z} to {period.end + timedelta(minutes=1):%Y-%m-%dT%H:%M%z}"
    )


def _sections(catchup: Catchup) -> list[tuple[Label, Sequence[Status], int]]:
    """Return each section with its items, and how many of them fit on one screen."""

    def statuses(changes: Sequence[Change]) -> list[Status]:
        return [change.after for change in changes]

    return [
        (_WAITING, catchup.waiting, 5),
        (Label("Your PRs", "📝"), statuses(catchup.own), 3),
        (Label("PRs you reviewed", "👀"), statuses(catchup.reviewed), 3),
        (Label("Biggest merges", "🟣"), statuses(catchup.merged), 3),
        (_DEBATED, statuses(catchup.debated), 2),
    ]


def _row(catchup: Catchup, status: Status, display: DisplayContext) -> Line:
    item = display.item(status)
    if status.ending:
        by = status.author not in (None, "you") and f"by {status.author}"
        when = display.when(status.ending.at) if status.ending.at else ""
        return dotted(item, by or None, f"{verdicts.turn_phrase(status)} {when}".strip())
    changes = (*catchup.own, *catchup.reviewed, *catchup.debated)
    change = next((change for change in changes if change.after.ref == status.ref), None)
    if change is None:
        return reminder(status, display)
    who = names(list(dict.fromkeys(event.actor for event in change.events if event.actor)), most=2)
    talk = counted_if_any(len(change.comments), "comment")
    summary = summarize(change.discussion, change.after) if change in catchup.debated else Summary()
    if fitting := [
        point for point in summary.points if not point.is_reply and len(point.text) <= _POINT_CHARS
    ]:
        return dotted(item, talk, said(fitting[0]))
    return dotted(item, talk and f"{talk} by {who}", ai_topic(summary.headline), verdicts.turn_phrase(status))
