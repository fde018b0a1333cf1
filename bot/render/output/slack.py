"""Converts messages to Slack blocks.

Words go only into rich_text and plain_text, where Slack parses nothing. mrkdwn has no escape for asterisks
or backticks, and would turn "@here" in a title into a ping.
"""

import json
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from bot.names import is_user_id
from bot.render.message import (
    Block,
    Bullets,
    Buttons,
    Chart,
    Heading,
    Label,
    Line,
    Links,
    Message,
    Note,
    Quotation,
    Table,
    Text,
    as_line,
    line,
)
from bot.render.output.text import to_text
from bot.text import sanitize, shortened

Json = dict[str, Any]

ACTION_PREFIX = "command-"
CHART = "data_visualization"

# Slack allows 50 blocks. It publishes no limit on their total size, but has refused about 11,000 characters.
_MAX_BLOCKS = 45
_MAX_BYTES = 10_000
_MAX_TEXT = 3900
_MAX_OPTION_VALUE = 75
_MAX_OVERFLOW_OPTIONS = 5


def to_slack(messages: Sequence[Message]) -> list[Json]:
    """Return the content of each post. A message too large for one post becomes several."""
    return [
        {
            "text": _escaped(shortened(sanitize(part.summary), 300)),
            "blocks": to_blocks(part),
            "plain": _escaped(to_text([part]))[:_MAX_TEXT],  # posted instead if Slack refuses the blocks
        }
        for message in messages
        for part in _split_to_fit(message)
    ]


def to_blocks(message: Message) -> list[Json]:
    blocks: list[Json] = []
    for is_rich, run in groupby(
        map(_as_rich_text, message.blocks),
        lambda block: isinstance(block, Label | Text | Bullets | Quotation),
    ):
        alike = list(run)
        blocks += _rich_text(alike) if is_rich else map(_simple, alike)
    # An action's id must be unique in its message.
    for number, button in enumerate(
        e for block in blocks if block["type"] == "actions" for e in block["elements"]
    ):
        button["action_id"] = f"{ACTION_PREFIX}{number}"
    return blocks


def _as_rich_text(block: Block) -> Block:
    """Write out a table as a list, which every client shows and a phone does not cut off."""
    if isinstance(block, Table):
        return Bullets(
            tuple(
                line(f"{name}: {value}", *(f" ({block.header[2].lower()}: {other})" for other in more))
                for name, value, *more in block.rows
            )
        )
    return Text(as_line(block)) if isinstance(block, Links) else block


def _chart(chart: Chart) -> Json:
    series = [
        {
            "name": name,
            "data": [{"label": label, "value": n} for label, n in zip(chart.labels, values, strict=True)],
        }
        for name, values in chart.series
    ]
    drawn = {"type": "bar", "series": series, "axis_config": {"categories": list(chart.labels)}}
    return {"type": CHART, "title": chart.title, "chart": drawn}


def _split_to_fit(message: Message) -> Iterator[Message]:
    """Split a message between rows, into as few parts as Slack's limits allow."""
    if not _is_too_large(list(message.blocks)):
        yield message
        return
    rows = [row for block in message.blocks for row in _rows(block)]
    while rows:
        fitting = bisect(range(1, len(rows) + 1), False, key=lambda count: _is_too_large(rows[:count]))
        ends_on_label = 1 < fitting < len(rows) and isinstance(rows[fitting - 1], Label)
        if ends_on_label:  # Keep a section's label in the same message as its first row.
            fitting -= 1
        yield Message(message.summary, _rejoined(rows[: fitting or 1]))
        del rows[: fitting or 1]


def _is_too_large(rows: list[Block]) -> bool:
    blocks = to_blocks(Message("", _rejoined(rows)))
    return len(blocks) > _MAX_BLOCKS or len(json.dumps(blocks)) > _MAX_BYTES


def _rows(block: Block) -> list[Block]:
    return [Bullets((row,)) for row in block.lines] if isinstance(block, Bullets) else [block]


def _rejoined(rows: list[Block]) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for row in rows:
        if blocks and isinstance(row, Bullets) and isinstance(last := blocks[-1], Bullets):
            blocks[-1] = Bullets(last.lines + row.lines)
        else:
            blocks.append(row)
    return tuple(blocks)


def _simple(block: Block) -> Json:
    if isinstance(block, Heading):
        return {"type": "header", "text": plain_text(block.text, 150)}
    if isinstance(block, Note):
        return {"type": "context", "elements": [plain_text(block.text, 2000)]}
    if isinstance(block, Chart):
        return _chart(block)
    if not isinstance(block, Buttons):
        return {"type": "divider"}
    buttons = [
        {"type": "button", "text": plain_text(label, 75), "value": typed} for label, typed in block.commands
    ]
    fitting = [(label, typed) for label, typed in block.menu if len(typed) <= _MAX_OPTION_VALUE]
    options = [{"text": plain_text(label, 75), "value": typed} for label, typed in fitting]
    menu: Json = {"type": "overflow", "options": options}
    if block.menu_label or len(options) > _MAX_OVERFLOW_OPTIONS:
        menu |= {"type": "static_select", "placeholder": plain_text(block.menu_label or "More…", 150)}
    menus = [menu] if options else []
    elements = [*menus, *buttons] if block.menu_label else [*buttons, *menus]
    return {"type": "actions", "elements": elements} if elements else {"type": "divider"}


def _rich_text(run: list[Block]) -> list[Json]:
    """Group blocks into rich_text. A label starts a new one, which puts a little space above it."""
    groups: list[list[Json]] = [[]]
    for block in run:
        match block:
            case Label(text, icon):
                bold = {"type": "text", "text": sanitize(f"{icon} {text}".strip()), "style": {"bold": True}}
                groups.append([{"type": "rich_text_section", "elements": [bold]}])
            case Text(words):
                groups[-1].append(_section(words))
            case Quotation(words):
                groups[-1].append(_section(words) | {"type": "rich_text_quote"})
            case Bullets(lines):
                groups[-1].append(
                    {"type": "rich_text_list", "style": "bullet", "elements": list(map(_section, lines))}
                )
    return [{"type": "rich_text", "elements": group} for group in groups if group]


def _section(words: Line) -> Json:
    elements: list[Json] = []
    for (url, bold, code, mention), spans in groupby(words, lambda span: span[1:]):
        if mention:
            kind = "user" if is_user_id(mention) else "usergroup"
            elements.append({"type": kind, f"{kind}_id": mention})
            continue
        element: Json = {"type": "link", "url": url} if url else {"type": "text"}
        element["text"] = "".join(sanitize(span.text) for span in spans) or " "
        if bold or code:
            element["style"] = {name: True for name, on in (("bold", bold), ("code", code)) if on}
        elements.append(element)
    return {"type": "rich_text_section", "elements": elements}


def plain_text(text: str, limit: int = 2000) -> Json:
    return {"type": "plain_text", "text": shortened(sanitize(text), limit) or " ", "emoji": False}


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def to_unfurl(message: Message) -> Json:
    """Return a message as a link's preview. Slack refuses rich_text there, so it has no links or styles."""
    blocks: list[Json] = []
    for block in message.blocks:
        if isinstance(block, Text | Quotation):
            words = "".join(span.text for span in block.line if span.text != "↗")
            blocks.append({"type": "section", "text": plain_text(words, 3000)})
        elif isinstance(block, Note):
            blocks.append(_simple(block))
    return {"blocks": blocks}
