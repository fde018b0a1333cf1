"""Reads Pipermail, Mailman 2's archive: an index page, and a growing mbox for each month or other period."""

import calendar
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from bot.clock import Clock
from bot.parse.decoding import parse_html, to_text
from bot.parse.mail import id_and_date
from bot.sources.archive_client import ArchiveClient, HttpResponse
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import batches, content_id, unseen_mail
from bot.sources.http import display_url
from bot.sources.mbox import split_download

_VOLUME_LINK = re.compile(r"(?:\./)?([\w-]{4,40})\.txt(?:\.gz)?")
_MONTHS = "January February March April May June July August September October November December"
_LATE = timedelta(days=7)  # A volume goes by the Date header, so late mail joins the one before.
_RECHECK = timedelta(hours=1)  # Last-Modified cannot tell two changes in one second apart.

Validators = dict[str, str]  # the request headers that ask whether a file has changed


class _Volume(NamedTuple):
    first: date
    last: date
    name: str


class Pipermail:
    """A list on Pipermail. Its bookmark has each file's validators, and the volumes left to backfill."""

    def __init__(self, http: ArchiveClient, clock: Clock, *, url: str, backfill_days: int) -> None:
        self._http = http
        self._clock = clock
        self._url = url.removesuffix("index.html").rstrip("/")
        self._backfill_days = backfill_days

    def check(self) -> None:
        self._index({})

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        now = self._clock.now()
        state = dict(bookmark) or {"started": now.timestamp(), "polled": now.timestamp(), "days": -1}
        for key in ("started", "polled"):  # in case the clock was ahead
            state[key] = min(state[key], now.timestamp())
        files: dict[str, Validators] = dict(state.get("files", {}))
        pending: list[str] = state.get("pending", [])
        polled, deeper = datetime.fromtimestamp(state["polled"], UTC), self._backfill_days > state["days"]
        # The index is rewritten with every mail, so most polls end here.
        response = self._index({} if deeper or now - polled >= _RECHECK else state.get("index", {}))
        if response.status == 200:
            volumes = _volumes(response)
            for volume in reversed(volumes) if bookmark else ():
                if volume.last >= (polled - _LATE).date() and volume.name not in pending:
                    files[volume.name] = yield from self._read(volume.name, files, state, unseen, polled=True)
            if deeper:
                state["days"] = self._backfill_days
                pending = [one.name for one in volumes if one.last >= (_floor(state) - timedelta(1)).date()]
                files = {name: files[name] for name in files.keys() - pending}
                state["total"] = len(pending)
            state |= {
                "polled": now.timestamp(),
                "index": _validators(response),
                "files": files,
                "pending": pending,
            }
        yield Batch(bookmark=state)
        for place, name in enumerate(pending, 1):
            files = files | {name: (yield from self._read(name, files, state, unseen, polled=False))}
            progress = state["total"] - len(pending) + place, state["total"]
            yield Batch(bookmark={**state, "files": files, "pending": pending[place:]}, progress=progress)

    def _index(self, validators: Validators) -> HttpResponse:
        return self._http.get(f"{self._url}/", headers=validators, allow=[304], validate=_is_index)

    def _read(
        self, name: str, files: dict[str, Validators], state: Bookmark, unseen: UnseenFilter, *, polled: bool
    ) -> Generator[Batch, None, Validators]:
        known, floor = files.get(name, {}), _floor(state)
        # Where both exist, the .gz that the index links to is rebuilt only nightly.
        for url, absent in ((f"{self._url}/{name}.txt", [403, 404]), (f"{self._url}/{name}.txt.gz", [])):
            with self._http.download(url, headers=known, allow=[304, *absent]) as response:
                if response.status == 200:
                    mails = split_download(response.body, display_url(url))
                    recent = (mail for mail in mails if (id_and_date(mail)[1] or floor) >= floor)
                    yield from batches(unseen_mail(recent, content_id, unseen), polled=polled)
                    return _validators(response)
                if response.status == 304:
                    break
        return known


def _floor(state: Bookmark) -> datetime:
    return datetime.fromtimestamp(state["started"], UTC) - timedelta(days=state["days"])


def _validators(response: HttpResponse) -> Validators:
    if etag := response.headers.get("etag"):
        return {"If-None-Match": etag}
    changed = response.headers.get("last-modified")
    # A file changed in the second that it was sent may change again in that second, unseen.
    return {"If-Modified-Since": changed} if changed and changed != response.headers.get("date") else {}


def _is_index(response: HttpResponse) -> str | None:
    page = response.body.read()
    response.body.seek(0)
    if b"</html>" in page.lower() and (_volumes(response) or b"there are no archives" in page):
        return None
    return "is not a whole Pipermail index: it should link to files such as 2026-May.txt.gz"


def _volumes(index: HttpResponse) -> list[_Volume]:
    """Return the volumes that the index links to, newest first."""
    links = parse_html(to_text(index.body.read()))("a", href=True)
    names = {found[1] for link in links if (found := _VOLUME_LINK.fullmatch(str(link["href"])))}
    return sorted(filter(None, map(_volume, names)), reverse=True)


def _volume(name: str) -> _Volume | None:
    """Parse a volume's name: 2026-May, 2026q2, 2026, Week-of-Mon-20260518 or 20260518."""
    with suppress(ValueError, OverflowError):
        if daily := re.fullmatch(r"(Week-of-Mon-)?([0-9]{8})", name):
            first = date.fromisoformat(daily[2])
            return _Volume(first, first + timedelta(days=6 if daily[1] else 0), name)
        if longer := re.fullmatch(r"([0-9]{4})(?:-(\w+)|q([1-4]))?", name):
            year, start, end = int(longer[1]), 1, 12
            if longer[2]:
                start = end = _MONTHS.split().index(longer[2]) + 1
            elif longer[3]:
                start, end = 3 * int(longer[3]) - 2, 3 * int(longer[3])
            return _Volume(date(year, start, 1), date(year, end, calendar.monthrange(year, end)[1]), name)
    return None
