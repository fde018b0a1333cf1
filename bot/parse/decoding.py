"""Turns bytes and HTML into text, with Beautiful Soup. That is slow to load, so it is imported on use."""

import logging
import re
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

# Python has codecs under these names, but they are not charsets, and a mail can declare anything.
_NOT_CHARSETS = ("idna", "punycode", "raw_unicode_escape", "unicode_escape")
_BLOCKS = ("blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "title", "tr")
# Two markers, which `storable` keeps out of the page's own text.
_BLOCK_EDGE, _SOURCE_NEWLINE = "\0", "\r"
_WRAP = re.compile(r"(?<![ \t])[ \t]*+\n[ \t\n]*+")
_BLOCK_EDGES = re.compile(r"\n?\r?\0[\0\r]*+")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of lost characters even in empty input.


def to_text(data: bytes, charset: str | None = None) -> str:
    """Decode by the declared charset, else by a byte-order mark, else as UTF-8, else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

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


def parse_html(markup: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup, UnusualUsageWarning

    # It warns when HTML looks like a URL or like XML, which is not ours to fix.
    warnings.filterwarnings("ignore", category=UnusualUsageWarning)
    return BeautifulSoup(storable(markup), "lxml")


def text_of(element: "Tag") -> str:
    """Return the text in an element, with lines broken where a browser breaks them. Edits the element."""
    for line_break in element("br"):
        line_break.string = "\n"
    for block in element(_BLOCKS):
        block.insert(0, _BLOCK_EDGE)
        block.append(_BLOCK_EDGE)
    verbatim = {id(string) for tag in element(["pre", "br"]) for string in tag.strings}
    text = "".join(
        string if id(string) in verbatim else _WRAP.sub(_SOURCE_NEWLINE, string) for string in element.strings
    )
    text = _BLOCK_EDGES.sub("\n", text).replace("\n" + _SOURCE_NEWLINE, "\n").replace(_SOURCE_NEWLINE, " ")
    return text.replace("\xa0", " ").strip("\n")


def page_text(markup: str) -> str:
    """Return the text of a saved page, less the editors and menus that a signed-in reader's copy has."""
    page = parse_html(markup)
    for unseen in page(["textarea", "select", "details-menu", "action-menu", "tool-tip"]):
        unseen.extract()
    return text_of(page)
