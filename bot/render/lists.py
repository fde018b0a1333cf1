"""Lists of items, a page at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.digest.personal import Briefing, Desk
from bot.model import Status, Turn
from bot.render import cards
from bot.render.message import (
    Block,
    Bullets,
    Buttons,
    Label,
    Line,
    Message,
    Note,
    Text,
    dotted,
    line,
    message,
    note,
    section,
)
from bot.render.phrases import Viewpoint, counted, names

PAGE_ROWS = 15

_QUEUES = {
    Turn.REVIEWERS: Label("Needs a reviewer", "👀"),
    Turn.COMMITTER: Label("Needs a committer", "✅"),
    Turn.AUTHOR: Label("Needs its author", "✏️"),
}


@dataclass(frozen=True, slots=True)
class Listing:
    """Rows under labels, and the command that lists them."""

    command: str
    rows: Sequence[tuple[Label, Status]]
    describe: Callable[[Status, Viewpoint], Line]
    when_empty: str
    remark: str = ""

    @property
    def statuses(self) -> list[Status]:
        return [status for _, status in self.rows]

    def on_page(self, number: int, size: int) -> list[Status]:
        return self.statuses[(number - 1) * size : number * size]

    def page(self, number: int, view: Viewpoint, size: int = PAGE_ROWS) -> Message:
        last = max(1, -(-len(self.rows) // size))
        number = min(number, last)
        shown = self.rows[(number - 1) * size : number * size]
        blocks: list[Block] = [] if shown else [Text(line(self.when_empty))]
        for label, rows in groupby(shown, lambda row: row[0]):
            total = sum(other == label for other, _ in self.rows)
            blocks += section(
                Label(f"{label.text} ({total})", label.icon), (self.describe(s, view) for _, s in rows)
            )
        more = f"{self.command} page {number + 1}"
        where = f"Page {number} of {last}" if last > 1 else ""
        later = Counter(label for label, _ in self.rows[number * size :] if label != shown[-1][0])
        ahead = [f"Further on: {label.text.lower()} ({count})" for label, count in later.items()]
        return message(
            f"{self.command}: {counted(len(self.rows), 'item')}",
            *blocks,
            note(where, *ahead, self.remark),
            Buttons((("Next page", more),) if number < last else ()),
        )


def queue(command: str, statuses: Sequence[Status], remark: str) -> Listing:
    def describe(status: Status, view: Viewpoint) -> Line:
        who = names(status.waiting_on, most=2)
        return dotted(
            view.item(status), who and f"for {who}", cards.reason(status), view.age(status.waiting_since)
        )

    return Listing(command, [(_QUEUES[s.turn], s) for s in statuses], describe, "Nothing is waiting.", remark)


def stale(command: str, statuses: Sequence[Status], period: str, remark: str) -> Listing:
    def describe(status: Status, view: Viewpoint) -> Line:
        silent = view.age(status.last_human_at or status.opened_at)
        return dotted(view.item(status), cards.standing(status), f"silent {silent}")

    label = Label(f"Untouched for {period}", "🕸️")
    return Listing(
        command, [(label, s) for s in statuses], describe, f"Nothing has been silent for {period}.", remark
    )


def found(command: str, statuses: Sequence[Status], wanted: str, remark: str = "") -> Listing:
    label = Label(f"Matching “{wanted}”", "🔎")
    return Listing(
        command, [(label, s) for s in statuses], _with_standing, f"Nothing matches “{wanted}”.", remark
    )


def mine(login: str, desk: Desk) -> Listing:
    groups = (
        (Label("Waiting on you", "👉"), desk.waiting),
        (Label("You were called in", "📣"), desk.called_in),
        (Label("Your other PRs", "📝"), desk.own),
    )

    def describe(status: Status, view: Viewpoint) -> Line:
        return _reminder(status, view) if status in desk.waiting else _with_standing(status, view)

    rows = [(label, status) for label, statuses in groups for status in statuses]
    return Listing("mine", rows, describe, f"Nothing waits on {login}, who has no live PR.")


def briefing(it: Briefing, view: Viewpoint) -> Message:
    news = [
        dotted(view.item(c.after), "" if c.after.ended else cards.activity(c.acts), cards.standing(c.after))
        for c in it.news[:PAGE_ROWS]
    ]
    return message(
        f"{counted(len(it), 'PR')} for you to look at",
        *section(Label("New for you", "📬"), news),
        *section(Label("Waiting on you", "👉"), (_reminder(s, view) for s in it.reminders[:PAGE_ROWS])),
        Note(f"{view.command} mine lists everything · {view.command} daily off stops these"),
    )


def elsewhere(statuses: Sequence[Status], view: Viewpoint) -> tuple[Block, ...]:
    rows = tuple(_with_standing(status, view) for status in statuses[:5])
    return (Label("Same number elsewhere"), Bullets(rows)) if rows else ()


def _reminder(status: Status, view: Viewpoint) -> Line:
    return dotted(view.item(status), cards.reason(status), view.age(status.waiting_since))


def _with_standing(status: Status, view: Viewpoint) -> Line:
    ended = status.ending.at if status.ending else None
    when = view.when(ended) if ended else view.age(status.waiting_since)
    return dotted(view.item(status), status.author and f"by {status.author}", cards.standing(status), when)
