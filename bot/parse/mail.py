"""Opens a record as a mail, with the standard library: its headers, date, text and fingerprint."""

import codecs
import email.policy
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from email.message import Message
from email.parser import BytesParser
from email.utils import parseaddr
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from bot import limits
from bot.model import MAX_AHEAD, PagePosition, Record, RecordFormat
from bot.names import valid_repo
from bot.parse.decoding import parse_html, storable, text_of, to_text
from bot.parse.gateways import with_original_links, without_subject_tags
from bot.parse.mail_dates import parse_date

LIMIT_HEADER = "x-prdigest-refused"  # In a redacted mail, names the limit that kept its body out.

_MAX_HEADER_BYTES = 256 * 1024
_MAX_HEADER_CHARS = 4000
_BLANK_LINE = re.compile(rb"\n\r?\n")
_MAX_CONTENT_HEADER_CHARS = 1000  # The standard library splits parameters in quadratic time.
_EXTENDED_PARAMETER = re.compile(r";\s*+\w++\*")  # It also raises on malformed ones, which only name files.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # Quoted-printable allows it; `binascii` does not.
_FOOTER_CHARS = 600
_LIST_FOOTER = re.compile(
    r"\n(?:-{60,80} *+\nTo unsubscribe, e-mail:"  # ezmlm
    r"|_{40,80} *+\n.{1,80} mailing list"  # Mailman
    r"|-{14} next part -{14}\n"  # Pipermail, in place of an HTML part
    r"|-- ?\nYou received this message because you are subscribed to the Google)"
)


class Mail(NamedTuple):
    """What every form needs of a mail."""

    raw_headers: Mapping[str, str]  # by lower-case name
    sender: str
    subject: str
    at: datetime | None
    body: str  # without any footer that a list added
    html: str
    excerpt: bool  # shown by a web archive: sender hidden, perhaps re-wrapped, flattened or cut
    repo: str | None  # as the operator named it, for input that does not
    page_position: PagePosition | None
    limit_exceeded: str  # if set, the body was not read

    def header(self, name: str) -> str:
        """Return the decoded value of a header named in lower case, or "" if there is none."""
        return _decode_header(self.raw_headers.get(name, ""))


class _ContentType(NamedTuple):
    name: str
    charset: str | None
    boundary: str | None


class _LimitError(Exception):
    """Its message says which limit the mail exceeded."""


class _LimitedMessage(Message):
    """A MIME part that stops the parser at a limit, before it has built the whole tree."""

    depth = 0
    root: "_LimitedMessage | None" = None
    descendants = 0

    def attach(self, payload: Message | str) -> None:
        root = self if self.root is None else self.root
        root.descendants += 1
        if self.depth >= limits.MIME_DEPTH:
            raise _LimitError(f"MIME parts nested more than {limits.MIME_DEPTH} deep")
        if root.descendants > limits.MIME_PARTS:
            raise _LimitError(f"more than {limits.MIME_PARTS} MIME parts")
        if isinstance(payload, _LimitedMessage):
            payload.depth, payload.root = self.depth + 1, root
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value.strip())  # "base64 " would not be decoded

    def get_boundary(self, failobj: Any = None) -> Any:
        return _content_type(self).boundary or failobj


def open_mail(record: Record) -> Mail:
    excerpt = record.format is RecordFormat.EXCERPT  # which starts with a blank line if it has no headers
    data = record.data if excerpt else record.data.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    try:
        message = _unwrapped(_parse(data))
        (body, html), limit_exceeded = _text_and_html(message), ""
    except _LimitError as error:
        message, body, html, limit_exceeded = _parse_headers(data), "", "", str(error)
    if footer := _LIST_FOOTER.search(body, max(0, len(body) - _FOOTER_CHARS)):
        body = body[: footer.start()]
    headers = _raw_headers(message)
    return Mail(
        raw_headers=headers,
        sender=_decode_header(headers.get("from", "")),
        subject=without_subject_tags(_decode_header(headers.get("subject", ""))),
        at=_sent_at(message, headers),
        body=with_original_links(body.rstrip()),
        html=with_original_links(html),
        excerpt=excerpt,
        repo=record.repo and valid_repo(record.repo),
        page_position=record.page_position,
        limit_exceeded=limit_exceeded or ("" if body else _decode_header(headers.get(LIMIT_HEADER, ""))),
    )


def id_and_date(data: bytes) -> tuple[str, datetime | None]:
    """Return a mail's Message-ID and Date headers, by which a source matches it with a listing."""
    headers = _raw_headers(_parse_headers(data))
    return _decode_header(headers.get("message-id", "")), parse_date(headers.get("date", ""))


def _parse(data: bytes) -> Message:
    if len(data) > limits.MAIL_BYTES:
        raise _LimitError(f"larger than {limits.MAIL_BYTES // 2**20} MB")
    if b"quoted-printable" in data:
        data = _PADDED_SOFT_BREAK.sub(b"=", data)
    message = _parse_headers(data)
    content_type = _content_type(message)
    if content_type.boundary or content_type.name == "message/rfc822" or message.get_payload():
        return BytesParser(_LimitedMessage).parsebytes(data)
    # The parser would walk a plain body line by line, only to join it again.
    message.set_payload(data[_header_length(data) :])
    return message


def _unwrapped(message: Message) -> Message:
    """Return the original of a mail that a list wrapped in one of its own, as Mailman does for DMARC.

    The wrapper's sender is "Name via List". A mail that a person forwards has another sender, and stays.
    """
    if not message.is_multipart():
        return message
    parts = [message] if message.get_content_type() == "message/rfc822" else message.get_payload()
    enclosed = [
        part.get_payload(0)
        for part in parts
        if isinstance(part, Message) and part.get_content_type() == "message/rfc822" and part.is_multipart()
    ]
    if len(enclosed) != 1 or not isinstance(original := enclosed[0], Message):
        return message
    wrapper, author = (_decode_header(_raw_headers(one).get("from", "")) for one in (message, original))
    name, address = parseaddr(author)
    is_via_list = any(
        f"{who} via " in wrapper for who in (name, address, f"{address.partition('@')[0]}---") if who
    )
    return original if is_via_list else message


def _header_length(data: bytes) -> int:
    blank_line = _BLANK_LINE.search(data, 0, _MAX_HEADER_BYTES)
    return blank_line.end() if blank_line else _MAX_HEADER_BYTES


def _parse_headers(data: bytes) -> Message:
    return BytesParser(_LimitedMessage).parsebytes(data[: _header_length(data)], headersonly=True)


def _raw_headers(message: Message) -> dict[str, str]:
    """Return the first value of each header."""
    return {name.lower(): value for name, value in reversed(list(message.raw_items()))}


def _decode_header(raw: str) -> str:
    """Undo raw 8-bit text and RFC 2047 encoding, and put a header's value on one line."""
    text = raw[:_MAX_HEADER_CHARS]
    if not text.isascii():
        text = to_text(text.encode("ascii", "surrogateescape"))
    if "=?" in text:
        with suppress(UnicodeError):  # It stays encoded if it holds half a surrogate pair.
            text = email.policy.default.header_factory("subject", " ".join(text.split()))
    return storable(" ".join(text.split()))


def _sent_at(message: Message, headers: Mapping[str, str]) -> datetime | None:
    """Return the first date that can be read, unless it is well after the last server received the mail."""
    at = next(filter(None, map(parse_date, _date_candidates(message, headers))), None)
    last_hop = headers.get("received")
    received = parse_date(last_hop.rpartition(";")[2]) if last_hop else None
    return received if at and received and at > received + MAX_AHEAD else at


def _date_candidates(message: Message, headers: Mapping[str, str]) -> Iterator[str]:
    """Yield the Date header, then each Received date from the first hop on, then the `From ` line's."""
    yield headers.get("date", "")
    for hop in reversed(message.get_all("received", [])):
        yield str(hop).rpartition(";")[2]
    yield " ".join(re.findall(r" [A-Z][a-z]{2} +\d\d? \d\d:\d\d.*", message.get_unixfrom() or ""))


def _text_and_html(message: Message) -> tuple[str, str]:
    """Return the first text and HTML parts. Mail with no text part gets the text of its HTML."""
    found: dict[str, str] = {}
    for part in _inline_parts(message):
        content_type, charset, _ = _content_type(part)
        if content_type in ("text/plain", "text/html") and content_type not in found:
            payload = part.get_payload(decode=True)
            text = to_text(payload, charset) if isinstance(payload, bytes) else ""
            if text.strip():
                found[content_type] = text
    html = found.get("text/html", "")
    return found.get("text/plain") or (html and text_of(parse_html(html))), html


def _inline_parts(part: Message) -> Iterator[Message]:
    """Yield the sender's own parts: neither attachments nor forwarded mail."""
    if part.get_content_disposition() == "attachment":
        return
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _inline_parts(child)


def _content_type(part: Message) -> _ContentType:
    return _parse_content_type(str(part.get("content-type", ""))[:_MAX_CONTENT_HEADER_CHARS])


@lru_cache(maxsize=64)  # A generator declares the same in every mail.
def _parse_content_type(value: str) -> _ContentType:
    message = Message()
    message["content-type"] = _EXTENDED_PARAMETER.sub("; unused-", value.replace("\0", "").strip())
    return _ContentType(message.get_content_type(), message.get_content_charset(), message.get_boundary())


def mail_fingerprint(mail: Mail) -> bytes:
    """Hash a mail's time, subject and body, which are the same whichever list or archive delivered it."""
    # Two undated entries can be equal to the letter and still be two events.
    when = int(mail.at.timestamp()) if mail.at else mail.page_position and tuple(mail.page_position)
    body = " ".join(mail.body.split()) if mail.excerpt else mail.body
    if mail.limit_exceeded:
        body = mail.sender
    return _digest(f"{when}\n{mail.subject}\n{body}".encode())


def record_fingerprint(record: Record) -> bytes:
    """Hash a record that is not mail, or cannot be opened as mail."""
    return _digest(ascii((record.format.value, record.repo)).encode() + b" ".join(record.data.split()))


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:16]
