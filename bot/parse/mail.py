"""A record opened into what every form needs: sender, subject, time and the body's text."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from bot import limits
from bot.model import PagePosition, Record, RecordFormat
from bot.names import valid_repo
from bot.parse.charset import decode, decode_words
from bot.parse.dates import sent_at
from bot.parse.headers import Headers

LIMIT_HEADER = "x-prdigest-refused"  # stands for a body that could not be made safe to keep

_HEADER_BYTES = 256 * 1024
_BLANK_LINE = re.compile(rb"\n\r*\n")
_CHARSET = re.compile(r'charset="?([\w-]+)', re.ASCII)
_UNENCODED = ("", "7bit", "8bit", "binary")
_FOOTER_CHARS = 600
_LIST_FOOTER = re.compile(
    r"\n(?:-{60,80} *+\nTo unsubscribe, e-mail:"  # ezmlm
    r"|_{40,80} *+\n.{1,80} mailing list"  # Mailman
    r"|-{14} next part -{14}\n"  # Pipermail, in place of an HTML part
    r"|-- ?\nYou received this message because you are subscribed to the Google)"
)


class Mail(NamedTuple):
    headers: Headers
    sender: str  # the From header, decoded
    subject: str
    at: datetime | None
    body: str  # less any footer that a list added
    html: str
    excerpt: bool  # shown by a web archive: sender hidden, perhaps re-wrapped, flattened or cut
    repo: str | None  # as the operator named it, for input that does not
    page_position: PagePosition | None
    limit_exceeded: str  # the limit that it passed, in which case its body is not read


def open_mail(record: Record) -> Mail:
    data = record.data
    excerpt = record.format is RecordFormat.EXCERPT
    head, content = _split(data if excerpt else data.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n"))
    headers = Headers(head)
    if len(data) > limits.MAIL_BYTES:
        body, html, limit_exceeded = "", "", f"larger than {limits.MAIL_BYTES // 2**20} MB"
    else:
        body, html, limit_exceeded = _read_content(headers, head, content)
    if footer := _LIST_FOOTER.search(body, max(0, len(body) - _FOOTER_CHARS)):
        body = body[: footer.start()]
    return Mail(
        headers,
        decode_words(headers.get("from")),
        decode_words(headers.get("subject")),
        sent_at(headers),
        body.rstrip(),
        html,
        excerpt,
        record.repo and valid_repo(record.repo),
        record.page_position,
        limit_exceeded if body else limit_exceeded or headers.get(LIMIT_HEADER),
    )


def _split(data: bytes) -> tuple[bytes, bytes]:
    if data.startswith((b"\n", b"\r\n")):  # an excerpt with no headers
        return b"", data.partition(b"\n")[2]
    if blank := _BLANK_LINE.search(data, 0, _HEADER_BYTES):
        return data[: blank.start()], data[blank.end() :]
    return data[:_HEADER_BYTES], b""


def _read_content(headers: Headers, head: bytes, content: bytes) -> tuple[str, str, str]:
    """The text, the HTML and any refusal."""
    charset = _plain_charset(headers.get("content-type"), headers.get("content-transfer-encoding"))
    if charset is not None:
        return decode(content, charset), "", ""

    from bot.parse import mime

    try:
        return *mime.text_and_html(head.replace(b"\r", b"") + b"\n\n" + content), ""
    except mime.TooComplexError as limit:
        return "", "", str(limit)


@lru_cache(maxsize=64)  # a generator declares the same in every mail
def _plain_charset(kind: str, encoding: str) -> str | None:
    """The declared charset or "", if the body is one part of unencoded text."""
    kind = kind.lower() or "text/plain"
    if encoding.lower() not in _UNENCODED or not kind.startswith("text/plain"):
        return None
    charset = _CHARSET.search(kind)
    return charset[1] if charset else ""
