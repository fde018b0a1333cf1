"""Bytes to text that any database can hold, whatever the sender declared."""

import binascii
import re

# A byte that is no part of a UTF-8 sequence comes back from "surrogateescape" as U+DC80 and up.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
# Python also has codecs such as punycode and unicode_escape, which are slow or yield surrogates.
_MAIL_CHARSET = re.compile(r"iso|windows|cp\d|latin|koi8|gb|big5|euc|shift|sjis|ks_|mac|tis|utf-?(16|32)")
_PASSES_FOR_UTF8 = ("iso-2022", "utf-16", "utf-32")
_CARRIAGE_RETURNS = re.compile(r"\r\r*+\n?")
_ENCODED_WORD = re.compile(r"=\?([\w-]+)(?:\*[\w-]+)?\?([bq])\?([^?]*)\?=", re.ASCII | re.IGNORECASE)
_ENCODED_RUN = re.compile(rf"{_ENCODED_WORD.pattern}(?:\s*{_ENCODED_WORD.pattern})*", _ENCODED_WORD.flags)


def decode(data: bytes, charset: str = "") -> str:
    """Try UTF-8, then the declared charset, then cp1252. Lines end in a bare newline; NUL is dropped."""
    try:
        text = _as_declared(data, charset) if charset.startswith(_PASSES_FOR_UTF8) else data.decode()
    except UnicodeDecodeError:
        text = _as_declared(data, charset)
    if "\r" in text:
        text = _CARRIAGE_RETURNS.sub("\n", text)
    return text.replace("\0", "") if "\0" in text else text


def decode_words(header: str) -> str:
    """Undo RFC 2047, and put the header on one line."""
    if "=?" in header:
        header = _ENCODED_RUN.sub(_decode_run, header)
    return one_line(header)


def one_line(text: str) -> str:
    """With single spaces between its words. Most text is so already, and asking is cheaper than splitting."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _as_declared(data: bytes, charset: str) -> str:
    if _MAIL_CHARSET.match(charset):
        try:
            return data.decode(charset)
        except (LookupError, ValueError):
            pass
    return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)


def _decode_run(run: re.Match[str]) -> str:
    # Words are joined as bytes, since some encoders split a character between two of them.
    try:
        data = b"".join(
            binascii.a2b_base64(word + "==") if kind in "bB" else binascii.a2b_qp(word, header=True)
            for _, kind, word in _ENCODED_WORD.findall(run[0])
        )
    except ValueError:
        return run[0]
    return decode(data, run[1].lower())
