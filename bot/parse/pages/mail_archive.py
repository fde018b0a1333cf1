"""Mail out of mail-archive.com's message and search pages. Their markup is only partly known."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser

from bot.errors import InputError
from bot.model import PagePosition, Record, RecordFormat
from bot.parse.pages.listing import page_name
from bot.parse.raw_headers import moment

MESSAGE_LINK = re.compile(r"\bmsg([0-9]{1,9})\.html")
_BODY_MARKS = {"msgbody", "msgfragment", "articlebody"}
_FOOT_MARKS = {"msgbuttons", "tslicelist", "aside", "footer"}
# `html.parser` takes quadratic time over tags and comments that never end.
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z][^<>]{0,4000}+>)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<![^<>]*+>", re.DOTALL)


@dataclass(slots=True)
class PageMail:
    """A mail as a page shows it."""

    parts: dict[str, list[str]] = field(default_factory=dict)
    number: int | None = None
    whole: bool = False  # the page went on past its body

    def line(self, part: str) -> str:
        return " ".join("".join(self.parts.get(part, ())).split())

    @property
    def date(self) -> str:
        """Empty on a search page, which shows only the day."""
        return self.line("date") if moment(self.line("date")) else ""

    def record(self, page_position: PagePosition) -> Record:
        head = [
            f"{name}: {text}\n"
            for name, text in (("Subject", self.line("subject")), ("Date", self.date))
            if text
        ]
        body = "".join(self.parts["body"]).replace("\xa0", " ").strip()
        data = f"{''.join(head)}\n{body}\n".encode(errors="replace")
        return Record(data, RecordFormat.EXCERPT, page_position=None if self.date else page_position)


def records_of(html: str) -> list[Record]:
    """One excerpt for each mail on a saved page."""
    mails = mails_on_page(html)
    if not mails:
        raise InputError(
            "The page is not a message or a search result of mail-archive.com.",
            "Save a msgNNNNN.html page, or a search that shows the messages' text.",
        )
    page = page_name("".join(mail.line("body") for mail in mails))
    # Messages are numbered as they arrive. Without numbers, take the page to be newest first.
    numbered = all(mail.number is not None for mail in mails)
    ranked = sorted(mails, key=lambda mail: mail.number or 0) if numbered else mails[::-1]
    places = {id(mail): place for place, mail in enumerate(ranked)}
    return [mail.record(PagePosition(page, places[id(mail)])) for mail in mails]


def mails_on_page(html: str) -> list[PageMail]:
    page = _Page()
    with suppress(ValueError):  # a character reference of thousands of digits
        page.feed(_NO_TAG.sub("&lt;", _COMMENT.sub("", html)))
        page.close()
    return [mail for mail in page.mails if "body" in mail.parts]


class _Page(HTMLParser):
    """A subject begins a mail, and the first date and the first body after it are that mail's."""

    def __init__(self) -> None:
        super().__init__()
        self.mails: list[PageMail] = []
        self._part = self._tag = ""  # what is being read, and the element that holds it
        self._depth = 0
        self._muted = ""  # the element whose text is not shown
        self._over = False  # Below the mail come the subjects of its thread, and forms.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        marks = set(f"{values.get('class', '')} {values.get('itemprop', '')}".lower().split())
        if marks & _FOOT_MARKS and self.mails and "body" in self.mails[-1].parts:
            self._end()
            self._over = True
        if self._over:
            return
        if self._part:
            self._inside(tag, values)
        elif part := self._begun(tag, marks):
            if part == "subject" or not self.mails:
                self.mails.append(PageMail())
            self.mails[-1].parts[part] = []
            self._part, self._tag, self._depth = part, tag, 1

    def handle_endtag(self, tag: str) -> None:
        if tag == self._muted:
            self._muted = ""
        if self._part and tag == self._tag:
            self._depth -= 1
            if not self._depth:
                self._end()
        elif tag in ("p", "div"):
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if self._part and not self._muted:
            self.mails[-1].parts[self._part].append(data)

    def _begun(self, tag: str, marks: set[str]) -> str:
        if "subject" in marks:
            return "subject"
        if not self.mails:
            return "body" if "msgbody" in marks else ""
        mail = self.mails[-1]
        if mail.whole:
            return ""
        if "date" in marks and "date" not in mail.parts:
            return "date"
        result = mail.number is not None and tag in ("blockquote", "pre")
        return "body" if marks & _BODY_MARKS or result else ""

    def _inside(self, tag: str, values: dict[str, str]) -> None:
        self._depth += tag == self._tag
        if self._part == "subject" and (link := MESSAGE_LINK.search(values.get("href", ""))):
            self.mails[-1].number = int(link[1])
        if tag == "br":
            self.handle_data("\n")
        elif tag in ("script", "style"):
            self._muted = tag
        elif address := _unscrambled(values.get("data-cfemail", "")):
            self.handle_data(address)
            self._muted = tag

    def _end(self) -> None:
        self.mails[-1].whole |= self._part == "body"
        self._part = self._muted = ""


def _unscrambled(code: str) -> str:
    """Cloudflare hides whatever looks like an address, each byte XORed with the first."""
    try:
        key, *rest = bytes.fromhex(code)
    except ValueError:
        return ""
    return bytes(byte ^ key for byte in rest).decode(errors="replace")
