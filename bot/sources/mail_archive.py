"""Reads mail-archive.com: its feed names the newest messages, and their numbers lead to the rest."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from urllib.parse import quote

from bot.clock import Clock
from bot.errors import SourceError
from bot.model import Record
from bot.parse.decoding import to_text
from bot.parse.mail import id_and_date
from bot.parse.pages.mail_archive import MESSAGE_LINK, mails_on_page, records_of
from bot.sources.archive_client import TRIES, ArchiveClient, HttpResponse
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import FetchedMail, batches
from bot.sources.http import display_url
from bot.sources.set_aside import SetAside

_FEED_LINK = re.compile(r"<link\b[^<]{0,2000}")
_WHOLE_FEED = re.compile(r"</(?:rss|feed|rdf:RDF)>")
# Numbers follow arrival, not dates, so one old date does not end the backfill.
_OLD_IN_A_ROW = 5
_GONE_IN_A_ROW = 100


class MailArchive:
    """A list there. Its bookmark has the newest number at the first and last pulls, and the backfill's."""

    def __init__(
        self, http: ArchiveClient, clock: Clock, *, url: str, address: str, backfill_days: int
    ) -> None:
        self._http = http
        self._clock = clock
        self._url = f"{url.rstrip('/')}/{quote(address, safe='@')}"
        self._backfill_days = backfill_days

    def check(self) -> None:
        if numbers := self._feed():
            self._message(max(numbers))

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        set_aside = SetAside(bookmark, self._feed)
        return set_aside.recorded_in(self._batches(set_aside.own_bookmark, unseen, set_aside))

    def _batches(self, bookmark: Bookmark, unseen: UnseenFilter, set_aside: SetAside) -> Iterator[Batch]:
        listed = self._feed()
        newest = max(listed, default=-1)
        state = dict(bookmark) or {
            "started": self._clock.now().isoformat(),
            "first": newest,
            "newest": newest,
            "next": newest,
            "days": 0,
        }
        # A number that is still in the feed is tried again, in case its page came later.
        numbers = {*range(state["newest"] + 1, newest + 1), *(n for n in listed if n > state["first"])}
        wanted = unseen([str(number) for number in sorted(numbers)]) if numbers else []
        found = (
            mail
            for name in wanted
            if name not in set_aside
            for mail in set_aside.fetch(name, partial(self._message, int(name)), polled=True)
            if mail.record
        )
        yield from batches(found, polled=True)
        state["newest"] = max(newest, state["newest"])
        yield Batch(bookmark=state)
        yield from set_aside.retry(lambda name, _: self._message(int(name), tries=1))
        if state["days"] < self._backfill_days:
            yield from batches(self._older(state, set_aside), polled=False)

    def _older(self, state: Bookmark, set_aside: SetAside) -> Iterator[FetchedMail]:
        started, days = min(datetime.fromisoformat(state["started"]), self._clock.now()), self._backfill_days
        number = following = state["next"]
        old = gone = done = 0
        while number >= 0 and old < _OLD_IN_A_ROW and gone < _GONE_IN_A_ROW:
            get = partial(self._message, number)
            fetched = () if str(number) in set_aside else set_aside.fetch(str(number), get, polled=False)
            record = next((mail.record for mail in fetched), None)
            number -= 1
            gone = 0 if record else gone + 1
            at = id_and_date(record.data)[1] if record else None
            if at and at < started - timedelta(days=days):
                old += 1
            elif record:
                old, following, done = 0, number, max(done, (started - at).days if at else 0)
                yield FetchedMail(str(number + 1), record, {**state, "next": number}, (done, days), slow=True)
        yield FetchedMail(None, None, {**state, "next": following, "days": days}, (days, days))

    def _feed(self) -> set[int]:
        response = self._http.get(f"{self._url}/maillist.xml", allow=[404], validate=_is_feed)
        if response.status == 404:
            raise SourceError(f"There is no list at {display_url(self._url)}.", "Check the list's address.")
        links = _FEED_LINK.findall(to_text(response.body.read()))
        return {int(found[1]) for link in links if (found := MESSAGE_LINK.search(link))}

    def _message(self, number: int, tries: int = TRIES) -> Record | None:
        response = self._http.get(
            f"{self._url}/msg{number:05}.html", allow=[404, 410], validate=_is_message, tries=tries
        )
        return records_of(to_text(response.body.read()))[0] if response.status == 200 else None


def _is_feed(response: HttpResponse) -> str | None:
    return None if _WHOLE_FEED.search(to_text(response.body.read())) else "is not a whole RSS feed"


def _is_message(response: HttpResponse) -> str | None:
    mails = mails_on_page(to_text(response.body.read()))
    return None if mails and mails[0].complete else "is not a whole message page in any known markup"
