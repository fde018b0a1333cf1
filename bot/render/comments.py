"""Words what people said: the quotes on a card, and the review threads that `threads` lists."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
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
from bot.review.quotes import CardQuote, card_quote
from bot.review.threads import Thread
from bot.text import shortened

_SELF_CONTAINED_CHARS = 70
_CODE_CHARS = 60
_OLDER_BY = timedelta(days=3)  # than the latest quote, to need a date
_MAX_THREADS = 40


def quote_lines(quotes: Sequence[CardQuote], display: DisplayContext) -> Iterator[Line]:
    latest = max((quote.event.at for quote in quotes if quote.event.at), default=None)
    for quote in quotes:
        event = quote.event
        file = basename(event.path) if event.path else ""
        if quote.answers:
            by, words = quote.answers
            yield dotted(file, with_code(f"{by}: “{words}”" if by else f"Quoting “{words}”"))
        is_old = event.at and latest and latest - event.at > _OLDER_BY
        yield dotted(
            "" if quote.is_reply else file,
            line("↳ " if quote.is_reply else "", said(quote)),
            display.when(event.at) if event.at and (is_old or quote.is_approval) else "",
            "no reply" if quote.no_reply else "",
            quote.replied_by and f"{quote.replied_by} replied",
        )


def ai_topic(headline: str | None) -> str:
    """Return a language model's headline, marked as such; or "" if there is none."""
    return f"AI topic: {headline}" if headline else ""


def said(quote: CardQuote) -> Line:
    """Return the writer, their words and a link. A few words on code come with their line of it."""
    event, code = quote.event, shortened(quote.event.code.replace("`", "'").strip(), _CODE_CHARS)
    words = f"{event.actor or 'somebody'}: “{quote.text}{' …' * quote.is_cut}”"
    if "```suggestion" in event.text:
        words += " with a suggested edit"
    elif len(quote.text) < _SELF_CONTAINED_CHARS and not quote.is_reply and any(map(str.isalpha, code)):
        words += f" on `{code}`"
    return line(with_code(words), " ", Span("↗", event.url))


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
