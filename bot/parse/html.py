"""Reads HTML with Beautiful Soup."""

import re
import warnings

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning

from bot.parse.decoding import storable

_BLOCKS = ("blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "title", "tr")
# Two markers, which `storable` keeps out of the page's own text.
_BLOCK_EDGE, _SOURCE_NEWLINE = "\0", "\r"
_WRAP = re.compile(r"(?<![ \t])[ \t]*+\n[ \t\n]*+")
_BLOCK_EDGES = re.compile(r"\n?\r?\0[\0\r]*+")

# It warns when HTML looks like a URL or like XML, which is not ours to fix.
warnings.filterwarnings("ignore", category=UnusualUsageWarning)


def parse_html(markup: str) -> BeautifulSoup:
    return BeautifulSoup(storable(markup), "lxml")


def text_of(element: Tag) -> str:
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
