"""Builds release notes: whole for a shell, and a page at a time for Slack."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from bot.digest.release_notes import ReleaseNotes
from bot.model import State, Status
from bot.render.message import (
    Block,
    Buttons,
    Heading,
    Label,
    Line,
    Links,
    Message,
    Span,
    Text,
    dotted,
    line,
    message,
    note,
    section,
    with_code,
)
from bot.render.phrases import NO_TITLE, DisplayContext, count_label, counted, counted_if_any

PAGE_ROWS = 30
_LINKS_PER_LINE = 30


def release_notes_message(
    notes: ReleaseNotes,
    title: str,
    display: DisplayContext,
    warnings: list[Block],
    command: str = "",
    page: int | None = None,
) -> Message:
    """With `page`, build that page of the notes that `command` asks for."""
    merged, rows = notes.merged, list(_rows(notes, display))
    last = max(1, ceil(len(rows) / PAGE_ROWS)) if page else 1
    number = min(page or 1, last)
    shown = rows[(number - 1) * PAGE_ROWS : number * PAGE_ROWS] if page else rows
    heading = f"{title} · merged {display.dates(*notes.period)}" + (
        f" · {notes.branch}" if notes.branch else ""
    )
    authors = {status.author for status in merged if status.author and not status.by_bot}
    figures = note(
        counted(len(merged), "pull request"),
        counted_if_any(len(authors), "author"),
        count_label(notes.branch_unknown, "more left out, since their branch is not known"),
    )
    blocks = [
        block
        for label, run in groupby(shown, lambda row: row[0])
        for block in section(label, (row for _, row in run))
    ]
    return message(
        f"{heading}: {figures.text}",
        Heading(heading),
        figures,
        *warnings,
        *blocks,
        *(_bots(notes, display) if number == last else ()),
        None if merged else Text(line("Nothing was merged.")),
        note(f"Page {number} of {last}" if last > 1 else ""),
        Buttons((("Next page", f"{command} page {number + 1}"),) if number < last else ()),
    )


def _rows(notes: ReleaseNotes, display: DisplayContext) -> Iterator[tuple[Label, Line]]:
    for name, statuses in (*notes.groups.items(), ("Reverted, and reverts", notes.reverts)):
        yield from (
            (Label(f"{name} ({len(statuses)})"), _row(status, status.ref in notes.reverted, display))
            for status in statuses
        )
    since = notes.new_since and f"Contributors with no earlier PR since {display.date(notes.new_since)}"
    label = Label(f"{since or 'First-time contributors'} ({len(notes.first_timers)})")
    yield from (
        (label, line(f"{status.author} in ", _number(status, display))) for status in notes.first_timers
    )


def _row(status: Status, is_reverted: bool, display: DisplayContext) -> Line:
    remark = " (reverted)" if is_reverted else " (probably)" if status.state is State.PROBABLY_MERGED else ""
    named = line(_number(status, display), " ", with_code(status.title or NO_TITLE), remark)
    return dotted(named, status.author and f"by {status.author}")


def _bots(notes: ReleaseNotes, display: DisplayContext) -> Iterator[Block]:
    if notes.by_bots:
        yield Label(f"By bots ({len(notes.by_bots)})")
    for bot in sorted({status.author or "" for status in notes.by_bots}):
        links = [_number(status, display) for status in notes.by_bots if status.author == bot]
        for start in range(0, len(links), _LINKS_PER_LINE):
            yield Links(bot, tuple(links[start : start + _LINKS_PER_LINE]))


def _number(status: Status, display: DisplayContext) -> Span:
    return Span(display.number(status.ref), status.url)
