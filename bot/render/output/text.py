"""Messages as plain text, for a terminal or a mail."""

import textwrap
from collections.abc import Sequence

from bot.render.message import (
    Block,
    Bullets,
    Buttons,
    Divider,
    Heading,
    Label,
    Line,
    Message,
    Note,
    Quotation,
    Span,
    Text,
)
from bot.render.sanitize import sanitize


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
        case Buttons():
            return []


def _line(line: Line, styled: bool) -> str:
    if styled:
        return "".join(map(_styled, line))
    urls = [span.url for span in line if span.url]
    return "".join(sanitize(span.text) for span in line) + (f"  {urls[0]}" if len(urls) == 1 else "")


def _styled(span: Span) -> str:
    text = sanitize(span.text)
    if span.url:
        text = f"\x1b]8;;{span.url}\x1b\\\x1b[36m{text}\x1b[0m\x1b]8;;\x1b\\"
    return f"\x1b[1m{text}\x1b[0m" if span.bold else text
