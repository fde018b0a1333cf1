"""Keeps a mail that a source cannot deliver from holding up the rest, and tries it again at later pulls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.errors import SourceError
from bot.model import Record
from bot.sources.archive_client import TRIES
from bot.sources.base import Batch, Bookmark
from bot.sources.batches import FetchedMail

_KEY = "set_aside"  # in the bookmark: for each id, its error, whether it was polled, and the source's details
_MAX_FAILURES_IN_A_ROW = 20  # More is an outage of some kind, and ends the pull.
_MAX_FAILED_RETRIES = 5  # in one pull


def set_aside_in(bookmark: Bookmark) -> list[str]:
    return [f"{id_} ({cause})" for id_, (cause, _, _) in bookmark.get(_KEY, {}).items()]


class SetAside:
    """The mail that is set aside, during one pull. `check_server` raises if the whole source is down."""

    def __init__(self, bookmark: Bookmark, check_server: Callable[[], object]) -> None:
        self.own_bookmark = {key: value for key, value in bookmark.items() if key != _KEY}
        self._entries = dict(bookmark.get(_KEY, {}))
        self._earlier = list(self._entries)
        self._check_server = check_server
        self._failures_in_a_row = 0

    def __contains__(self, id_: str) -> bool:
        return id_ in self._entries

    def fetch(
        self, id_: str, get: Callable[[int], Record | None], *, polled: bool, details: Any = None
    ) -> Iterator[FetchedMail]:
        """Yield a mail, or set it aside if only that mail fails. `get` takes the number of tries."""
        try:
            record = get(1 if self._failures_in_a_row else TRIES)
        except SourceError as error:
            self._check_server()
            self._entries[id_] = error.cause.rstrip("."), polled, details
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= _MAX_FAILURES_IN_A_ROW:
                raise
        else:
            self._failures_in_a_row = 0
            yield FetchedMail(id_, record, slow=True)

    def retry(self, get: Callable[[str, Any], Record | None]) -> Iterator[Batch]:
        """Try what earlier pulls set aside. What fails again goes to the back."""
        failures = 0
        for id_ in self._earlier:
            cause, polled, details = self._entries.pop(id_)
            try:
                record = get(id_, details)
            except SourceError:
                self._entries[id_] = cause, polled, details
                failures += 1
                if failures == _MAX_FAILED_RETRIES:
                    return
            else:
                yield Batch([record] if record else [], [id_], polled=polled)

    def recorded_in(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Put what is set aside in each batch's bookmark, so that the two are stored together."""
        try:
            for batch in batches:
                yield self._recorded(batch)
        except SourceError:
            yield from self._last_changes()
            raise
        yield from self._last_changes()

    def _recorded(self, batch: Batch) -> Batch:
        self.own_bookmark = dict(self.own_bookmark if batch.bookmark is None else batch.bookmark)
        if not (self._entries or self._earlier):
            return batch
        bookmark = {**self.own_bookmark, _KEY: dict(self._entries)}
        return replace(batch, bookmark=bookmark, missing=set_aside_in(bookmark))

    def _last_changes(self) -> Iterator[Batch]:
        if self._entries:
            yield self._recorded(Batch())
