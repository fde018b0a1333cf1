"""Words a review's open points, and builds the answer to `threads`."""

from itertools import groupby
from posixpath import basename

from bot.digest.cards import Card
from bot.model import Status, Turn
from bot.render.message import (
    Block,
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
    with_code,
)
from bot.render.phrases import DisplayContext, count_label, counted, names
from bot.review.asks import Response
from bot.review.points import Point, point_of
from bot.review.threads import Thread

_MAX_THREADS = 40
_RESPONSES = {
    Response.DONE: "says it is done",
    Response.WILL_DO: "will do",
    Response.AGREES: "agrees",
    Response.DISAGREES: "disagrees",
    Response.DEFERS: "leaves it for later",
    Response.ANSWERED: "answered",
}


def point_line(point: Point, status: Status, *, with_file: bool = True) -> Line:
    """Return the file, the writer, their words, a link, and how the author took it."""
    event = point.event
    file = f"{basename(event.path)} · " if event.path and with_file else ""
    words = with_code(f"{file}{event.actor or 'somebody'}: “{point.text}”")
    response = _RESPONSES.get(point.response)
    return dotted(
        line(words, " ", Span("↗", event.url)),
        response and f"{status.author or 'the author'} {response}",
    )


def thread_count(card: Card) -> str:
    still_open, total = len(card.summary.open_threads), len(card.summary.threads)
    if not still_open:
        return f"{counted(total, 'thread')}, none open" if total else ""
    return (
        f"{counted(total, 'thread')} open" if still_open == total else f"{still_open} of {total} threads open"
    )


def open_threads_message(card: Card, display: DisplayContext) -> Message:
    status, threads = card.status, sorted(card.summary.open_threads, key=lambda thread: thread.path or "")
    count = thread_count(card) or "no code comments seen"
    blocks: list[Block] = []
    for path, group in groupby(threads[:_MAX_THREADS], lambda thread: thread.path):
        blocks += section(Label(path or "File not seen"), (_thread_line(thread, card) for thread in group))
    return message(
        f"{display.number(status.ref)}: {count}",
        Text(dotted(display.item(status), count, status.state if status.ended else None)),
        *blocks,
        note(count_label(len(threads[_MAX_THREADS:]), "more are open; see them on GitHub")),
    )


def _thread_line(thread: Thread, card: Card) -> Line:
    status, first = card.status, thread.comments[0]
    ask = thread.standing
    if ask and (point := point_of(ask)):
        matter = point_line(point, status, with_file=False)
    else:
        what = "suggested a change" if first.suggests_code else "commented; the mail has no words of it"
        on = with_code(f" on `{first.event.code}`") if first.suggests_code and first.event.code else None
        matter = line(f"{first.event.actor or 'somebody'} {what}", on, " ", Span("↗", first.event.url))
    mover = (
        (status.author or "the author")
        if thread.turn is Turn.AUTHOR
        else names(ask.names if ask else ()) or "a reviewer"
    )
    return dotted(matter, None if status.ended else f"for {mover}")
