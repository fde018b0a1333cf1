"""The text of an HTML-only mail or a saved page, with its lines where a browser would break them."""

import html
import re

# `html.parser` takes quadratic time on unclosed tags, so tags are matched here.
_TAG = re.compile(r"<(?:(/?)([a-zA-Z][a-zA-Z0-9]*+)|[!?])[^<>]*+>")
_HUGE_REFERENCE = re.compile(r"&#[0-9]{20,}")  # `html.unescape` raises on thousands of digits
_BLOCKS = re.compile(r"p|div|pre|li|tr|h[1-6]|blockquote|table|ul|ol|hr|title")
_HIDDEN = ("script", "style")
_LEADING_BREAKS = re.compile(r"\A(?:[ \t]*+\n)++")
_SOURCE_BREAK = re.compile(r"\n[ \t]*")


def text_of(markup: str) -> str:
    pieces = ["\n"]
    position, inside = 0, ""
    for tag in _TAG.finditer(markup):
        _add_text(pieces, markup[position : tag.start()], inside)
        position, closing, name = tag.end(), tag[1], (tag[2] or "").lower()
        if name == inside and closing:
            inside = ""
        elif name in (*_HIDDEN, "pre") and not closing and not inside:
            inside = name
        if name == "br" or (_BLOCKS.fullmatch(name) and not pieces[-1].endswith("\n")):
            pieces.append("\n")
        if name == "p" and closing:
            pieces.append("\n")
    _add_text(pieces, markup[position:], inside)
    text = html.unescape(_HUGE_REFERENCE.sub("", "".join(pieces)))
    return text.replace("\xa0", " ").replace("\r", "").strip("\n")


def _add_text(pieces: list[str], text: str, inside: str) -> None:
    if inside in _HIDDEN:
        return
    if inside != "pre":
        text = _SOURCE_BREAK.sub(" ", _LEADING_BREAKS.sub("", text) if pieces[-1].endswith("\n") else text)
    if text:
        pieces.append(text)
