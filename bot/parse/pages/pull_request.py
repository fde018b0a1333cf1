"""Parses the text of a pull request's page, as saved from GitHub.

A page gives days at most, often as "last week", and names for only some comments. So its events are undated
and ordered by their position, and a comment that shows no name has no actor.
"""

import re
from typing import NamedTuple

from bot.model import Event, Kind, PagePosition, Ref
from bot.names import LOGIN, NUMBER, REPO, valid_repo
from bot.parse.pages.conversation import timeline
from bot.parse.text import FormResult, clean_title, phrase
from bot.verbs import Verb

_TOP_CHARS = 20_000  # GitHub's menus come before the title
# Buttons stand between the two, more of them for a reader who is signed in: Edit, Code, Save, Cancel.
_NUMBER_AND_STATE = re.compile(
    rf"#({NUMBER})(?! ·)[^#]{{0,600}}?\b(Open|Draft|Merged|Closed)\s++(?=[^#]{{0,500}}? (?:merged|merge)\s)"
)
_SUMMARY = re.compile(phrase(rf"(?<!\S)({LOGIN}) (merged|wants to merge) [\d,]++ commits? into"))
_BASE = re.compile(r"\s*+(?:[\w.-]++:)?(\S{1,255}?)\s*+from\b")
_TAB_TITLE = re.compile(phrase(rf"(?:by ({LOGIN}) )?· Pull Request #({NUMBER}) · ({REPO})"))
_REPO_HEADING = re.compile(
    r"^[ \t]*+([\w-]{1,64})\s++/\s++([\w.-]{1,100})\s++(?:Public|Private)\b", re.MULTILINE
)
_LABELS = re.compile(
    r"\nLabels\n((?:.{1,100}\n){1,40}?)(?:Projects|Milestone|Development|\d+ participants?)\n"
)
_WIDEST_WRAP = 100
_NUMBER_CHARS = 6  # the number was part of the word that did not fit


class PageHeading(NamedTuple):
    """What a page says above its conversation."""

    repo: str | None
    number: int
    title: str | None
    state: str
    author: str | None
    merger: str | None
    branch: str
    end: int  # where it stops in the text


def heading_of(text: str) -> PageHeading | None:
    """Parse the top of a page. Return None unless it is a pull request's."""
    top = text[:_TOP_CHARS]
    found = _NUMBER_AND_STATE.search(top)
    summary = found and _SUMMARY.search(top, found.end(), found.end() + 500)
    if not found or not summary:
        return None
    tab = next((tab for tab in _TAB_TITLE.finditer(top, 0, found.start()) if tab[2] == found[1]), None)
    named = _REPO_HEADING.search(top, 0, found.start())
    repo = tab[3].lower() if tab else valid_repo(f"{named[1]}/{named[2]}") if named else None
    merged, base = summary[2] == "merged", _BASE.match(top, summary.end())
    return PageHeading(
        repo,
        int(found[1]),
        _title(top, found.start()),
        found[2],
        author=(tab[1] if tab else None) if merged else summary[1],
        merger=summary[1] if merged else None,
        branch=base[1] if base else "",
        end=summary.end(),
    )


def read(text: str, repo: str | None, page: str) -> FormResult | None:
    text = "\n".join(filter(None, map(str.strip, text.split("\n")))) + "\n"
    heading = heading_of(text)
    repo = heading and (heading.repo or (repo and valid_repo(repo)))
    if not heading or not repo:
        return None
    base = Event(Ref(repo, heading.number), Kind.PULL, Verb.OPENED, heading.author, None, heading.title)
    events = timeline(base, text[heading.end :])
    if labels := _LABELS.search(text):
        detail = "" if labels[1] == "None yet\n" else labels[1].strip()
        events.append(base._replace(verb=Verb.LABELLED, actor=None, detail=detail))
    events += _state(base, heading, events)
    return FormResult(
        repo,
        tuple(event._replace(page_position=PagePosition(page, place)) for place, event in enumerate(events)),
    )


def _title(top: str, end: int) -> str | None:
    """Return the line that holds the number, with any that were wrapped into it on saving."""
    width = max((len(line) for line in top.split("\n") if " " in line.strip()), default=0)
    *above, title = top[:end].rstrip().split("\n")
    while above and width <= _WIDEST_WRAP and title.split():
        line = above.pop().rstrip()
        if len(line) + len(title.split()[0]) < width - _NUMBER_CHARS or line.endswith((".", "GitHub")):
            break
        title = f"{line} {title}"
    return clean_title(title.lstrip("# "))


def _state(base: Event, heading: PageHeading, events: list[Event]) -> list[Event]:
    """Return the events that the conversation lacks to end in the state that the page shows."""

    def last(*verbs: Verb) -> Verb | None:
        return next((event.verb for event in reversed(events) if event.verb in verbs), None)

    if heading.merger:
        return [base._replace(verb=Verb.MERGED, actor=heading.merger, detail=heading.branch)]
    closed = last(Verb.CLOSED, Verb.REOPENED) is Verb.CLOSED
    verbs = []
    if closed != (heading.state == "Closed"):
        verbs.append(Verb.REOPENED if closed else Verb.CLOSED)
    if heading.state == "Draft" and last(Verb.DRAFTED, Verb.READIED) is not Verb.DRAFTED:
        verbs.append(Verb.DRAFTED)
    return [base._replace(verb=verb, actor=None) for verb in verbs]
