"""Words the quotes on a card: who said what and where, with what a reply answers."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from posixpath import basename

from bot.render.message import Line, Span, dotted, line, with_code
from bot.render.phrases import DisplayContext
from bot.review.quotes import CardQuote
from bot.text import shortened

_SELF_CONTAINED_CHARS = 70
_CODE_CHARS = 60
_OLDER_BY = timedelta(days=3)  # than the latest quote, to need a date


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
        )


def said(quote: CardQuote) -> Line:
    """Return the writer, their words and a link. A few words on code come with their line of it."""
    event, code = quote.event, shortened(quote.event.code.replace("`", "'").strip(), _CODE_CHARS)
    words = f"{event.actor or 'somebody'}: “{quote.text}{' …' * quote.is_cut}”"
    if "```suggestion" in event.text:
        words += " with a suggested edit"
    elif len(quote.text) < _SELF_CONTAINED_CHARS and not quote.is_reply and any(map(str.isalpha, code)):
        words += f" on `{code}`"
    return line(with_code(words), " ", Span("↗", event.url))
