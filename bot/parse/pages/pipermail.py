"""Reads the mail out of a saved Pipermail message page."""

from bot.model import Record
from bot.parse.html import parse_html, text_of

_ARTICLE = "<!--beginarticle-->"


def record_of(html: str) -> Record | None:
    """Return the mail that a page shows, or None unless it is Pipermail's."""
    above, found, below = html.partition(_ARTICLE)
    heading, body = parse_html(above).h1 if found else None, parse_html(below).pre if found else None
    if heading is None or body is None:
        return None

    def next_text(tag: str) -> str:
        element = heading.find_next(tag)
        return " ".join(element.get_text().split()) if element else ""

    headers = {
        "From": f"{next_text('a')} ({next_text('b')})",
        "Subject": " ".join(heading.get_text().split()),
        "Date": next_text("i"),
        "Content-Type": "text/plain; charset=utf-8",
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    return Record(f"{head}\n{text_of(body)}\n".encode())
