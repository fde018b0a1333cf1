"""A file's bytes as they were before it was compressed, or saved as UTF-16 or with other line ends."""

import codecs
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from bot import limits
from bot.errors import InputError
from bot.sources.mbox import CHUNK_BYTES

_GZIP = b"\x1f\x8b"
_GZIP_LAYERS = 2  # a server may compress a .gz file again
_FREE_BYTES = 4 * 1024 * 1024  # a small file of repeated mail may expand more than the ratio allows
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unpacked(stream: BinaryIO, name: str) -> Iterator[bytes]:
    """Chunks of the content. Raises InputError at a fault, after yielding all that came before it."""
    taken = 0

    def raw() -> Iterator[bytes]:
        nonlocal taken
        while chunk := stream.read(CHUNK_BYTES):
            taken += len(chunk)
            yield chunk

    def bounded(layer: Iterator[bytes]) -> Iterator[bytes]:
        given = 0
        for chunk in layer:
            given += len(chunk)
            if given > taken * limits.EXPANSION_RATIO + _FREE_BYTES:
                raise InputError(
                    f"{name} expands to more than {limits.EXPANSION_RATIO} times its size, as no mail does.",
                    "If you trust it, decompress it yourself and import the result.",
                )
            yield chunk

    head, chunks = peek(raw(), 64)
    for _ in range(_GZIP_LAYERS):
        if head.startswith(_GZIP):
            head, chunks = peek(bounded(_gunzipped(chunks, name)), 64)
    return _with_newlines(_as_utf8(head, chunks))


def peek(chunks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """At least `size` bytes if there are so many, and all the chunks again. A fault keeps its place."""
    head = b""
    try:
        while len(head) < size and (chunk := next(chunks, None)) is not None:
            head += chunk
    except InputError as error:
        if not head:
            raise
        return head, _then_raise(head, error)
    return head, chain([head], chunks)


def _then_raise(head: bytes, error: InputError) -> Iterator[bytes]:
    yield head
    raise error


def _gunzipped(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    # The gzip module drops what it has decompressed when a read meets the fault.
    fix = "The mail before that point was read. Download the file again for the rest."
    member = zlib.decompressobj(wbits=31)
    try:
        for chunk in chunks:
            while chunk:
                if member.eof:  # gzip files may be joined end to end, or padded with zeros
                    if not (chunk := chunk.lstrip(b"\0")):
                        break
                    member = zlib.decompressobj(wbits=31)
                yield member.decompress(chunk, CHUNK_BYTES)
                chunk = member.unused_data if member.eof else member.unconsumed_tail
        yield member.flush()
    except zlib.error as error:
        raise InputError(f"{name} is a damaged gzip file.", fix) from error
    if not member.eof:
        raise InputError(f"{name} is a gzip file that was cut off.", fix)


def _as_utf8(head: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
    encoding = next((name for bom, name in _BOMS if head.startswith(bom)), None) or _unmarked_utf16(head[:64])
    if encoding:
        return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    return chain([next(chunks).removeprefix(codecs.BOM_UTF8)], chunks)


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[::2].count(0), head[1::2].count(0)
    if min(even, odd) == 0 and max(even, odd) > len(head) // 4:
        return "utf-16-le" if odd else "utf-16-be"
    return None


def _with_newlines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Lines that end in a bare carriage return. CRLF needs no help."""
    head, chunks = peek(chunks, 4096)
    if b"\r" in head and b"\n" not in head:
        return (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return chunks
