"""Reads a comment's Markdown as blocks of plain text, without quotations, tables, code blocks or images."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyromark import Markdown, Options

from bot.parse.decoding import parse_html, text_of

_PARSER = Markdown(options=Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH)
_HIDDEN = frozenset({"BlockQuote", "Table", "CodeBlock", "Strikethrough", "Image"})
_BLOCKS = frozenset({"Paragraph", "Heading", "Item", "List", "HtmlBlock"})
_HIDDEN_TAGS = ("details", "pre", "table")
_HIDDEN_TAG = re.compile(rf"<(/?)(?:{'|'.join(_HIDDEN_TAGS)})\b")
_FORMATTING_TAG = re.compile(  # in lower case only, so that List<U> stays
    r"<!--|</?(?:a|b|i|p|u|br|hr|em|ul|ol|li|h[1-6]|img|div|sub|sup|kbd|del|code|span|samp|strong|summary"
    r"|blockquote|picture|source|video|t[rdh]|tt|details|pre|table)[\s/>]"
)
# GitHub shows this form of quotation as its writer's own warning or note.
_ALERT = re.compile(
    r"^ {0,3}> ?\[!(?i:note|tip|important|warning|caution)\].*+((?:\n {0,3}>.*+)*+)", re.MULTILINE
)
# Markdown counts a reply typed right under a quotation as part of it. It is, if a long line was wrapped.
_LAST_QUOTED_LINE = re.compile(r"^(?!>.{70,200}[\w,] ?\n[a-z]) {0,3}>.*+\n(?= {0,3}[^>\s])", re.MULTILINE)


class Block(NamedTuple):
    """A paragraph, heading or list item. Inline code keeps its backticks."""

    text: str
    source: str  # its first line, as typed
    after_gap: bool  # something was left out before it
    after_quotation: str  # the words of that, if it was a quotation


def blocks(markdown: str) -> Iterator[Block]:
    markdown = _ALERT.sub(lambda alert: re.sub(r"(?m)^ {0,3}> ?", "", alert[1]), markdown)
    source = _LAST_QUOTED_LINE.sub(r"\g<0>\n", markdown).encode(errors="replace")
    pieces: list[str] = []
    start, hidden, in_html = 0, 0, 0  # where the block began; the depths of what is left out
    gap, left_out = False, ""  # `left_out` is the tag of the last thing that was
    quoted: list[str] = []
    for event, span in _PARSER.events_with_range(source.decode()):
        kind, value = _unpacked(event)
        tag = _unpacked(value)[0] if kind in ("Start", "End") else ""
        if tag in _HIDDEN:
            left_out = left_out if hidden else tag
            hidden += 1 if kind == "Start" else -1
            gap = gap or not pieces
        elif hidden:
            if left_out == "BlockQuote":
                quoted.append(value if kind in ("Text", "Code") else " ")
        elif tag in _BLOCKS:
            text = "".join(pieces)
            if tag == "HtmlBlock" and kind == "End":
                text, in_html = "" if in_html else _html_text(text), _depth_after(text, in_html)
            if text:
                first_line = source[start : start + 200].decode(errors="ignore").partition("\n")[0]
                yield Block(text, first_line, gap, " ".join("".join(quoted).split()))
                quoted = []
            pieces, start, gap = [], span["start"], bool(in_html) or (gap and not text)
        elif kind == "InlineHtml" and _FORMATTING_TAG.match(value):
            in_html = _depth_after(value, in_html)
            pieces.append(" ")
        elif kind == "Html" or not in_html:
            pieces.append(_as_text(kind, value, tag, source[span["start"] : span["start"] + 2]))


def _unpacked(event: Any) -> tuple[str, Any]:
    """Return the name and the content of an event or a tag, which is a string or a dict of one key."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _as_text(kind: str, value: Any, tag: str, marker: bytes) -> str:
    if kind in ("Text", "Html", "InlineHtml"):
        return str(value)
    if kind == "Code":
        return f"`{value}`"
    if kind.endswith("Break"):
        return "\n"
    return "__" if tag == "Strong" and marker == b"__" else ""  # as in __init__.py


def _depth_after(markup: str, depth: int) -> int:
    """Return how many tags such as <details> are open after some HTML."""
    return max(0, depth + sum(-1 if closing else 1 for closing in _HIDDEN_TAG.findall(markup)))


def _html_text(markup: str) -> str:
    soup = parse_html(markup)
    for tag in soup(_HIDDEN_TAGS):
        tag.extract()
    return text_of(soup)
