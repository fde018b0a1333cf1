"""Splits an mbox into mails, holding no more than one of them in memory."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedIOBase

from bot import limits
from bot.errors import InputError, SourceError
from bot.sources.compression import CHUNK_BYTES, read_chunks

_HEADER = rb"[A-Za-z][\w-]{0,80}+:"
_MAIL_HEADER = rb"(?i:from|to|cc|date|subject|received|references|sender|[a-z]++(?:-[a-z0-9]++){1,6}):"
_DATE = (
    rb"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ++(?:[A-Z][a-z]{2} ++\d\d?|\d\d? [A-Z][a-z]{2}) "
    rb"(?:\d{4} \d\d?:\d\d|\d\d?:\d\d[^\n]{0,20}? \d{4})"
)
_SECOND_FROM_LINE = rb"(?:>?From [^\n]{0,100}+\n)?"  # Thunderbird's exports
# Clients and Pipermail leave "From " unescaped in bodies, so a mail starts only where headers follow: any
# after a line with a full date, else two of a mail's. Git starts a patch with such a line, of a fixed date.
_WITH_A_DATE = rb"[^\n]{0,400}?%b[^\n]{0,40}+\n%b>?%b" % (_DATE, _SECOND_FROM_LINE, _HEADER)
_WITHOUT_A_DATE = rb"(?:\S{0,400}+[ \r]{0,9}+|\S{1,200} ++[^\n]{0,40}?\d:\d\d[^\n]{0,40}+)\n"
_TWO_HEADERS = rb"%b[^\n]{0,400}+\n(?:[ \t]|%b)" % (_MAIL_HEADER, _MAIL_HEADER)
_SEPARATOR = re.compile(
    rb"\nFrom (?![0-9a-f]{40,64} Mon Sep 17 00:00:00 2001)(?=%b|%b%b)"
    % (_WITH_A_DATE, _WITHOUT_A_DATE, _TWO_HEADERS)
)
_SEPARATOR_BYTES = 1200  # more than the pattern can span
_ESCAPED = re.compile(rb"\n>(?=>*+From\s)")


def split(stream: BufferedIOBase) -> Iterator[bytes]:
    """Yield each mail with its `From ` line, unescaped. One over the size limit is cut just past it."""
    return split_chunks(iter(partial(stream.read, CHUNK_BYTES), b""))


def split_download(file: BufferedIOBase, name: str) -> Iterator[bytes]:
    """Yield the complete mails of a downloaded mbox, plain or gzip. Then raise SourceError if it was cut."""

    def checked_chunks() -> Iterator[bytes]:
        previous = b""
        for chunk in read_chunks(file, name):
            if not previous and not b"From ".startswith(chunk.lstrip()[:5]):
                raise SourceError(f"{name} is not an mbox.", "If this lasts, check the source's URL.")
            yield chunk
            previous = chunk
        if previous and not previous.endswith(b"\n"):
            raise SourceError(f"{name} stops in the middle of a mail.", "The next pull tries again.")

    try:
        yield from split_chunks(checked_chunks())
    except InputError as error:
        raise SourceError(error.cause, "The next pull tries again.") from error


def has_separator(data: bytes) -> bool:
    """Return whether a mail starts anywhere after the first line."""
    return _SEPARATOR.search(data) is not None


def split_chunks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Like `split`, for chunks of bytes. If they raise, every complete mail has been yielded first."""
    held = bytearray()  # of the current mail, what earlier chunks gave
    undecided = b""  # a separator may begin here and end in the next chunk
    for chunk in chunks:
        buffer, start = undecided + chunk, 0
        for separator in _SEPARATOR.finditer(buffer):
            end = separator.start() + 1
            mail = buffer[start:end]
            if held:
                mail = bytes(held) + mail
                held.clear()
            if not mail.isspace():
                yield _finished(mail)
            start = end
        decided = max(start, len(buffer) - _SEPARATOR_BYTES)
        if len(held) <= limits.MAIL_BYTES:
            held += buffer[start:decided]
        undecided = buffer[decided:]
    last = bytes(held) + undecided
    if last.strip():
        yield _finished(last)


def _finished(mail: bytes) -> bytes:
    if len(mail) > limits.MAIL_BYTES:
        return mail[: limits.MAIL_BYTES + 1]
    if mail.endswith(b"\n\n"):  # the blank line belongs to the mbox
        mail = mail[:-1]
    elif mail.endswith(b"\r\n\r\n"):
        mail = mail[:-2]
    return _ESCAPED.sub(b"\n", mail) if b">From" in mail else mail
