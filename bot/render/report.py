"""Builds a report or the weekly review. It uses no icons, since it is also pasted into mail and documents."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.digest.report import WEEK, Figures, Report
from bot.digest.response_times import TargetCount
from bot.model import Status
from bot.render import verdicts
from bot.render.message import (
    Block,
    Chart,
    Heading,
    Label,
    Line,
    Message,
    Note,
    Table,
    Text,
    dotted,
    line,
    message,
    section,
)
from bot.render.phrases import DisplayContext, count_label, counted, duration

_ROWS = 10


def report_message(
    report: Report,
    title: str,
    display: DisplayContext,
    warnings: Sequence[Block],
    waits: Sequence[Block] = (),
) -> Message:
    figures, (start, end) = report.figures, report.figures.period
    dates = f"the week to {display.date(end)}" if end - start == WEEK else display.dates(start, end)
    heading = f"{title} · {dates}"
    flow = f"{figures.opened} opened, {figures.merged} merged, {figures.closed} closed with no merge seen"
    ranked = () if display.teams else figures.reviewers  # A team is measured as one.
    reviewers = [f"{login} {count}" for login, count in ranked[:_ROWS]]
    return message(
        f"{heading}: {flow}",
        Heading(heading),
        *warnings,
        Label("Pull requests"),
        _table(report, display),
        *_trend(report.trend, display),
        *waits,
        Label("Who reviewed, by number of PRs") if reviewers else None,
        Text(dotted(*reviewers, count_label(len(ranked) - len(reviewers), "more"))),
        _coverage(report, display),
    )


def wait_sections(
    unanswered: Sequence[Status], longest: Sequence[Status], display: DisplayContext
) -> list[Block]:
    display = display.listing([*unanswered, *longest])
    more = (
        [line(f"and {len(unanswered) - _ROWS} more: {display.command} queue newcomers")]
        if unanswered[_ROWS:]
        else []
    )
    return [
        *section(Label("First PR seen, no reply"), [*(_wait(s, display) for s in unanswered[:_ROWS]), *more]),
        *section(Label("Longest waits"), (_wait(status, display) for status in longest)),
    ]


def _table(report: Report, display: DisplayContext) -> Table:
    new = (
        f"Of those, with no earlier PR since {display.date(report.new_since)}"
        if report.new_since
        else "Of those, new"
    )
    rows: dict[str, Callable[[Figures], object]] = {
        "Opened": lambda f: f.opened,
        "Merged": lambda f: f.merged,
        "Closed, no merge seen": lambda f: f.closed,
        "Open at the end": lambda f: f.backlog,
        "Contributors": lambda f: f.contributors,
        new: lambda f: f.new_contributors,
        "Reviewers": lambda f: len(f.reviewers),
        "First response, median": lambda f: _median(f.to_response, f.responses),
        "Time to merge, median": lambda f: _median(f.to_merge, f.merges_timed),
    }
    periods = [report.figures, *filter(None, [report.before])]
    cells = [
        (name, *("not known" if (shown := value(one)) is None else str(shown) for one in periods))
        for name, value in rows.items()
        if value(report.figures) is not None
    ]
    for subscription, *counts in report.targets:
        whose = f" ({subscription.name})" if report.targets[1:] else ""
        cells.append(
            (f"Answered within {subscription.target}{whose}", *map(_share_met, counts[: len(periods)]))
        )
    return Table(("", "This period", "Before")[: len(periods) + 1], tuple(cells))


def _share_met(count: TargetCount) -> str:
    total = count.met + count.missed
    return (
        f"{count.met:,} of {counted(total, 'wait')}, {100 * count.met // total}%" if total else "no wait seen"
    )


def _trend(bars: Sequence[Figures], display: DisplayContext) -> list[Block]:
    if len(bars) < 2:
        return []
    weeks = (bars[0].period.end - bars[0].period.start) // WEEK
    each = "week" if weeks == 1 else f"{weeks} weeks"
    counts = (("Opened", tuple(bar.opened for bar in bars)), ("Merged", tuple(bar.merged for bar in bars)))
    series = {name: list(map(str, values)) for name, values in counts} | {
        "First response": [_brief(bar.to_response) for bar in bars],
        "Time to merge": [_brief(bar.to_merge) for bar in bars],
    }
    labels = tuple(display.date(bar.period.start).removesuffix(f" {display.now.year}") for bar in bars)
    label = Label(f"Each {each} from {display.date(bars[0].period.start)}")
    return [
        *section(label, (line(f"{name}: {' → '.join(values)}") for name, values in series.items())),
        Chart(f"Pull requests each {each}", labels, counts),
    ]


def _coverage(report: Report, display: DisplayContext) -> Note:
    if report.held is None:
        return Note("Nothing dated has been seen.")
    before = (
        f"Before is {display.dates(*report.before.period)}."
        if report.before
        else "The period before is not all held."
    )
    return Note(
        f"Covers {display.dates(*report.figures.period)}. {before} "
        f"What is held runs from {display.date(report.held.start)} to {display.date(report.held.end)}. "
        "Only the PRs and reviews seen there count."
        + (" Of others' PRs, the figures have those that wait on the team now." if display.teams else "")
    )


def _median(time: timedelta | None, sample: int) -> str:
    return "none seen" if time is None else f"{duration(time)} over {counted(sample, 'PR')}"


def _brief(time: timedelta | None) -> str:
    """Abbreviate a duration. It rounds down as `duration` does, so that the trend agrees with the table."""
    if time is None:
        return "none"
    return f"{time.days}d" if time.days else f"{time.seconds // 3600}h" if time.seconds >= 3600 else "<1h"


def _wait(status: Status, display: DisplayContext) -> Line:
    by = status.author and f"by {status.author}"
    return dotted(display.item(status), by, verdicts.reason(status), display.age(status.waiting_since))
