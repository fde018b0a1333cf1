"""Pulls all of a project's GitHub and commit lists on a Pony Mail server, as one source."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.clock import Clock
from bot.errors import SourceError
from bot.model import Ref
from bot.sources.archive_client import ArchiveClient
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.ponymail import PonyMail, discover
from bot.sources.set_aside import set_aside_in

log = logging.getLogger(__name__)

_DISCOVERED = "discovered"
_DISCOVER_EVERY_SECONDS = 6 * 3600


class PonyMailProject:
    """A project's lists. The bookmark has each list's own, by address, and the time of the last discovery."""

    def __init__(
        self, http: ArchiveClient, clock: Clock, *, url: str, project: str, backfill_days: int
    ) -> None:
        self._clock = clock
        self._discover = partial(discover, http, url, project)
        self._open = partial(PonyMail, http, clock, url=url, backfill_days=backfill_days)
        self._addresses: list[str] = []

    def check(self) -> None:
        self._lists()

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        self._addresses = [key for key in bookmark if key != _DISCOVERED]
        discovered = self._look_for_lists(bookmark.get(_DISCOVERED, 0))
        bookmarks = {address: bookmark.get(address, {}) for address in self._addresses}
        errors = []
        for address in list(bookmarks):
            try:
                for batch in self._open(address=address).pull(bookmarks[address], unseen):
                    if batch.bookmark is not None:
                        bookmarks[address] = batch.bookmark
                    missing = [id_ for own in bookmarks.values() for id_ in set_aside_in(own)]
                    yield replace(batch, bookmark=bookmarks | {_DISCOVERED: discovered}, missing=missing)
            except SourceError as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def look_up(self, ref: Ref, unseen: UnseenFilter) -> Iterator[Batch]:
        for one in self._lists():
            yield from one.look_up(ref, unseen)

    def repos_with(self, number: int) -> set[str]:
        return {repo for one in self._lists() for repo in one.repos_with(number)}

    def items_with_ticket(self, key: str) -> set[Ref]:
        return {ref for one in self._lists() for ref in one.items_with_ticket(key)}

    def is_first_pull(self, login: str, ref: Ref, opened_at: datetime, history: timedelta) -> bool | None:
        answers = {one.is_first_pull(login, ref, opened_at, history) for one in self._lists()} - {None}
        return all(answers) if answers else None

    def _look_for_lists(self, last_time: float) -> float:
        """Add any list that has begun to get GitHub mail, if it is time. Return when that was last tried."""
        now = self._clock.now().timestamp()
        if self._addresses and abs(now - last_time) < _DISCOVER_EVERY_SECONDS:
            return last_time
        try:
            self._addresses = self._discover(self._addresses)
        except SourceError as error:
            if not self._addresses:
                raise
            log.warning("Looking for new lists: %s", error)
        return now

    def _lists(self) -> list[PonyMail]:
        self._addresses = self._addresses or self._discover()
        return [self._open(address=address) for address in self._addresses]
