"""Pulls all of a project's GitHub and commit lists on a Pony Mail server, as one source."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.clock import Clock
from bot.errors import SourceError
from bot.model import Ref
from bot.sources.archive_client import ArchiveClient
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.ponymail import PonyMail, discover


class PonyMailProject:
    """A project's lists, found at the first pull. The bookmark holds each list's own, by address."""

    def __init__(
        self, http: ArchiveClient, clock: Clock, *, url: str, project: str, backfill_days: int
    ) -> None:
        self._discover = partial(discover, http, url, project)
        self._open = partial(PonyMail, http, clock, url=url, backfill_days=backfill_days)
        self._addresses: list[str] = []

    def check(self) -> None:
        self._lists()

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        self._addresses = list(bookmark) or self._addresses
        bookmarks = {address: bookmark.get(address, {}) for address in self._lists()}
        errors = []
        for address in self._addresses:
            try:
                for batch in self._open(address=address).pull(bookmarks[address], unseen):
                    if batch.bookmark is not None:
                        bookmarks[address] = batch.bookmark
                    yield replace(batch, bookmark=dict(bookmarks))
            except SourceError as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def look_up(self, ref: Ref, unseen: UnseenFilter) -> Iterator[Batch]:
        for address in self._lists():
            yield from self._open(address=address).look_up(ref, unseen)

    def _lists(self) -> list[str]:
        self._addresses = self._addresses or self._discover()
        return self._addresses
