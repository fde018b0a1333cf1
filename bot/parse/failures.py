"""Says why a mail was not read."""

import re
from urllib.parse import urlsplit

from bot.model import Outcome, ParseResult
from bot.names import ANY_LINK
from bot.parse.forms import gitbox
from bot.parse.mail import Mail

_DIGEST_SUBJECT = re.compile(r"(?i)\bdigest\b.*\b(?:issue|vol) \d+|^digest for \S+@")
_NOTIFICATION_LINK = re.compile(r"(?m)^URL: https://github\.com/|view it on GitHub")
_URL_LINE = re.compile(r"\sURL:\s*+(\S*)")


def is_list_digest(mail: Mail) -> bool:
    """Return whether it is a list's digest, which holds a day's mails in one."""
    if mail.header("content-type").lower().startswith("multipart/digest"):
        return True
    is_from_list = (
        "-request@" in mail.sender or "-digest" in mail.sender or _NOTIFICATION_LINK.search(mail.body)
    )
    return bool(_DIGEST_SUBJECT.search(mail.subject) and is_from_list and not mail.subject.startswith("Re:"))


def cause_of_failure(mail: Mail, generator: str) -> str:
    """Return why no form matched a generator's mail. Mails with one cause get the same words."""
    if mail.limit_exceeded:
        return mail.limit_exceeded
    if not mail.body:
        return "it has no text"
    if re.match(rf"\s*+{gitbox.START}", mail.body):
        return _gitbox_cause(mail)
    if generator == "github" and not mail.excerpt:
        return "it does not say which pull request it is about, or what happened"
    return "unknown form" if mail.excerpt else f"unknown form of {generator} mail"


def unless_from_another_site(parsed: ParseResult, site: str) -> ParseResult:
    """Fail mail from a GitHub Enterprise server that is not configured: no mail chooses where links go."""
    named = parsed.events[0].site if parsed.events and parsed.record.format.is_mail else ""
    if not named:
        return parsed
    if urlsplit(named).hostname == urlsplit(site).hostname:
        return parsed._replace(events=tuple(event._replace(site=site) for event in parsed.events))
    cause = f'it is from a GitHub Enterprise server; if that is yours, set github.url = "{named}/api/v3"'
    return parsed._replace(outcome=Outcome.FAILED, form=cause, events=())


def _gitbox_cause(mail: Mail) -> str:
    url = _URL_LINE.search(mail.body)
    if ANY_LINK.match(url[1] if url else ""):
        return "its first line and its link give different numbers"
    if url is None or mail.excerpt:
        return "its link is missing or cut short" + (
            ", so it needs --repo" if mail.excerpt and not mail.repo else ""
        )
    return "its link does not lead to github.com; a mail gateway may have replaced it"
