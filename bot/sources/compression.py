"""Reads a file that may be gzipped, and refuses a decompression bomb."""

import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase

from bot import limits
from bot.errors import InputError

CHUNK_BYTES = 256 * 1024
_GZIP_MAGIC = b"\x1f\x8b"


class ExpansionError(InputError):
    """The file expands more than mail does."""


def read_chunks(file: BufferedIOBase, name: str, *, layers: int = 2) -> Iterator[bytes]:
    """Yield a seekable file's content from its start. Two layers, since a server may gzip a .gz again."""
    fix = "The mail before that point was read. Download the file again for the rest."
    content = file
    try:
        file.seek(0)
        for _ in range(layers):
            is_gzip = content.read(2) == _GZIP_MAGIC
            content.seek(0)
            if is_gzip:
                content = gzip.GzipFile(fileobj=content, mode="rb")
        # Unlike read, read1 hands over what it has decompressed before it meets an error.
        while chunk := content.read1(CHUNK_BYTES):
            if content.tell() > max(limits.MAIL_BYTES, file.tell() * limits.EXPANSION_RATIO):
                raise ExpansionError(
                    f"{name} expands to more than {limits.EXPANSION_RATIO} times its size, as no mail does.",
                    "If you trust it, decompress it yourself and import the result.",
                )
            yield chunk
    except EOFError:
        raise InputError(f"{name} is a gzip file that was cut off.", fix) from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{name} is a damaged gzip file.", fix) from None
