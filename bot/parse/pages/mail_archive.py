"""Reads the mail out of pages of mail-archive.com and Pipermail."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.errors import InputError
from bot.model import PagePosition, Record, RecordFormat
from bot.parse.decoding import parse_html, text_of
from bot.parse.mail_dates import parse_date
from bot.parse.pages.listing import page_name

if TYPE_CHECKING:
    from bs4 import Tag

MESSAGE_LINK = re.compile(r"\bmsg([0-9]{1,9})\.html")
_BODY_CLASSES = {"msgbody", "msgfragment", "articlebody"}
_FOOTER_CLASSES = {"msgbuttons", "tslicelist", "aside", "footer"}
_ARTICLE = "<!--beginarticle-->"


@dataclass(slots=True)
class PageMail:
    """A mail as a page shows it."""

    subject: str = ""
    number: int | None = None  # from its link, on a search page
    date: str | None = None
    body: str | None = None
    complete: bool = False  # the page goes on after its body, so it was not cut off inside it

    def record(self, position: PagePosition) -> Record:
        has_time = self.date and ":" in self.date and parse_date(self.date)  # a search shows only the day
        date = self.date if has_time else None
        head = "".join(
            f"{name}: {text}\n" for name, text in (("Subject", self.subject), ("Date", date)) if text
        )
        data = f"{head}\n{self.body}\n".encode()
        return Record(data, RecordFormat.EXCERPT, page_position=None if date else position)


def records_of(html: str) -> list[Record]:
    """Return one excerpt for each mail on a saved page."""
    mails = mails_on_page(html)
    if not mails:
        raise InputError(
            "The page is not a message or a search result of mail-archive.com.",
            "Save a msgNNNNN.html page, or a search that shows the messages' text.",
        )
    page = page_name("".join(mail.body or "" for mail in mails))
    # Messages are numbered as they arrive. Without numbers, take the page to be newest first.
    numbered = all(mail.number is not None for mail in mails)
    oldest_first = sorted(mails, key=lambda mail: mail.number or 0) if numbered else mails[::-1]
    order = {id(mail): index for index, mail in enumerate(oldest_first)}
    return [mail.record(PagePosition(page, order[id(mail)])) for mail in mails]


def mails_on_page(html: str) -> list[PageMail]:
    """Return the mails on a page. A subject starts one, and the next date and body are that mail's."""
    soup = parse_html(html)
    for hidden in soup.select("[data-cfemail]"):
        hidden.string = _unscramble(str(hidden["data-cfemail"])) or hidden.text
    mails = [PageMail()]
    for tag in soup.find_all():
        mail = mails[-1]
        classes = {name.lower() for key in ("class", "itemprop") for name in tag.get_attribute_list(key)}
        if mail.body is not None and classes & _FOOTER_CLASSES:
            break  # Below the mail come the subjects of its thread, and forms.
        is_search_result = mail.number is not None and tag.name in ("blockquote", "pre")
        if "subject" in classes:
            link = MESSAGE_LINK.search(" ".join(str(anchor["href"]) for anchor in tag("a", href=True)))
            mails.append(PageMail(_one_line(tag), int(link[1]) if link else None))
        elif mail.body is None and mail.date is None and "date" in classes:
            mail.date = _one_line(tag)
        elif mail.body is None and (classes & _BODY_CLASSES or is_search_result):
            mail.complete = any(element.find_next_sibling() for element in (tag, *tag.parents))
            mail.body = text_of(tag).strip()
    return [mail for mail in mails if mail.body is not None]


def _one_line(tag: "Tag") -> str:
    return " ".join(tag.text.split())


def _unscramble(code: str) -> str:
    """Restore an address that Cloudflare hid by XORing each byte with the first."""
    try:
        key, *rest = bytes.fromhex(code)
    except ValueError:
        return ""
    return bytes(byte ^ key for byte in rest).decode(errors="replace")


def pipermail_record(html: str) -> Record | None:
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
