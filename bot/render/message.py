"""The `Message` type, which keeps styles apart from words so that no words can become markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    url: str | None = None  # always built by us, never taken from a mail
    bold: bool = False
    code: bool = False
    mention: str | None = None  # a member's or a user group's id, never taken from a mail


Line = tuple[Span, ...]
Piece = str | Span | Line | None


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Label:
    """The heading of a section."""

    text: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    line: Line


@dataclass(frozen=True, slots=True)
class Bullets:
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Quotation:
    line: Line


@dataclass(frozen=True, slots=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True, slots=True)
class Buttons:
    commands: tuple[tuple[str, str], ...]  # a label, and what pressing it types
    menu: tuple[tuple[str, str], ...] = ()  # likewise
    menu_label: str = ""  # makes the menu a drop-down list, ahead of the buttons


@dataclass(frozen=True, slots=True)
class Divider:
    pass


@dataclass(frozen=True, slots=True)
class Links:
    """Many short links in little room."""

    label: str
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """A bar chart. Only Slack shows it, so its figures must be in the text too."""

    title: str
    labels: tuple[str, ...]
    series: tuple[tuple[str, tuple[int, ...]], ...]


Block = Heading | Label | Text | Bullets | Quotation | Note | Buttons | Divider | Links | Table | Chart


@dataclass(frozen=True, slots=True)
class Message:
    summary: str  # for notifications and screen readers
    blocks: tuple[Block, ...]

    def plus(self, *blocks: Block | None) -> "Message":
        return message(self.summary, *self.blocks, *blocks)


def message(summary: str, *blocks: Block | None) -> Message:
    """Build a message without the empty blocks, so that callers need no conditions."""
    return Message(summary, tuple(block for block in blocks if block and not _is_empty(block)))


def plain(text: str) -> Message:
    return message(text, Text(line(text)))


def reply(*pieces: str | Line) -> Message:
    """Build a message of one line."""
    words = line(*pieces)
    return message("".join(span.text for span in words), Text(words))


def together(messages: Sequence[Message]) -> Message:
    blocks = [block for part in messages for block in (Divider(), *part.blocks)]
    return Message(messages[0].summary, tuple(blocks[1:]))


def section(label: Label, lines: Iterable[Line]) -> tuple[Block, ...]:
    bullets = Bullets(tuple(lines))
    return (label, bullets) if bullets.lines else ()


def line(*pieces: Piece) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, Span):
            spans.append(piece)
        elif isinstance(piece, str):
            spans.append(Span(piece))
        elif piece:
            spans += piece
    return tuple(span for span in spans if span.text)


def dotted(*pieces: Piece) -> Line:
    """Join the pieces that are not empty with " · "."""
    parts = [part for piece in pieces if (part := line(piece))]
    return line(*(piece for part in parts for piece in (" · ", part)))[1:]


def note(*texts: str | None) -> Note:
    return Note(" · ".join(filter(None, texts)))


def _is_empty(block: Block) -> bool:
    match block:
        case (
            Text(line=())
            | Quotation(line=())
            | Bullets(lines=())
            | Note(text="")
            | Buttons(commands=(), menu=())
        ):
            return True
    return False


def with_code(text: str, *, url: str | None = None, bold: bool = False) -> Line:
    """Turn `inline code` into code spans. A backtick with no partner stays as it is."""
    pieces = re.split(r"(?<!`)`([^`\s][^`]*)`(?!`)", text)
    return line(*(Span(piece, url, bold, code=index % 2 == 1) for index, piece in enumerate(pieces)))


def as_line(links: Links) -> Line:
    return line(f"{links.label}:", *(piece for span in links.spans for piece in (" ", span)))
