"""Fetches every unseen mail of a period, despite the server's cap on listings and its incomplete exports."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BufferedIOBase
from itertools import groupby

from bot.errors import SourceError
from bot.sources.base import UnseenFilter
from bot.sources.batches import FetchedMail, content_id, unseen_mail
from bot.sources.mbox import split
from bot.sources.ponymail.api import (
    DAY,
    FAR_FUTURE,
    ListedMail,
    MailListing,
    PonyMailApi,
    day_of,
    days,
    month_of,
    period,
    start_of,
)
from bot.sources.ponymail.mbox_cache import MboxCache, listing_key
from bot.sources.set_aside import SetAside

# An mbox repeats the seen mail of its days, so a poll takes one only to catch up after downtime.
_MAX_SINGLE_FETCHES_IN_POLL = 100
_MAX_SINGLE_FETCHES_IN_BACKFILL = 3
_MAX_FAILED_EXPORTS = 3  # in one period; each may cost a time-out
_CAPPED_DAY_TRIES = 4

TimedMail = tuple[int, FetchedMail]


class PeriodFetcher:
    """Fetches for one pull. A period runs from `start` until just before `end`."""

    def __init__(
        self, api: PonyMailApi, unseen: UnseenFilter, set_aside: SetAside, *, backfill: bool
    ) -> None:
        self._api = api
        self._unseen = unseen
        self._set_aside = set_aside
        self._backfill = backfill
        self._max_single_fetches = (
            _MAX_SINGLE_FETCHES_IN_BACKFILL if backfill else _MAX_SINGLE_FETCHES_IN_POLL
        )
        self._longest = 0  # No listing shorter than the longest can have hit the cap.
        self._cap: int | None = None

    def wanted(self, listing: MailListing, start: int, end: int = FAR_FUTURE) -> list[ListedMail]:
        """Return the mails of a listing that are in the period and not yet stored."""
        inside = {
            entry.id: entry
            for entry in listing.entries
            if start <= entry.epoch < end and entry.id not in self._set_aside
        }
        fresh = [inside[name] for name in self._unseen(list(inside))] if inside else []
        aliases = [_alias(entry.message_id, entry.epoch) for entry in fresh]
        unexported = set(self._unseen(aliases)) if fresh else set()
        return [entry for entry, alias in zip(fresh, aliases, strict=True) if alias in unexported]

    def all_of(self, start: int, end: int, listing: MailListing | None = None) -> Iterator[TimedMail]:
        """Fetch a period, halving it for as long as its listing hits the cap."""
        listing = listing or self._api.listing(period(start, end))
        if not self._capped(listing, start, end):
            yield from self.fetch(self.wanted(listing, start, end), listing)
            return
        if (middle := _middle(start, end, listing.now)) is None:
            yield from self._fetch_capped_day(start, end, listing)
            return
        halves = [(start, middle), (middle, end)]
        for half in reversed(halves) if self._backfill else halves:
            yield from self.all_of(*half)

    def fetch(self, wanted: list[ListedMail], listing: MailListing) -> Iterator[TimedMail]:
        """Fetch listed mail by mbox where that pays, and what an mbox lacks by day, then one by one."""
        with tempfile.TemporaryFile() as spool:
            cache = MboxCache(self._api, spool, listing.entries if wanted else ())
            exports_left = _MAX_FAILED_EXPORTS
            if len(wanted) > self._max_single_fetches and not cache.download(wanted):
                exports_left -= 1
            for _, group in groupby(sorted(wanted, reverse=self._backfill), lambda entry: entry.epoch // DAY):
                day = list(group)
                missing = [entry for entry in day if entry not in cache]
                if len(missing) > self._max_single_fetches and exports_left and not cache.download(missing):
                    exports_left -= 1
                for entry in day:
                    yield from ((entry.epoch, mail) for mail in self._one(entry, cache))

    def _one(self, entry: ListedMail, cache: MboxCache) -> Iterable[FetchedMail]:
        if entry in cache:
            return [FetchedMail(entry.id, cache.take(entry))]
        get = partial(self._api.mail, entry)
        return self._set_aside.fetch(
            entry.id, get, polled=not self._backfill, details=entry._replace(preview="")
        )

    def _capped(self, listing: MailListing, start: int, end: int) -> bool:
        """Return whether a listing hit the cap. The cap is unpublished, but a longer listing disproves it."""
        hits, months = len(listing.entries), listing.months or {}
        listed = sum(month_of(start) <= month_of(e.epoch) <= month_of(end - 1) for e in listing.entries)
        held = sum(n for month, n in months.items() if month_of(start) <= month <= month_of(end - 1))
        if hits < max(self._longest, 2) or listed >= held:
            self._longest = max(self._longest, hits)
            return False
        if hits != self._cap:
            self._longest = max(hits, self._api.count(_period_with_at_least(2 * hits, listing)))
            self._cap = hits if hits == self._longest else None
        return hits == self._cap

    def _fetch_capped_day(self, start: int, end: int, listing: MailListing) -> Iterator[TimedMail]:
        """Fetch a day that has more mail than a listing shows, from its mbox.

        With no complete listing to compare, an export counts as complete if it reaches the period's last
        second and comes the same twice. That second's mail may be cut, and so is fetched by id.
        """
        within, previous = period(start, end), None
        last = self._last_second(within, listing)
        closing = {(entry.message_id, entry.epoch) for entry in last.entries}
        for _ in range(_CAPPED_DAY_TRIES):
            with suppress(SourceError), self._api.mbox(within) as export:
                checksum = _hash_if_complete(export, {message_id for message_id, _ in closing})
                if checksum and checksum == previous:
                    export.seek(0)
                    yield from ((start, found) for found in self._exported(export, start, end, closing))
                    break
                previous = checksum or previous
        else:
            raise SourceError(
                f"The archive lists only part of the mail of {day_of(start)}, and cuts its export short.",
                "The next pull tries again.",
            )
        yield from self.fetch(self.wanted(last, start, end), last)
        exported = (e for e in self.wanted(listing, start, end) if e not in last.entries)
        yield from ((start, FetchedMail(entry.id, None)) for entry in exported)

    def _exported(
        self, export: BufferedIOBase, start: int, end: int, but: set[tuple[str, int]]
    ) -> Iterator[FetchedMail]:
        """Yield an export's mail. It has no ids, so aliases keep a later listing from calling it new."""
        aliases = []

        def inside() -> Iterator[bytes]:
            for mail in split(export):
                message_id, dated = listing_key(mail)
                epoch = dated or start
                if start <= epoch < end and (message_id, epoch) not in but:
                    aliases.append(_alias(message_id, epoch))
                    yield mail

        yield from unseen_mail(inside(), content_id, self._unseen)
        yield from (FetchedMail(alias, None) for alias in self._unseen(aliases))

    def _last_second(self, within: str, listing: MailListing) -> MailListing:
        """List the mail of a period's last second, by asking for ever later parts with `since`."""
        while True:
            newest = listing.entries[-1].epoch
            later = self._api.listing(within, since=str(newest - 1))
            if not later.entries or later.entries[-1].epoch <= newest:
                entries = {entry for entry in listing.entries + later.entries if entry.epoch == newest}
                return replace(listing, entries=sorted(entries))
            listing = later


def _alias(message_id: str, epoch: int) -> str:
    return content_id(f"{epoch} {message_id}".encode(errors="replace"))


def _hash_if_complete(export: BufferedIOBase, message_ids: set[str]) -> bytes | None:
    """Hash an export. Return None unless it has these mails, and ends as an mbox does."""
    checksum, missing = hashlib.sha256(), set(message_ids)
    for mail in split(export):
        checksum.update(mail)
        missing.discard(listing_key(mail)[0])
    export.seek(max(export.tell() - 2, 0))
    return checksum.digest() if not missing and export.read() == b"\n\n" else None


def _middle(start: int, end: int, now: int | None) -> int | None:
    """Return where to split a period, on a day's first second that can be asked for; None for one day."""
    first = (start - 1) // DAY
    last = (end - 2) // DAY
    if now is not None and first <= now // DAY + 1 < last:
        return (now // DAY + 2) * DAY + 1  # The future is nearly empty, however long it is.
    return (first + last + 1) // 2 * DAY + 1 if last > first else None


def _period_with_at_least(mails: int, listing: MailListing) -> str:
    """Name a period with at least so many mails, if the list has them."""
    months = listing.months or {}
    for month in sorted(months, reverse=True):
        mails -= months[month]
        if mails <= 0:
            break
    return days(start_of(month) - 1, FAR_FUTURE)
