"""Bytes to text."""

import logging

from bs4.dammit import UnicodeDammit

# Python has codecs under these names, but they are not charsets, and a mail can declare anything.
_NOT_CHARSETS = ("idna", "punycode", "raw_unicode_escape", "unicode_escape")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of lost characters even in empty input.


def to_text(data: bytes, charset: str | None = None) -> str:
    """Decode by the declared charset, else by a byte-order mark, else as UTF-8, else as Windows-1252."""
    decoded = UnicodeDammit(
        data,
        known_definite_encodings=[charset] if charset else [],
        user_encodings=["utf-8", "windows-1252", "iso-8859-1"],
        exclude_encodings=_NOT_CHARSETS,
    )
    return storable(decoded.unicode_markup or "")


def storable(text: str) -> str:
    """End lines with a bare newline, and drop what a database refuses: NUL and half a surrogate pair."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return text.encode(errors="ignore").decode()
