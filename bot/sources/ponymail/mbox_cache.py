"""Caches on disk the mail of an mbox export, matched with a listing, since the export has no ids."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from io import BufferedIOBase

from bot import limits
from bot.errors import SourceError
from bot.model import Record
from bot.parse.mail import id_and_date
from bot.sources.mbox import split
from bot.sources.ponymail.api import ListedMail, PonyMailApi, days

log = logging.getLogger(__name__)


def listing_key(mail: bytes) -> tuple[str, int | None]:
    """Return a mail's Message-ID and its date in epoch seconds, which a listing shows too."""
    message_id, at = id_and_date(mail)
    return message_id, int(at.timestamp()) if at else None


class MboxCache:
    def __init__(self, api: PonyMailApi, spool: BufferedIOBase, listed: Iterable[ListedMail]) -> None:
        self._api = api
        self._spool = spool
        self._places: dict[str, tuple[int, int]] = {}
        # A reopen repeats its opening's Message-ID, and old GitBox mail has no Date. Mail that the
        # two do not single out is left to be fetched by its id.
        keyed = [((entry.message_id, epoch), entry) for entry in listed for epoch in (entry.epoch, None)]
        uses = Counter(key for key, _ in keyed)
        self._ids = {key: entry.id for key, entry in keyed if uses[key] == 1}

    def __contains__(self, entry: ListedMail) -> bool:
        return entry.id in self._places

    def download(
        self, wanted: Sequence[ListedMail], *, limit: int = limits.DOWNLOAD_BYTES, **filters: str
    ) -> bool:
        """Download the days of these mails, and return whether any of them came."""
        ids, before = {entry.id for entry in wanted}, len(self._places)
        epochs = [entry.epoch for entry in wanted]
        try:
            with self._api.mbox(days(min(epochs), max(epochs)), limit=limit, **filters) as export:
                previous = None
                for mail in split(export):
                    if previous:  # Only a mail that another follows is known to be whole.
                        self._put(previous, ids)
                    previous = mail
        except SourceError as error:
            log.info("%s Fetching its mail in smaller parts.", error.cause)
        return len(self._places) > before

    def take(self, entry: ListedMail) -> Record:
        offset, size = self._places[entry.id]
        self._spool.seek(offset)
        return Record(self._spool.read(size))

    def _put(self, mail: bytes, ids: set[str]) -> None:
        name = self._ids.get(listing_key(mail))
        if name in ids:
            self._places[name] = self._spool.seek(0, os.SEEK_END), len(mail)
            self._spool.write(mail)
