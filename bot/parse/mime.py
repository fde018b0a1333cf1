"""The text of multipart and encoded mail. Imported on first use: most generated mail is neither."""

import itertools
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser

from bot import limits
from bot.parse.charset import decode
from bot.parse.html_text import text_of

_MOST_PARTS = 1000
_HEADER_CHARS = 1000  # The standard library splits parameters in quadratic time.
# It also raises on malformed RFC 2231 parameters, which only name files.
_EXTENDED_PARAMETER = re.compile(r";\s*+\w++\*")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # quoted-printable allows it; `binascii` does not


class TooComplexError(Exception):
    """Its message says which limit the mail passed."""


def text_and_html(data: bytes) -> tuple[str, str]:
    """The first text and HTML parts. Mail with no text part gets the text of its HTML."""
    found: dict[str, str] = {}
    for part in _inline_parts(_parse(data)):
        kind = part.get_content_type()
        if kind in ("text/plain", "text/html") and not found.get(kind):
            payload = part.get_payload(decode=True)
            text = decode(payload, part.get_content_charset("")) if isinstance(payload, bytes) else ""
            found[kind] = text if text.strip() else ""
    markup = found.get("text/html", "")
    return found.get("text/plain") or text_of(markup), markup


def _parse(data: bytes) -> Message:
    count = itertools.count(1)

    class Part(Message):
        """Stops the parser at a limit, before it has built the whole tree."""

        depth = 0

        def attach(self, payload: Message | str) -> None:
            if self.depth >= limits.MIME_DEPTH:
                raise TooComplexError(f"MIME parts nested more than {limits.MIME_DEPTH} deep")
            if next(count) > _MOST_PARTS:
                raise TooComplexError(f"more than {_MOST_PARTS} MIME parts")
            if isinstance(payload, Part):
                payload.depth = self.depth + 1
            super().attach(payload)

        def set_raw(self, name: str, value: str) -> None:
            if name.lower().startswith("content-"):
                value = value[:_HEADER_CHARS].replace("\0", "").strip()
                super().set_raw(name, _EXTENDED_PARAMETER.sub("; unused-", value))

    return BytesParser(Part).parsebytes(_PADDED_SOFT_BREAK.sub(b"=", data))


def _inline_parts(part: Message) -> Iterator[Message]:
    """Neither attachments nor forwarded mail: those are not the sender's words."""
    if part.get_content_disposition() == "attachment":
        return
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _inline_parts(child)
