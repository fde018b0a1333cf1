"""Messages as plain text, for a terminal or a mail."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from bot.render.message import (
    Block,
    Bullets,
    Buttons,
    Chart,
    Divider,
    Heading,
    Label,
    Line,
    Links,
    Message,
    Note,
    Quotation,
    Span,
    Table,
    Text,
    as_line,
)
from bot.text import sanitize


def to_text(messages: Sequence[Message], *, styled: bool = False, thread: bool = False) -> str:
    """Print messages. With `styled`, use terminal codes. With `thread`, indent later ones as replies."""
    texts = [_message(message, styled) for message in messages]
    if thread:
        texts[1:] = [
            textwrap.indent(text, "  | ", lambda _: True).replace("| \n", "|\n") for text in texts[1:]
        ]
    return "\n\n".join(texts)


def _message(message: Message, styled: bool) -> str:
    return "\n".join(text for block in message.blocks for text in _block(block, styled)).strip("\n")


def _block(block: Block, styled: bool) -> list[str]:
    match block:
        case Heading(text):
            return [_line((Span(text, bold=True),), styled)]
        case Label(text):
            return ["", _line((Span(text, bold=True),), styled)]
        case Text(line):
            return [_line(line, styled)]
        case Bullets(lines):
            return [f"  - {_line(line, styled)}" for line in lines]
        case Quotation(line):
            return [f"  > {_line(line, styled)}"]
        case Note(text):
            return [f"\x1b[2m{sanitize(text)}\x1b[0m" if styled else sanitize(text)]
        case Divider():
            return [""]
        case Links(label, spans):
            return [
                _line(as_line(block), styled)
                if styled
                else f"{sanitize(label)}: {' '.join(s.url or sanitize(s.text) for s in spans)}"
            ]
        case Table(header, rows):
            return _table([header, *rows])
        case Buttons() | Chart():
            return []


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "   ".join(map(str.ljust, map(sanitize, row), widths)).rstrip() for row in rows]


def _line(line: Line, styled: bool) -> str:
    if styled:
        runs = groupby(line, lambda span: (span.url, span.bold))
        return "".join(_styled("".join(map(_plain, spans)), *style) for style, spans in runs)
    urls = {span.url for span in line if span.url}
    if len(urls) == 1:
        return f"{''.join(map(_plain, line))}  {urls.pop()}"
    return "".join(span.url if span.url and span.text == "↗" else _plain(span) for span in line)


def _plain(span: Span) -> str:
    return f"`{sanitize(span.text)}`" if span.code else sanitize(span.text)


def _styled(text: str, url: str | None, bold: bool) -> str:
    if url:
        text = f"\x1b]8;;{url}\x1b\\\x1b[36m{text}\x1b[0m\x1b]8;;\x1b\\"
    return f"\x1b[1m{text}\x1b[0m" if bold else text
