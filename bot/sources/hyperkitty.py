"""Reads HyperKitty, Mailman 3's archive: its API lists what has arrived, and its export gives the mail."""

import logging
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from urllib.parse import quote

from bot.clock import Clock
from bot.errors import SourceError
from bot.parse.mail import id_and_date
from bot.sources.archive_client import ArchiveClient
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import FetchedMail, batches, unseen_mail
from bot.sources.http import display_url
from bot.sources.mbox import split_download

log = logging.getLogger(__name__)

_PAGE = 100
_REMEMBERED_ARRIVALS = 10  # more than one, since an admin can delete mail
_STEP_DAYS = 30
_DAY = timedelta(days=1)
_FAR_FUTURE = date(2199, 1, 1)


class _Arrival(NamedTuple):
    id: str
    day: date  # of its Date header, in UTC


class HyperKitty:
    """A list on HyperKitty. Its bookmark has the latest arrivals, its size and the backfill's day."""

    def __init__(
        self, http: ArchiveClient, clock: Clock, *, url: str, address: str, backfill_days: int
    ) -> None:
        self._http = http
        self._clock = clock
        self._url = url.rstrip("/")
        self._list = f"list/{quote(address, safe='@')}"
        self._address = address
        self._backfill_days = backfill_days

    def check(self) -> None:
        self._require_list()
        today = self._clock.now().date()
        for _ in self._export(today, today + _DAY):
            break

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        if not bookmark:
            self._require_list()
        count, latest = self._page(0)
        state = {
            "started": self._clock.now().date().isoformat(),
            "covered": _FAR_FUTURE.isoformat(),
            **bookmark,
        }
        if bookmark and (arrivals := list(self._arrivals(bookmark, count, latest))):
            fresh = set(unseen([one.id for one in arrivals]))
            wanted = {one.id: one.day for one in arrivals if one.id in fresh}
            yield from batches(self._fetch(wanted), polled=True)
        state |= {"count": count, "latest": [one.id for one in latest[:_REMEMBERED_ARRIVALS]]}
        yield Batch(bookmark=state)
        yield from self._backfill(state, unseen)

    def _arrivals(self, bookmark: Bookmark, count: int, page: list[_Arrival]) -> Iterator[_Arrival]:
        offset = 0
        while page:
            for arrival in page:
                if arrival.id in bookmark["latest"]:
                    return
                yield arrival
            offset += len(page)
            page = self._page(offset)[1] if offset < min(count, count - bookmark["count"] + _PAGE) else []

    def _fetch(self, wanted: dict[str, date]) -> Iterator[FetchedMail]:
        for margin in (timedelta(), _DAY):  # The second round is for a server that counts days otherwise.
            for start, end in _runs(sorted(set(wanted.values()))):
                mails = self._export(start - margin, end + margin)
                for found in unseen_mail(
                    mails, _message_id, lambda ids: [one for one in ids if one in wanted]
                ):
                    del wanted[str(found.id)]
                    yield found
        if wanted:
            log.warning("%s lists %d mails that its export lacks.", self._address, len(wanted))

    def _backfill(self, state: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        started, end = date.fromisoformat(state["started"]), date.fromisoformat(state["covered"])
        floor = started - timedelta(days=self._backfill_days)
        while self._backfill_days and end > floor:
            start = max(min(end, started) - timedelta(days=_STEP_DAYS), floor)
            yield from batches(unseen_mail(self._export(start, end), _message_id, unseen), polled=False)
            progress = (started - start).days, self._backfill_days
            yield Batch(bookmark={**state, "covered": start.isoformat()}, progress=progress)
            end = start

    def _require_list(self) -> None:
        """Raise if the list does not exist. Asking for its mail would only give a 500."""
        if not self._http.json(f"{self._url}/api/{self._list}/", {"format": "json"}, allow=[404])[0]:
            raise SourceError(
                f"{display_url(self._url)} has no list {self._address}.",
                "Check the address, and that the URL is the part before /list/.",
            )

    def _page(self, offset: int) -> tuple[int, list[_Arrival]]:
        """Return the list's size, and a page of its mail, the last to arrive first."""
        params = {"format": "json", "limit": str(_PAGE), "offset": str(offset)}
        data, _ = self._http.json(f"{self._url}/api/{self._list}/emails/", params)
        try:
            return int(data["count"]), [
                _Arrival(_bare(one["message_id"]), datetime.fromisoformat(one["date"]).astimezone(UTC).date())
                for one in data["results"]
            ]
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise SourceError(
                f"{display_url(self._url)} does not answer as HyperKitty does.", "Check the URL."
            ) from None

    def _export(self, start: date, end: date) -> Iterator[bytes]:
        """Yield the mail from the day `start` until just before `end`."""
        url, days = f"{self._url}/{self._list}/export/mail.mbox.gz", {"start": str(start), "end": str(end)}
        with self._http.download(url, days, allow=[400]) as response:
            if response.status == 400:
                raise SourceError(
                    f"{display_url(self._url)} does not export mail.",
                    "Ask its admin to set HYPERKITTY_MBOX_EXPORT, or subscribe and read the list by IMAP.",
                )
            if not response.body.read(1):  # Even no mail is some bytes of gzip.
                raise SourceError(f"{display_url(url)} came empty.", "The next pull tries again.")
            response.body.seek(0)
            yield from split_download(response.body, display_url(url))


def _bare(message_id: str) -> str:
    return message_id.strip().strip("<>")


def _message_id(mail: bytes) -> str:
    """Return a mail's id. Its content will not do, since every export gives it a new MIME boundary."""
    return _bare(id_and_date(mail)[0])


def _runs(days: list[date]) -> list[tuple[date, date]]:
    """Join neighbouring days into periods, so that each takes one export."""
    runs: list[tuple[date, date]] = []
    for day in days:
        start = runs.pop()[0] if runs and runs[-1][1] == day else day
        runs.append((start, min(day, _FAR_FUTURE) + _DAY))
    return runs
