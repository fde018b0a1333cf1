"""Parses a review as GitHub mails it: a summary, then each code comment under its hunk."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.model import Event
from bot.names import COMMENT_ID, Link
from bot.parse.decoding import parse_html
from bot.parse.text import MAX_EVENTS, capped, read_hunk
from bot.verbs import Verb

# Only a hunk's first line has the ">", which tells it from a quotation of several lines.
_HUNK = re.compile(r"\n\n(?:In [^\n]{1,1000}:\n++)?(>(?: [ +@-][^\n]*+| ?(?=\n)))((?:\n[ +@\\-][^\n]*+)*+)")


_COMMENT_LINK = re.compile(rf"#discussion_r({COMMENT_ID})$")


class _FileHeading(NamedTuple):
    comment_id: int | None
    path: str | None
    first_line: str = ""


def review_events(review: Event, link: Link, content: str, markup: str) -> tuple[Event, ...]:
    content = "\n\n" + content
    hunks = _hunks(content, markup)
    edges = [hunk.start() for hunk, _ in hunks] + [len(content)]
    summary, truncated = capped(content[: edges[0]].strip())
    own_id = link.comment_id if link.anchor == "discussion_r" else None
    if own_id and not hunks:
        return (
            review._replace(verb=Verb.CODE_COMMENTED, text=summary, truncated=truncated, comment_id=own_id),
        )

    events = []
    if summary or not hunks or review.verb is not Verb.REVIEWED:
        events.append(
            review._replace(text=summary, truncated=truncated, comment_id=None if own_id else link.comment_id)
        )
    for position, ((hunk, heading), end) in enumerate(zip(hunks, edges[1:], strict=True)):
        text, truncated = capped(content[hunk.end() : end].strip())
        thread, code = read_hunk(hunk[1].removeprefix(">").removeprefix(" ") + hunk[2])
        events.append(
            review._replace(
                verb=Verb.CODE_COMMENTED,
                thread=thread,
                code=code,
                text=text,
                truncated=truncated,
                path=heading.path,
                comment_id=heading.comment_id or own_id,
                position=0 if heading.comment_id else position,
            )
        )
    return tuple(events)


def _hunks(content: str, markup: str) -> list[tuple[re.Match[str], _FileHeading]]:
    candidates = list(islice(_HUNK.finditer(content), MAX_EVENTS))
    headings = list(islice(_file_headings(markup), MAX_EVENTS)) if candidates else []
    paired: list[tuple[re.Match[str], _FileHeading]] = []
    for hunk in candidates:
        if len(paired) < len(headings) and hunk[1].strip() == headings[len(paired)].first_line:
            paired.append((hunk, headings[len(paired)]))
    if headings and len(paired) == len(headings):
        return paired
    return [(hunk, _FileHeading(None, None)) for hunk in candidates if hunk[2] or hunk[1].startswith("> @@")]


def _file_headings(markup: str) -> Iterator[_FileHeading]:
    """Yield each "In path:" heading of the HTML part. The text part has neither paths nor comment ids."""
    for link in parse_html(markup).select("p:has(+ pre) > a[href]"):
        found, hunk = _COMMENT_LINK.search(str(link["href"])), link.find_next("pre")
        if found and hunk:
            yield _FileHeading(int(found[1]), link.text or None, hunk.text.partition("\n")[0].strip())
