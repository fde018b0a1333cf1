"""Bytes to text."""

import re

from bs4.dammit import UnicodeDammit

_LINE_END = re.compile(r"\r\r?\n|\r")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Python has codecs under these names, but they are not charsets, and a mail can declare anything.
_NOT_CHARSETS = ("idna", "punycode", "raw_unicode_escape", "unicode_escape")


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
    return _UNSTORABLE.sub("", _LINE_END.sub("\n", text))
