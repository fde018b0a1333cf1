"""Splits an archive's listing, saved as text, into mails. They have no headers, dates or separators."""

import re
from collections.abc import Iterator
from hashlib import sha256

from bot.model import PagePosition, Record, RecordFormat
from bot.parse.forms import jira
from bot.parse.forms.registry import FORMS

_START = re.compile(rf"^([ \t]*+)(?:{'|'.join(form.start for form in FORMS if form.start)})", re.MULTILINE)
_RELAY = re.compile(jira.START)
_SUBJECT = re.compile(
    r"^[ \t]*+(?:Re: )?(?:\[(?:GitHub|PR|I|GH|D|jira)\]\s"
    r"|[\[(][\w.-]{1,100}[\])] (?:branch |tag |annotated tag |\d+/\d+: )|(?:\[\d+/\d+\] )?\S+ git commit: )",
    re.MULTILINE,
)
_SUBJECT_SPAN = 600
# mail-archive.com puts the day and the sender under each subject.
_BYLINE = re.compile(r"\n[ \t]*+\d{4}-\d\d-\d\d\s++Thread\b.*")
_PAGE_FOOT = re.compile(r"\n[ \t]*+(?:\d+ - \d+ of \d+ matches|\d+ matches *+$|Mail list logo)", re.MULTILINE)
_COMMENT_ID = re.compile(r"#(issuecomment-|discussion_r)([0-9]{1,18})")


def page_name(text: str) -> str:
    """Return a hash of a page that ignores how its lines were wrapped."""
    return sha256("".join(text.split()).encode()).hexdigest()[:12]


def records_of(text: str, *, repo: str | None = None) -> list[Record]:
    """Return one excerpt for each mail that a generator wrote, in the page's order."""
    entries = list(_entries("\n".join(map(str.rstrip, text.split("\n")))))
    page = page_name(text)
    places = range(len(entries)) if _oldest_first(entries) else reversed(range(len(entries)))
    return [
        Record(entry.encode(), RecordFormat.EXCERPT, repo, PagePosition(page, place))
        for entry, place in zip(entries, places, strict=True)
    ]


def _entries(text: str) -> Iterator[str]:
    starts = list(_starts(text))
    if not starts:
        return
    _, subject = _split_off_subject(text[: starts[0]])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        body, next_subject = _split_off_subject(text[start:end])
        if byline := _BYLINE.search(body):  # a person's mail follows, under its own subject
            body = body[: byline.start()].rstrip().rpartition("\n")[0]
        if foot := _PAGE_FOOT.search(body):
            body = body[: foot.start()]
        yield (f"Subject: {subject}\n" if subject else "") + f"\n{body.strip()}\n"
        subject = next_subject


def _starts(text: str) -> Iterator[int]:
    margin, relay_at = None, None
    for start in _START.finditer(text):
        margin = len(start[1]) if margin is None else min(margin, len(start[1]))
        if len(start[1]) >= margin + 3:
            continue  # pasted into a comment
        wrapped = relay_at is not None and not text[relay_at : start.start()].strip("- \n")
        relay_at = start.end() if _RELAY.match(text, start.end(1)) else None
        if not wrapped:
            yield start.start()


def _split_off_subject(text: str) -> tuple[str, str]:
    """Split off the subject at the end of an entry's text, which belongs to the next entry."""
    found = list(_SUBJECT.finditer(text, max(0, len(text) - _SUBJECT_SPAN)))
    if not found:
        return text, ""
    subject = _BYLINE.split(text[found[-1].start() :].strip())[0].partition("\n\n")[0]
    return text[: found[-1].start()], " ".join(subject.split())


def _oldest_first(entries: list[str]) -> bool:
    """Return whether comment ids rise down the page. If they do not tell, it is newest first."""
    series: dict[str, list[int]] = {}
    for entry in entries:
        if anchor := _COMMENT_ID.search(entry):
            series.setdefault(anchor[1], []).append(int(anchor[2]))
    # Far-apart pairs, since edits and batches disorder neighbours.
    pairs = [pair for ids in series.values() for pair in zip(ids, ids[(len(ids) + 1) // 2 :], strict=False)]
    return sum(upper < lower for upper, lower in pairs) > sum(upper > lower for upper, lower in pairs)
