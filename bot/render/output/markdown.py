"""Messages as Markdown."""

import re
from collections.abc import Iterable, Sequence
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
    together,
)
from bot.text import sanitize

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|:(?=//)|(?<=www)\.|^[#+=-]|(?<=^[0-9])[.)]|!$")


def to_markdown(messages: Sequence[Message]) -> str:
    return "\n\n".join(filter(None, map(_block, together(messages).blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"# {_escaped(text)}"
        case Label(text):
            return f"## {_escaped(text)}"
        case Text(line):
            return _line(line)
        case Bullets(lines):
            return "\n".join(f"- {_line(line)}" for line in lines)
        case Quotation(line):
            return f"> {_line(line)}"
        case Note(text):
            return f"*{_escaped(text).strip()}*"
        case Divider():
            return "---"
        case Links():
            return _line(as_line(block))
        case Table(header, rows):
            cells = [
                map(_escaped, header),
                ["---", *["---:"] * len(header[1:])],
                *(map(_escaped, row) for row in rows),
            ]
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Buttons() | Chart():
            return ""


def _line(line: Line) -> str:
    runs = ((bold, _linked(spans)) for bold, spans in groupby(line, lambda span: span.bold))
    return "".join(f"**{text}**" if bold else text for bold, text in runs).strip()


def _linked(spans: Iterable[Span]) -> str:
    runs = ((url, "".join(map(_span, run))) for url, run in groupby(spans, lambda span: span.url))
    return "".join(f"[{text}]({url})" if url else text for url, text in runs)


def _span(span: Span) -> str:
    code = sanitize(span.text).strip()
    return f"`{code}`" if span.code and code else _escaped(span.text)


def _escaped(text: str) -> str:
    # No escape stops GitHub from notifying an @name; an invisible joiner does.
    return _MARKUP.sub(r"\\\g<0>", sanitize(text)).replace("@", "@\u2060")
