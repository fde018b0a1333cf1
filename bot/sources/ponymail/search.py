"""One item's mail, of any age, by Pony Mail's search."""

import re
import tempfile
from collections.abc import Iterator

from bot import limits
from bot.model import Record, Ref
from bot.parse import read
from bot.sources.base import Unseen
from bot.sources.batches import Found
from bot.sources.ponymail.api import ALL_TIME, Api, Entry
from bot.sources.ponymail.mbox_cache import Shelf
from bot.sources.ponymail.previews import is_commit, item_of

NOTICES = 400
SINGLE_NOTICES = 25  # fetched one by one, when the mbox lacks them
COMMITS = 8


class History:
    """Search matches words, not links, so it also finds mail that only mentions the item.

    Such mail is dropped without its id, or the poll would never fetch it for the item it belongs to.
    """

    def __init__(self, api: Api, ref: Ref, unseen: Unseen) -> None:
        self._api = api
        self._ref = ref
        self._unseen = unseen
        self._named = re.compile(rf"(?:#|/pull/){ref.number}(?!\d)")

    def mail(self) -> Iterator[Found]:
        for kind in ("pull", "issues"):
            # Every era's notice links to its item, whatever its subject says.
            search = f'"{self._ref.repo}/{kind}/{self._ref.number}"'
            listed = self._api.listing(ALL_TIME, q=search).entries
            likely = [
                entry for entry in listed if item_of(entry) in (self._ref, None) and not is_commit(entry)
            ]
            yield from self._notices(self._new(_ends(likely, NOTICES)), listed, search)
            if any(item_of(entry) for entry in likely):
                break
        for entry in self._new(self._likely_commits()):
            yield from self._kept(entry, self._api.mail(entry))

    def _notices(self, wanted: list[Entry], listed: list[Entry], search: str) -> Iterator[Found]:
        with tempfile.TemporaryFile() as spool:
            shelf = Shelf(self._api, spool, listed)
            if len(wanted) > 2:
                shelf.stock(wanted, limit=limits.REPLY_BYTES, q=search)
            for entry in wanted:
                if entry in shelf:
                    yield from self._kept(entry, shelf.take(entry))
            for entry in _ends([entry for entry in wanted if entry not in shelf], SINGLE_NOTICES):
                yield from self._kept(entry, self._api.mail(entry))

    def _likely_commits(self) -> list[Entry]:
        name, number = self._ref.repo.partition("/")[2], self._ref.number
        commits = self._commits(f'{number} "{name}" commit')
        if len(commits) <= COMMITS:
            return commits
        # Search drops the "#", so every diff with a line of that number matches. Narrow it down.
        named = [entry for entry in commits if self._named.search(entry.subject)]
        closing = self._commits(f'"closes {number}" "{name}"')
        shortened = [entry for entry in commits if "[...]" in entry.subject]
        return list(dict.fromkeys([*named, *closing, *([] if named or closing else shortened)]))[:COMMITS]

    def _commits(self, search: str) -> list[Entry]:
        return [entry for entry in self._api.listing(ALL_TIME, q=search).entries if is_commit(entry)]

    def _new(self, entries: list[Entry]) -> list[Entry]:
        fresh = set(self._unseen([entry.id for entry in entries])) if entries else set()
        return [entry for entry in entries if entry.id in fresh]

    def _kept(self, entry: Entry, record: Record | None) -> Iterator[Found]:
        if record is None:
            return
        reading = read(record)
        if any(event.ref == self._ref for event in reading.events) or any(
            commit.repo == self._ref.repo and self._named.search(commit.message) for commit in reading.commits
        ):
            yield Found(entry.id, record)


def _ends(entries: list[Entry], most: int) -> list[Entry]:
    """The first few say who opened the item, and the last where it stands."""
    first = most // 5
    return entries if len(entries) <= most else entries[:first] + entries[first - most :]
