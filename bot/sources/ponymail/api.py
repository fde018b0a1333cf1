"""Calls Pony Mail's endpoints. Times here are epoch seconds, as its own are."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from email.utils import formatdate
from io import BufferedIOBase
from typing import Any, NamedTuple

from bot import limits
from bot.errors import SourceError
from bot.model import Record
from bot.parse.mail_dates import parse_date
from bot.sources.archive_client import TRIES, ArchiveClient, HttpResponse
from bot.sources.http import TooLargeError, display_url

log = logging.getLogger(__name__)

HOUR = 3600
DAY = 24 * HOUR
FAR_FUTURE = 84_000 * DAY  # the year 2199
ALL_TIME = "lte=50y"


class ListedMail(NamedTuple):
    """A mail as a listing shows it."""

    epoch: int  # of its Date header, not of its arrival
    id: str
    message_id: str
    subject: str
    preview: str  # the body's first 200 characters


@dataclass(frozen=True, slots=True)
class MailListing:
    entries: list[ListedMail]  # oldest first
    months: Mapping[str, int] | None  # the whole list's mail, past any period or cap; None if "no change"
    now: int | None  # by the server's clock

    @property
    def total(self) -> int | None:
        return None if self.months is None else sum(self.months.values())


def day_of(epoch: int) -> str:
    return f"{datetime.fromtimestamp(min(max(epoch, 0), FAR_FUTURE), UTC):%Y-%m-%d}"


def month_of(epoch: int) -> str:
    return day_of(epoch)[:7]


def start_of(month: str) -> int:
    return int(datetime.fromisoformat(f"{month}-01T00:00Z").timestamp())


def days(first: int, last: int) -> str:
    """Name the days of two times and all between. The server leaves out the very first and last second."""
    return f"dfr={day_of(first)}|dto={day_of(last)}"


def period(start: int, end: int) -> str:
    """Name the shortest period that loses no second from `start` until just before `end`."""
    month = month_of(start)
    if start == start_of(month) and month_of(end - 1) == month != month_of(end):
        return month
    return days(start - 1, end)


def lists_of(http: ArchiveClient, url: str) -> dict[str, int]:
    """Return every public list's address, and how much mail it had in the last 90 days."""
    domains: Any = http.json(f"{url.rstrip('/')}/api/preferences.lua")[0].get("lists")
    try:
        return {f"{name}@{domain}": int(n) for domain in domains for name, n in domains[domain].items()}
    except (TypeError, ValueError, AttributeError):
        raise _not_pony_mail(url) from None


def _not_pony_mail(url: str) -> SourceError:
    return SourceError(
        f"{display_url(url)} does not answer as Pony Mail does.",
        "Give the archive's base URL, such as https://lists.apache.org.",
    )


class PonyMailApi:
    """One list on one server."""

    def __init__(self, http: ArchiveClient, url: str, address: str) -> None:
        self._http = http
        self._url = url.rstrip("/")
        self._address = address
        name, _, domain = address.partition("@")
        self._list = {"list": name, "domain": domain}

    def listing(self, within: str, **filters: str) -> MailListing:
        """List a period's mail. The server may cut the listing at its cap, without saying so."""
        data, response = self._stats(within, emailsOnly="", **filters)
        sent = parse_date(response.headers.get("date", ""))
        try:
            now = int(data["unixtime"]) if "unixtime" in data else int(sent.timestamp()) if sent else None
            if data.get("changed") is False:
                return MailListing([], None, now)
            months = {month_of(start_of(month)): int(n) for month, n in data["active_months"].items()}
            return MailListing(sorted(map(_entry, data["emails"])), months, now)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise _not_pony_mail(self._url) from None

    def count(self, within: str) -> int:
        """Return how long a listing would be, for a twentieth of its bytes."""
        return len(self._stats(within, quick="")[0].get("emails") or ())

    def require_list(self, listing: MailListing) -> None:
        """Raise if the list does not exist. A mistyped one only shows no month with mail."""
        if listing.months != {}:
            return
        if self._address not in (lists := lists_of(self._http, self._url)):
            raise self._unknown(list(lists))

    @contextmanager
    def mbox(
        self, within: str, *, limit: int = limits.DOWNLOAD_BYTES, **filters: str
    ) -> Iterator[BufferedIOBase]:
        """Download a period, once: some always stall. It has no cap, but may stop anywhere under a 200."""
        params = {**self._list, "d": within, **filters}
        with self._http.download(f"{self._url}/api/mbox.lua", params, limit=limit, tries=1) as response:
            yield response.body

    def mail(self, entry: ListedMail, tries: int = TRIES) -> Record | None:
        """Fetch one mail, or return None if the archive will not give it."""
        params = {"id": entry.id}
        try:
            response = self._http.get(
                f"{self._url}/api/source.lua",
                params,
                allow=[404],
                limit=limits.MAIL_BYTES,
                validate=_is_mail,
                tries=tries,
            )
        except TooLargeError as error:
            log.warning("Skipped mail %r of %s. %s", entry.id, self._address, error.cause)
            return None
        if response.status == 200:
            return Record(response.body.read())
        # Once an admin has edited a mail, its source is withheld but its text is not.
        data, _ = self._http.json(f"{self._url}/api/email.lua", params, allow=[404])
        return Record(_rebuilt(entry, data)) if data else None

    def _stats(self, within: str, **params: str) -> tuple[dict[str, Any], HttpResponse]:
        if not all(self._list.values()) or "*" in self._address or self._address.count("@") > 1:
            raise self._unknown(list(lists_of(self._http, self._url)))
        return self._http.json(f"{self._url}/api/stats.lua", {**self._list, "d": within, **params})

    def _unknown(self, lists: list[str]) -> SourceError:
        wanted = self._address.lower()
        siblings = [one for one in lists if one.partition("@")[2] == wanted.partition("@")[2]]
        close = get_close_matches(wanted, siblings or lists, n=3, cutoff=0 if siblings else 0.6)
        return SourceError(
            f"{display_url(self._url)} has no public list {self._address}.",
            f"Did you mean {' or '.join(close)}?" if close else "Write it as list@project.apache.org.",
        )


def _entry(listed: Mapping[str, Any]) -> ListedMail:
    message_id, subject, preview = (str(listed.get(key) or "") for key in ("message-id", "subject", "body"))
    return ListedMail(int(listed["epoch"]), str(listed["id"]), message_id.strip(), subject, preview)


def _is_mail(response: HttpResponse) -> str | None:
    start = response.body.read(200).lstrip()
    return "sent something else where a mail was due" if start[:1] in (b"", b"<") else None


def _rebuilt(entry: ListedMail, data: Mapping[str, Any]) -> bytes:
    def line(text: object) -> str:
        return " ".join(str(text or "").split())

    head = [
        f"From: {line(data.get('from_raw') or data.get('from'))}",
        f"Subject: {line(entry.subject)}",
        f"Date: {formatdate(min(max(entry.epoch, 0), FAR_FUTURE), usegmt=True)}",
        f"Message-ID: {line(entry.message_id)}",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: 8bit",
    ]
    return "\n".join([*head, "", str(data.get("body") or "")]).encode(errors="replace")
