"""Pulls one Pony Mail list: the poll, the hourly sweep for late mail, and the backfill."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from math import ceil

from bot.clock import Clock
from bot.model import Ref
from bot.sources.archive_client import ArchiveClient
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import FetchedMail, batches
from bot.sources.ponymail.api import (
    ALL_TIME,
    DAY,
    FAR_FUTURE,
    HOUR,
    ListedMail,
    MailListing,
    PonyMailApi,
    month_of,
    start_of,
)
from bot.sources.ponymail.fetch import PeriodFetcher, TimedMail
from bot.sources.ponymail.search import ItemSearch, is_opening_by, item_of, items_with_ticket, repos_with
from bot.sources.set_aside import SetAside

_OVERLAP = HOUR  # for mail that took a while to reach the archive
_SWEEP_EVERY = HOUR
_SWEEP_BACK = 7 * DAY  # Moderation can hold mail for days.
_BUSY = 3000  # mails in a sweep, some 2 MB


@dataclass(frozen=True, slots=True)
class _ListBookmark:
    """A list's progress. Its times are by the server's clock, never by a mail's date."""

    started: int
    covered: int  # Mail dated from here on is the poll's; older mail is the backfill's.
    polled: int
    swept: int
    total: int | None  # the list's size at the last poll
    skew: int  # the server's clock less ours
    busy: bool = False
    newest: int = 0  # the date of the latest mail that a poll has listed


class PonyMail:
    def __init__(
        self, http: ArchiveClient, clock: Clock, *, url: str, address: str, backfill_days: int
    ) -> None:
        self._api = PonyMailApi(http, url, address)
        self._clock = clock
        self._backfill_days = backfill_days

    def check(self) -> None:
        self._api.require_list(self._api.listing("lte=1d"))

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        set_aside = SetAside(bookmark, lambda: self._api.listing("lte=1d", since=str(FAR_FUTURE)))
        return set_aside.recorded_in(self._batches(set_aside.own_bookmark, unseen, set_aside))

    def _batches(self, bookmark: Bookmark, unseen: UnseenFilter, set_aside: SetAside) -> Iterator[Batch]:
        backfill = PeriodFetcher(self._api, unseen, set_aside, backfill=True)
        if bookmark:
            poll = PeriodFetcher(self._api, unseen, set_aside, backfill=False)
            state, listing = yield from self._poll(_ListBookmark(**bookmark), poll)
        else:
            state, listing = yield from self._begin(backfill)
        yield Batch(bookmark=asdict(state), polled=bool(bookmark))
        yield from set_aside.retry(lambda id_, listed: self._api.mail(ListedMail(*listed), tries=1))
        yield from self._backfill(state, backfill, listing)

    def look_up(self, ref: Ref, unseen: UnseenFilter) -> Iterator[Batch]:
        return batches(ItemSearch(self._api, ref, unseen).mail(), polled=False)

    def repos_with(self, number: int) -> set[str]:
        return repos_with(self._api, number)

    def items_with_ticket(self, key: str) -> set[Ref]:
        return items_with_ticket(self._api, key)

    def is_first_pull(self, login: str, ref: Ref, opened_at: datetime, history: timedelta) -> bool | None:
        listing = self._api.listing(ALL_TIME, q=f'"{login} opened a"')
        openings = [entry for entry in listing.entries if is_opening_by(login, entry)]
        if any(item_of(entry) != ref and entry.epoch < opened_at.timestamp() for entry in openings):
            return False
        # A list that lacks this very opening would lack earlier ones too.
        reaches_back = any(month <= f"{opened_at - history:%Y-%m}" for month in listing.months or ())
        return True if openings and reaches_back else None

    def _begin(self, fetcher: PeriodFetcher) -> Generator[Batch, None, tuple[_ListBookmark, MailListing]]:
        """Make the first bookmark, and fetch mail dated in the future so that no poll calls it news."""
        listing = self._api.listing("lte=1d")
        self._api.require_list(listing)
        now = listing.now or self._now()
        state = _ListBookmark(now, now, now, now, listing.total, now - self._now())
        yield from batches(_without_times(fetcher.all_of(now, FAR_FUTURE, listing)), polled=False)
        return state, listing

    def _poll(
        self, state: _ListBookmark, fetcher: PeriodFetcher
    ) -> Generator[Batch, None, tuple[_ListBookmark, MailListing]]:
        now = self._now() + state.skew
        due = not 0 <= now - state.swept < _SWEEP_EVERY
        recent = max(min(state.polled, now) - _OVERLAP, state.covered)
        oldest = max(min(state.swept, now) - _SWEEP_BACK, state.covered)
        start = oldest if due and not state.busy else recent  # A busy list's size does for its sweep.
        # "No change" would hide the list's size, which shows late mail. So `since` takes in a known mail.
        if due or state.newest < now - DAY + _OVERLAP:
            listing = self._since(start, now)
        else:
            listing = self._since(start, now, since=str(min(start, state.newest) - 1))
        skew = (listing.now or now) - self._now()
        if state.total:
            self._api.require_list(listing)
        wanted = fetcher.wanted(listing, start)
        # If the list grew by just what was found, nothing came late and the cap hid nothing.
        if listing.total is None or listing.total - len(wanted) == state.total:
            mails = fetcher.fetch(wanted, listing)
        else:
            if start != oldest or not due:
                listing = self._since(oldest, now)
            due, start, mails = True, oldest, fetcher.all_of(oldest, FAR_FUTURE, listing)
        yield from batches(_without_times(mails), polled=True)
        now = listing.now or now
        return replace(
            state,
            polled=now,
            swept=now if due else state.swept,
            total=state.total if listing.total is None else listing.total,
            skew=skew,
            newest=max((entry.epoch for entry in listing.entries if entry.epoch <= now), default=0),
            busy=len(listing.entries) > _BUSY if due and start == oldest else state.busy,
        ), listing

    def _since(self, start: int, now: int, **filters: str) -> MailListing:
        """List back to `start`, even if our clock has fallen behind the server's."""
        days = max(ceil((now - start + _OVERLAP) / DAY), 1)
        listing = self._api.listing(f"lte={days}d", **filters)
        if listing.now and listing.now - days * DAY >= start:
            return self._api.listing(f"lte={(listing.now - start) // DAY + 2}d", **filters)
        return listing

    def _backfill(
        self, state: _ListBookmark, fetcher: PeriodFetcher, listing: MailListing
    ) -> Iterator[Batch]:
        floor, whole = max(state.started - self._backfill_days * DAY, 0), self._backfill_days

        def progress(epoch: int) -> tuple[int, int]:
            return min((state.started - epoch) // DAY, whole), whole

        while state.covered > floor:
            month = month_of(state.covered - 1)
            start = max(start_of(month), floor)
            if listing.months is None or month in listing.months:
                mails = fetcher.all_of(start, state.covered)
                yield from batches((one._replace(progress=progress(at)) for at, one in mails), polled=False)
            state = replace(state, covered=start)
            yield Batch(bookmark=asdict(state), progress=progress(start) if start > floor else (whole, whole))

    def _now(self) -> int:
        return int(self._clock.now().timestamp())


def _without_times(mails: Iterable[TimedMail]) -> Iterator[FetchedMail]:
    return (found for _, found in mails)
