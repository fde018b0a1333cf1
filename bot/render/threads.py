"""Builds the answer to `threads`. Only GitHub's marks say that a thread is open; from words it is a guess."""

from collections.abc import Sequence
from itertools import groupby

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
from bot.render.quotes import said
from bot.review.asks import Response
from bot.review.quotes import card_quote
from bot.review.threads import Thread

_MAX_THREADS = 40


def listed_threads(threads: Sequence[Thread]) -> list[Thread]:
    """Return those that GitHub shows as unresolved, and those with no mark in which an ask stands."""
    return [
        thread
        for thread in threads
        if (thread.is_open if thread.is_resolved is None else not thread.is_resolved)
    ]


def open_threads_message(card: Card, display: DisplayContext) -> Message:
    status, everything = card.status, card.summary.threads
    threads = sorted(listed_threads(everything), key=lambda thread: thread.path or "")
    state = "probably open" if any(thread.is_resolved is None for thread in everything) else "unresolved"
    count = (
        f"{len(threads)} of {counted(len(everything), 'thread')} {state}"
        if everything
        else "no code comments seen"
    )
    blocks: list[Block] = []
    for path, group in groupby(threads[:_MAX_THREADS], lambda thread: thread.path):
        blocks += section(Label(path or "File not seen"), (_thread_line(thread, status) for thread in group))
    return message(
        f"{display.number(status.ref)}: {count}",
        Text(dotted(display.item(status), count, status.state if status.ended else None)),
        *blocks,
        note(count_label(len(threads[_MAX_THREADS:]), "more; see them on GitHub")),
    )


def _thread_line(thread: Thread, status: Status) -> Line:
    ask, author = thread.standing, status.author or "the author"
    comment = ask.comment if ask else thread.comments[-1]
    event, quote = comment.event, card_quote(comment)
    if quote.text:
        matter = said(quote)
    else:
        what = "suggested a change" if comment.suggests_code else "commented"
        on = with_code(f" on `{event.code}`") if comment.suggests_code and event.code else None
        matter = line(f"{event.actor or 'somebody'} {what}", on, " ", Span("↗", event.url))
    if ask is None or status.ended:
        return matter
    if ask.response is Response.WILL_DO:
        return dotted(matter, f"{author} will do")
    if ask.is_passed:
        return dotted(matter, f"no reply here, but {author} has acted since")
    return dotted(matter, f"for {author if ask.of is Turn.AUTHOR else names(ask.names) or 'a reviewer'}")
