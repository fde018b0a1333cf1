"""Reads titles from subjects. Most bodies carry none, and a project may write its own subject templates."""

import re

from bot.model import Ref
from bot.parse.text import clean_title

# "Re: [PR] Title [widget]", perhaps after a tag that the list added.
_TAGGED = re.compile(r"(?:R[Ee]: |\[(?!GitHub\])[\w-]{1,40}\] ){0,3}?\[(?:PR|I|GH)\] ")


def gitbox_title(subject: str, ref: Ref) -> str | None:
    """Return the title, or None if the subject's template does not show where it is."""
    if tag := _TAGGED.match(subject):
        title = subject[tag.end() :]
        name = ref.repo.partition("/")[2]
        for suffix in (f" [{name}]", f" ({name})", f" [{ref.repo}]", f" ({ref.repo})"):
            if title[-len(suffix) :].lower() == suffix:
                return clean_title(title[: -len(suffix)])
        return clean_title(title)
    return clean_title(subject.partition(f"#{ref.number}: ")[2])


def asfgit_title(subject: str) -> str | None:
    """Return the title from "[GitHub] widget pull request #12: Title". A long one ends in three dots."""
    title = subject.partition("[GitHub] ")[2].partition(": ")[2]
    return clean_title(title[:-3] + "…" if title.endswith("...") else title)
