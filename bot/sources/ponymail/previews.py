"""Guesses what a mail is from a listing's 200 characters, to save requests. The parser decides."""

import re

from bot.model import Ref
from bot.sources.ponymail.api import ListedMail

_NOTICE = re.compile(
    r"\s*(?:Git[Hh]ub user )?[\w.\[\]-]+ (?:opened|reopened|closed|merged|commented|edited|removed) "
    r"[^\n]*?(?:pull request|PR|issue)"
)
_ITEM = re.compile(r"(?m)^(?:URL: | {4})https://github\.com/([\w.-]+/[\w.-]+)/(?:pull|issues)/(\d+)[#\s]")
_COMMIT = re.compile(r"\s*(?:This is an automated email from the ASF dual-hosted git|Repository: \S+\s)")


def is_notice(entry: ListedMail) -> bool:
    """Return whether it looks like a GitHub notification."""
    return bool(_NOTICE.match(entry.preview) and (item_of(entry) or "[GitHub]" in entry.subject))


def is_opening_by(login: str, entry: ListedMail) -> bool:
    opening = rf"\s*(?:GitHub user )?{re.escape(login)} opened a (?:new )?pull request"
    return re.match(opening, entry.preview, re.IGNORECASE) is not None


def item_of(entry: ListedMail) -> Ref | None:
    """Return the item that it links to, or None if a long title has pushed the link out of sight."""
    link = _ITEM.search(entry.preview)
    return Ref(link[1].lower(), int(link[2])) if link else None


def is_commit(entry: ListedMail) -> bool:
    return bool(_COMMIT.match(entry.preview))
