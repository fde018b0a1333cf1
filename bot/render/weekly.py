"""Builds the weekly review. It uses no icons, since it is also pasted into mail and reports."""

from collections.abc import Sequence
from datetime import timedelta

from bot.digest.weekly import WeeklyReview
from bot.model import Status
from bot.render import verdicts
from bot.render.digest import title, warning_blocks
from bot.render.message import Heading, Label, Line, Message, Note, Text, dotted, line, message, section
from bot.render.phrases import DisplayContext, count_label, counted, duration

_ROWS = 10


def weekly_review_message(review: WeeklyReview, display: DisplayContext) -> Message:
    display = display.as_of(review.input.until).listing([*review.unanswered, *review.longest])
    week, weeks = review.weeks[-1], review.weeks
    heading = f"{title(review.input, display)} · the week to {display.date(review.input.until)}"
    flow = f"{week.opened} opened, {week.merged} merged, {week.closed} closed with no merge seen"
    trend = [
        _series("Opened", [str(w.opened) for w in weeks]),
        _series("Merged", [str(w.merged) for w in weeks]),
        _series("First response", [_brief(w.to_response) for w in weeks]),
        _series("Time to merge", [_brief(w.to_merge) for w in weeks]),
    ]
    reviewers = [f"{login} {count}" for login, count in review.reviewers[:_ROWS]]
    return message(
        f"{heading}: {flow}",
        Heading(heading),
        *warning_blocks(review.input.warnings),
        *section(
            Label("Pull requests"),
            [
                line(flow),
                _median("First response", week.to_response, week.responses),
                _median("Time to merge", week.to_merge, week.merges_timed),
            ],
        ),
        *section(Label(f"Last {len(weeks)} weeks, oldest first"), trend if len(weeks) > 1 else ()),
        *section(Label("First PR seen, no reply"), (_wait(s, display) for s in review.unanswered[:_ROWS])),
        *section(Label("Longest waits"), (_wait(status, display) for status in review.longest)),
        Label("Who reviewed, by number of PRs") if reviewers else None,
        Text(dotted(*reviewers, count_label(len(review.reviewers) - len(reviewers), "more"))),
        _coverage(review, display),
    )


def _coverage(review: WeeklyReview, display: DisplayContext) -> Note:
    if review.data is None:
        return Note("No dated mail has been seen.")
    first, last = review.data
    week = f"{display.date(review.weeks[-1].start)} to {display.date(review.input.until)}"
    if not review.input.mails and review.input.changes:  # It is all from GitHub's API.
        return Note(f"Covers {week}. What is held runs from {display.date(first)} to {display.date(last)}.")
    return Note(
        f"Covers {week}, from {counted(review.input.mails, 'mail')}. "
        f"The mail held runs from {display.date(first)} to {display.date(last)}. "
        "List mail does not show reviews that left no comment."
    )


def _median(name: str, time: timedelta | None, sample: int) -> Line:
    return line(
        f"{name}: "
        + ("none seen" if time is None else f"median {duration(time)}, over {counted(sample, 'PR')}")
    )


def _series(name: str, values: Sequence[str]) -> Line:
    return line(f"{name}: {' → '.join(values)}")


def _brief(time: timedelta | None) -> str:
    """Abbreviate a duration. It rounds down as `duration` does, so that the trend agrees with the week."""
    if time is None:
        return "none"
    return f"{time.days}d" if time.days else f"{time.seconds // 3600}h" if time.seconds >= 3600 else "<1h"


def _wait(status: Status, display: DisplayContext) -> Line:
    by = status.author and f"by {status.author}"
    return dotted(display.item(status), by, verdicts.reason(status), display.age(status.waiting_since))
