"""Reads titles from subjects. Most bodies carry none, and a project may write its own subject templates."""

import re

from bot.model import Ref
from bot.parse.text import clean_title

_TAGGED = re.compile(r"(?:Re: )?\[(?:PR|I|GH)\] ")  # "Re: [PR] Title [widget]"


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
