"""Finds the pull request numbers, URLs and JIRA keys in a message."""

import re
from typing import NamedTuple

_NUMBER = r"[1-9][0-9]{0,8}(?![0-9])"
_REFERENCE = re.compile(
    rf"""(?ix)
      github\.com/(?P<url_repo>[\w.-]+/[\w.-]+)/(?:pull|pulls|issues)/(?P<url_number>{_NUMBER})[^\s,]*
    | https?://\S*?/browse/(?P<url_key>[a-z][a-z0-9]+-[0-9]+)
    | https?://(?!(?:www\.)?github\.com/)\S+
    | (?<![a-z0-9./-])(?:
          (?:pr|pull|issue|gh)[\#-]?(?P<tagged>{_NUMBER})
        | (?P<repo>[a-z0-9][\w.-]*(?:/[\w.-]+)?)\#(?P<number>{_NUMBER})
        | (?P<key>[a-z][a-z0-9]+-[0-9]+)
        | (?<![0-9]:)\#?(?P<bare>{_NUMBER})(?![.:-][0-9])
      )(?![a-z0-9])
    """,
    re.ASCII,
)


class NumberRef(NamedTuple):
    number: int
    repo: str | None = None  # "apache/arrow" or just "arrow"

    def __str__(self) -> str:
        return f"{self.repo or ''}#{self.number}"


class TicketRef(NamedTuple):
    key: str


Reference = NumberRef | TicketRef


def references_in(text: str) -> list[Reference]:
    found: list[Reference] = []
    for match in _REFERENCE.finditer(text):
        if key := match["key"] or match["url_key"]:
            found.append(TicketRef(key.upper()))
        elif number := match["url_number"] or match["tagged"] or match["number"] or match["bare"]:
            repo = match["url_repo"] or match["repo"]
            found.append(NumberRef(int(number), repo and repo.lower()))
    return list(dict.fromkeys(found))


def after_first_reference(text: str) -> str:
    match = _REFERENCE.search(text)
    return text[match.end() :].strip(" *_`") if match else text
