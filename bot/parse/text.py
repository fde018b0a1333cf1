"""What the forms share: their result, and taking people's text out of a generator's layout."""

import re
from hashlib import sha256
from typing import NamedTuple

from bot import limits
from bot.model import Commit, Event, Ref, Tag

_TITLE_CHARS = 400
_CODE_CHARS = 120
_FOOTER_CHARS = 2000
_WRAPPED = re.compile(r"\n(?=[^\n ])")
_TAGGED = re.compile(r"(?:Re: )?\[(?:PR|I|GH)\] ")  # "Re: [PR] Title [widget]"


class FormResult(NamedTuple):
    """The events and commits in a mail. With neither, it is a known form that is not about a PR."""

    repo: str | None
    events: tuple[Event, ...] = ()
    commits: tuple[Commit, ...] = ()
    tags: tuple[Tag, ...] = ()


MAX_EVENTS = 2000  # From one record. The largest batch of code comments seen held 77.


def dedent(block: str, indent: str) -> str:
    """Remove a generator's indent. A line without it was wrapped on the way, and is joined to the last."""
    block = block.lstrip("\n")
    if not block.startswith(" "):  # an archive dropped the indent
        return block.strip()
    return _WRAPPED.sub(" ", block.strip()).replace("\n" + indent, "\n")


def capped(text: str, truncated: bool = False) -> tuple[str, bool]:
    """Cut an event's text to the limit. Also return whether it may be incomplete."""
    if len(text) > limits.EVENT_TEXT_CHARS:
        return text[: limits.EVENT_TEXT_CHARS], True
    return text, truncated


def capped_message(message: str) -> tuple[str, bool]:
    """Cut the middle out of a long commit message, whose first line and footer name the pull request."""
    if len(message) <= limits.EVENT_TEXT_CHARS:
        return message, False
    start = message[: limits.EVENT_TEXT_CHARS - _FOOTER_CHARS - 3]
    # Whole lines only, so that "#1234" is not cut to "#12".
    start = start.rpartition("\n")[0] or start
    footer = message[-_FOOTER_CHARS:].partition("\n")[2]
    return f"{start}\n…\n{footer}", True


def clean_title(text: str) -> str | None:
    title = " ".join(text.split())
    return title[: _TITLE_CHARS - 1] + "…" if len(title) > _TITLE_CHARS else title or None


def phrase(words: str) -> str:
    """Return a pattern for these words that allows a line break at any space."""
    return words.replace(" ", r"\s++")


def read_hunk(hunk: str) -> tuple[str, str]:
    """Return a diff hunk's thread key, and its last line, which is the one commented on.

    GitHub sends every reply with the hunk of the thread's first comment. The key hashes only the hunk's
    two ends, without white space, so that it survives an archive's re-wrapping.
    """
    hunk = hunk.strip()
    if not hunk:
        return "", ""
    ends = "".join(hunk[:200].split())[:30] + "".join(hunk[-1000:].split())[-120:]
    last_line = hunk.rpartition("\n")[2][1:] if "\n" in hunk else ""
    return sha256(ends.encode()).hexdigest()[:12], " ".join(last_line.split())[:_CODE_CHARS]


def gitbox_title(subject: str, ref: Ref) -> str | None:
    """Return the title, or None if the subject's template does not show where it is."""
    if tag := _TAGGED.match(subject):
        title = subject[tag.end() :]
        name = ref.repo.partition("/")[2]
        for suffix in (f" [{name}]", f" ({name})", f" [{ref.repo}]", f" ({ref.repo})"):
            if title[-len(suffix) :].lower() == suffix:
                return clean_title(title[: -len(suffix)])
        return clean_title(title)
    if title := subject.partition(f"#{ref.number}: ")[2]:
        return clean_title(title)
    return _custom_title(subject, ref)


def _custom_title(subject: str, ref: Ref) -> str | None:
    """Find the title in a project's own template, by where the repository or the number stands."""
    name, number = re.escape(ref.repo.partition("/")[2]), f"#{ref.number}"
    templates = (
        rf"(?:\w+: )+(?:PR|Issue) (?:apache/)?{name}(?:[/ ]?{number})?:? (.+)",  # Created: Issue NAME Title
        rf"(?:\[[^\]]*\] |\w+: )*(?:(?:PR|Issue) )?(?:{name}/?)?{number} (?:- )?(.+)",  # [NAME] PR #12 Title
        rf"(?:Re: )?(?:[\[(](?:apache/)?{name}[\])] )?(.+) \((?:PR |Issue )?{number}\)",  # Title (#12)
    )
    match = next(
        filter(None, (re.fullmatch(template, subject, re.IGNORECASE) for template in templates)), None
    )
    return clean_title(match[1]) if match else None


def asfgit_title(subject: str) -> str | None:
    """Return the title from "[GitHub] widget pull request #12: Title". A long one ends in three dots."""
    title = subject.partition("[GitHub] ")[2].partition(": ")[2]
    return clean_title(title[:-3] + "…" if title.endswith("...") else title)
