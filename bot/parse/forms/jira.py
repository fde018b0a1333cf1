"""Unwraps notifications that ASF's bot posted to a JIRA ticket, and that JIRA then mailed again."""

import re

from bot.parse.forms import asfgit, gitbox
from bot.parse.gateways import without_banner
from bot.parse.mail import Mail
from bot.parse.text import FormResult, phrase

START = r"(?:\[\s*+https?://[^\s\]]{1,500}+\s*+\]\s*+)?" + phrase(
    r"ASF GitHub Bot (?:commented|logged work) on [A-Z0-9_]{1,40}-[0-9]{1,10}:"
)

_WRAPPER = re.compile(
    rf"\s*+{START}\s*+-*+(?:\s++Author:.{{1,400}}?Work\s++Description:)?",
    re.DOTALL,
)
_TIME_TRACKING = re.compile(r"\nIssue Time Tracking *+\n--")
_TICKET_KEY = re.compile(r"\n> *+Key: ")
_SIGNATURE = re.compile(r"\n--\s++This message was sent by Atlassian")


def sent_by_jira(mail: Mail) -> bool:
    """Recognise the bot's comments and work logs. The rest of JIRA's mail is written by people."""
    return "jira" in mail.sender.lower() and _WRAPPER.match(without_banner(mail.body)) is not None


def read(mail: Mail) -> FormResult | None:
    wrapper = _WRAPPER.match(mail.body)
    if not wrapper:
        return None
    # The subject holds the ticket's title, not the pull request's.
    relayed = mail._replace(subject="", body=_strip_ticket(mail.body[wrapper.end() :]))
    return gitbox.read(relayed, relayed=True) or asfgit.read(relayed)


def _strip_ticket(body: str) -> str:
    if key := _TICKET_KEY.search(body):
        body = body[: key.start()].rpartition("\n\n")[0]
    for pattern in (_TIME_TRACKING, _SIGNATURE):
        if found := pattern.search(body):
            body = body[: found.start()]
    return body.rstrip()
