"""Builds lists of items, a page at a time."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from bot.commands.qualifiers import split_qualifiers
from bot.digest.personal import DailyDm, PersonalQueue
from bot.model import Ref, State, Status, Turn
from bot.render import actions, verdicts
from bot.render.activity import activity
from bot.render.message import (
    Block,
    Bullets,
    Buttons,
    Label,
    Line,
    Message,
    Span,
    Text,
    dotted,
    line,
    message,
    note,
    section,
)
from bot.render.phrases import DisplayContext, count_label, counted, names
from bot.review.search_text import SearchExcerpt, matcher
from bot.review.search_words import typed_words
from bot.verbs import Verb

PAGE_ROWS = 15

_QUEUES = {
    Turn.REVIEWERS: Label("Needs a reviewer", "👀"),
    Turn.COMMITTER: Label("Needs a committer", "✅"),
    Turn.AUTHOR: Label("Needs its author", "✏️"),
    Turn.NOBODY: Label("Can be closed", "🧹"),
}


@dataclass(frozen=True, slots=True)
class ItemList:
    """Rows under labels, and the command that lists them."""

    command: str
    rows: Sequence[tuple[Label, Status]]
    describe: Callable[[Status, DisplayContext], Line]
    when_empty: str
    footnote: str = ""
    warnings: tuple[str, ...] = ()
    to_pick_up: Status | None = None  # ends the last page
    is_personal: bool = False  # It goes by the reader's own snoozes.

    @property
    def statuses(self) -> list[Status]:
        return [status for _, status in self.rows]

    def on_page(self, number: int, size: int) -> list[Status]:
        return self.statuses[(number - 1) * size : number * size]

    def page(
        self,
        number: int,
        display: DisplayContext,
        size: int = PAGE_ROWS,
        buttons: Mapping[Ref, Buttons] | None = None,
    ) -> Message:
        """Build one page. With `buttons`, each row has its own under it."""
        last = max(1, ceil(len(self.rows) / size))
        number = min(number, last)
        shown = self.rows[(number - 1) * size : number * size]
        display = display.listing(status for _, status in shown)
        blocks: list[Block] = [] if shown else [Text(line(self.when_empty))]
        for label, rows in groupby(shown, lambda row: row[0]):
            total = sum(other == label for other, _ in self.rows)
            blocks.append(Label(f"{label.text} ({total})", label.icon))
            lines = {status.ref: self.describe(display.with_you(status), display) for _, status in rows}
            if buttons:
                blocks += [block for ref, words in lines.items() for block in (Text(words), buttons[ref])]
            else:
                blocks.append(Bullets(tuple(lines.values())))
        next_page = [("Next page", f"{self.command} page {number + 1}")] if number < last else []
        in_menu = [] if buttons else [status for _, status in shown]
        where = f"Page {number} of {last}" if last > 1 else ""
        later = Counter(label for label, _ in self.rows[number * size :] if label != shown[-1][0])
        ahead = [f"Further on: {label.text.lower()} ({count})" for label, count in later.items()]
        return message(
            f"{self.command}: {counted(len(self.rows), 'item')}",
            *blocks,
            *(_pick_up(self.to_pick_up, display) if self.to_pick_up and number == last else ()),
            note(where, *ahead, self.footnote),
            actions.row_menu(in_menu, display, *next_page, is_personal=self.is_personal),
        )


def _pick_up(status: Status, display: DisplayContext) -> tuple[Block, ...]:
    row = dotted(
        display.item(status), status.author and f"by {status.author}", display.age(status.waiting_since)
    )
    return (
        *section(Label("Nobody has this one yet", "🙋"), [row]),
        Buttons(tuple(actions.claim(status, display))),
    )


def queue(command: str, statuses: Sequence[Status], footnote: str, narrowed_to: str = "") -> ItemList:
    def describe(status: Status, display: DisplayContext) -> Line:
        return dotted(
            display.item(status),
            verdicts.waited_on(status),
            verdicts.reason(status),
            display.age(status.waiting_since),
        )

    return ItemList(
        command,
        [(_QUEUES[s.turn], s) for s in statuses],
        describe,
        "Nothing like that is waiting." if narrowed_to else "Nothing is waiting.",
        note(narrowed_to and f"Only {narrowed_to}", footnote).text,
    )


def stale(command: str, statuses: Sequence[Status], period: str, footnote: str) -> ItemList:
    def describe(status: Status, display: DisplayContext) -> Line:
        silent = display.age(status.last_human_at or status.opened_at)
        doubt = "may have ended before the mail held" if status.state is State.UNKNOWN else ""
        return dotted(display.item(status), verdicts.turn_phrase(status), f"silent {silent}", doubt)

    label = Label(f"Untouched for {period}", "🕸️")
    return ItemList(
        command, [(label, s) for s in statuses], describe, f"Nothing has been silent for {period}.", footnote
    )


def found(
    command: str,
    statuses: Sequence[Status],
    wanted: str,
    footnote: str = "",
    excerpt_of: Callable[[Status], SearchExcerpt | None] = lambda _: None,
) -> ItemList:
    """List what a search found, with the matching words in bold, in the title or else in an excerpt."""
    pattern = matcher(typed_words(split_qualifiers(wanted)[0]))

    def describe(status: Status, display: DisplayContext) -> Line:
        number, *rest = with_standing(status, display)
        row = line(number, *(_in_bold(pattern.split(span.text)) if not span.code else span for span in rest))
        if excerpt := excerpt_of(status):
            where = "description" if excerpt.event.verb is Verb.OPENED else excerpt.event.actor or "somebody"
            return dotted(row, line(f"{where}: “", _in_bold(excerpt.pieces), "”"))
        return row

    label = Label(f"Matching “{wanted}”", "🔎")
    return ItemList(
        command, [(label, s) for s in statuses], describe, f"Nothing matches “{wanted}”.", footnote
    )


def _in_bold(pieces: Sequence[str]) -> Line:
    return line(*(Span(piece, bold=index % 2 == 1) for index, piece in enumerate(pieces)))


def mine(login: str, personal: PersonalQueue, *, is_reader: bool) -> ItemList:
    groups = (
        (
            Label("To review" if is_reader else f"For {login} to review", "👀"),
            _with_turn(personal, Turn.REVIEWERS),
        ),
        (
            Label("To merge" if is_reader else f"For {login} to merge", "✅"),
            _with_turn(personal, Turn.COMMITTER),
        ),
        (
            Label("Your PRs to fix" if is_reader else f"PRs for {login} to fix", "✏️"),
            _with_turn(personal, Turn.AUTHOR),
        ),
        (Label("You were called in" if is_reader else f"{login} was called in", "📣"), personal.called_in),
        (Label("Your other PRs" if is_reader else f"Other PRs by {login}", "📝"), personal.own),
    )

    waiting = {status.ref for status in personal.waiting}

    def describe(status: Status, display: DisplayContext) -> Line:
        return reminder(status, display) if status.ref in waiting else with_standing(status, display)

    rows = [(label, status) for label, statuses in groups for status in statuses]
    command = "mine" if is_reader else f"mine {login}"
    return ItemList(
        command,
        rows,
        describe,
        "Nothing waits on you, and you have no live PR."
        if is_reader
        else f"Nothing waits on {login}, who has no live PR.",
        is_personal=is_reader,
    )


def _with_turn(personal: PersonalQueue, turn: Turn) -> list[Status]:
    return [status for status in personal.waiting if status.turn is turn]


def daily_dm(dm: DailyDm, display: DisplayContext) -> Message:
    display = display.listing([*(change.after for change in dm.news), *dm.reminders])
    news = [
        dotted(
            display.item(c.after),
            "" if c.after.ended else activity(c.events),
            verdicts.turn_phrase(display.with_you(c.after)),
        )
        for c in dm.news[:PAGE_ROWS]
    ]
    shown = [*(change.after for change in dm.news[:PAGE_ROWS]), *dm.reminders[:PAGE_ROWS]]
    return message(
        f"{counted(len(dm), 'PR')} for you to look at",
        *section(Label("New for you", "📬"), news),
        *section(Label("Waiting on you", "👉"), (reminder(s, display) for s in dm.reminders[:PAGE_ROWS])),
        note(
            count_label(len(dm.news[PAGE_ROWS:]) + len(dm.reminders[PAGE_ROWS:]), "more"),
            f"{display.command} mine lists everything",
            f"{display.command} daily off stops these",
        ),
        actions.row_menu(shown, display),
    )


def elsewhere(statuses: Sequence[Status], display: DisplayContext) -> tuple[Block, ...]:
    rows = tuple(with_standing(status, display) for status in statuses[:5])
    return (Label("Same number elsewhere"), Bullets(rows)) if rows else ()


def reminder(status: Status, display: DisplayContext) -> Line:
    """Return a row of what waits on one person."""
    why = f"probably: {verdicts.reason(status)}" if status.turn_is_a_guess else verdicts.reason(status)
    teams = names([name for name in status.waiting_on if "/" in name])
    return dotted(display.item(status), teams and f"for {teams}", why, display.age(status.waiting_since))


def with_standing(status: Status, display: DisplayContext) -> Line:
    ended = status.ending.at if status.ending else None
    when = display.when(ended) if ended else display.age(status.waiting_since)
    return dotted(
        display.item(status), status.author and f"by {status.author}", verdicts.turn_phrase(status), when
    )
