"""The little that a source reads of a mail: enough to match it with a listing, or to judge its age."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_END_OF_HEAD = re.compile(rb"\n\r?\n")


def header(mail: bytes, name: str) -> str:
    end = _END_OF_HEAD.search(mail)
    head = mail[: end.start()] if end else mail
    found = re.search(rb"(?im)^%b:(.*(?:\n[ \t].*)*)" % name.encode(), head)
    return " ".join(found[1].decode(errors="replace").split()) if found else ""


def moment(text: str | None) -> datetime | None:
    """A date as mail, HTTP and RSS write it."""
    try:
        at = parsedate_to_datetime(text or "")
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
