"""The mail of a downloaded mbox, plain or gzip."""

from collections.abc import Iterator
from typing import BinaryIO

from bot.errors import InputError, SourceError
from bot.sources.mbox import split_chunks
from bot.sources.unpack import peek, unpacked


def exported_mail(export: BinaryIO, name: str) -> Iterator[bytes]:
    """Only whole mail. If the export shows that it was cut, SourceError follows the last of it."""
    try:
        yield from split_chunks(_checked(unpacked(export, name), name))
    except InputError as error:
        raise SourceError(error.cause, "The next pull tries again.") from error


def _checked(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    head, chunks = peek(chunks, 64)
    if head.strip() and not head.lstrip().startswith(b"From "):
        raise SourceError(f"{name} is not an mbox.", "If this lasts, check the source's URL.")
    last = b"\n"
    for chunk in chunks:
        yield chunk
        last = chunk or last
    if not last.endswith(b"\n"):
        raise SourceError(f"{name} stops in the middle of a mail.", "The next pull tries again.")
