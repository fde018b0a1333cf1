"""Removes from GitHub's mail the tokens that let anyone reply or unsubscribe as its recipient.

Encoding can hide a token or split it over lines, so the mail is not edited but written afresh, from its
decoded parts and from the headers known to be safe.
"""

import re
from hashlib import sha256

from bot.parse.mail import LIMIT_HEADER, Mail

_MARK = "x-prdigest-redacted"
_GITHUB_MARKERS = (b"\nx-github-", b"@github.com>", b"reply.github.com", b"github.com/notifications/")
_KEPT_HEADERS = (
    "From",
    "Subject",
    "Message-ID",
    "In-Reply-To",
    "List-ID",
    "X-GitHub-Sender",
    "X-GitHub-Recipient",
    "X-GitHub-Reason",
    "X-GitHub-Labels",
    "X-GitHub-Assignees",
    "X-GitHub-PullRequestStatus",
    "X-GitHub-IssueState",
)
# A link may be escaped for JSON, or wrapped in another link by a mail filter.
_SLASH = r"(?:\\?/|%2F)"
_TOKEN = re.compile(
    rf"(notifications{_SLASH}(?:unsubscribe[a-z-]{{0,20}}|beacon){_SLASH}"
    r"|email_token(?:=|%3D)"
    r"|\b(?:reply|unsub)(?:\+|%2B|&#43;)(?=[\w-]{16}))[\w-]++",
    re.ASCII | re.IGNORECASE,
)


def may_hold_tokens(data: bytes) -> bool:
    """Return whether a mail that could not be opened, and so not redacted, may hold tokens."""
    data = data.lower()
    return _MARK.encode() not in data and any(sign in data for sign in _GITHUB_MARKERS)


def scrubbed(text: str) -> str:
    return _TOKEN.sub(r"\1x", text)


def redact(mail: Mail) -> bytes | None:
    """Return the mail without its tokens, or None if it has already been redacted."""
    if mail.header(_MARK) or (mail.excerpt and scrubbed(mail.body) == mail.body):
        return None
    lines = [f"{name}: {scrubbed(value)}" for name in _KEPT_HEADERS if (value := mail.header(name.lower()))]
    lines.append(f"{_MARK}: yes")
    if mail.at:
        lines.append(f"Date: {mail.at.isoformat()}")
    if mail.limit_exceeded:
        lines.append(f"{LIMIT_HEADER}: {mail.limit_exceeded}")
    content = scrubbed(mail.body)
    if mail.html:
        boundary = sha256((mail.body + mail.html).encode()).hexdigest()[:32]
        lines.append(f"Content-Type: multipart/alternative; boundary={boundary}")
        parts = {"plain": content, "html": scrubbed(mail.html)}
        content = "".join(
            f"--{boundary}\nContent-Type: text/{kind}; charset=utf-8\n\n{text}\n"
            for kind, text in parts.items()
        )
        content += f"--{boundary}--"
    return "\n".join([*lines, "", content, ""]).encode()
