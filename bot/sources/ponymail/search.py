"""Finds one item's mail, of any age, with Pony Mail's search."""

import re
import tempfile
from collections.abc import Iterator

from bot import limits
from bot.errors import SourceError
from bot.model import Record, Ref
from bot.parse.reader import read
from bot.review.titles import tickets
from bot.sources.archive_client import TRIES
from bot.sources.base import UnseenFilter
from bot.sources.batches import FetchedMail
from bot.sources.ponymail.api import ALL_TIME, ListedMail, PonyMailApi
from bot.sources.ponymail.mbox_cache import MboxCache

NOTICES = 400
SINGLE_NOTICES = 25  # fetched one by one, when the mbox lacks them
COMMITS = 8
_MAX_FAILURES = 3
_NOTICE = re.compile(
    r"\s*(?:Git[Hh]ub user )?[\w.\[\]-]+ (?:opened|reopened|closed|merged|commented|edited|removed) "
    r"[^\n]*?(?:pull request|PR|issue)"
)
_ITEM = re.compile(r"(?m)^(?:URL: | {4})https://github\.com/([\w.-]+/[\w.-]+)/(?:pull|issues)/(\d+)[#\s]")
_COMMIT = re.compile(r"\s*(?:This is an automated email from the ASF dual-hosted git|Repository: \S+\s)")


class ItemSearch:
    """Searches for one item.

    Search matches words, not links, so it also finds mail that only mentions the item. Such mail is dropped
    without its id, or the poll would never fetch it for the item it belongs to.
    """

    def __init__(self, api: PonyMailApi, ref: Ref, unseen: UnseenFilter) -> None:
        self._api = api
        self._ref = ref
        self._unseen = unseen
        self._errors: list[SourceError] = []
        self._named = re.compile(rf"(?:#|/pull/){ref.number}(?!\d)")

    def mail(self) -> Iterator[FetchedMail]:
        for kind in ("pull", "issues"):
            # Every era's notice links to its item, whatever its subject says.
            search = f'"{self._ref.repo}/{kind}/{self._ref.number}"'
            listed = self._api.listing(ALL_TIME, q=search).entries
            likely = [
                entry for entry in listed if item_of(entry) in (self._ref, None) and not is_commit(entry)
            ]
            yield from self._notices(self._new(_first_and_last(likely, NOTICES)), listed, search)
            if any(item_of(entry) for entry in likely):
                break
        for entry in self._new(self._likely_commits()):
            yield from self._fetched(entry)
        if self._errors:
            raise self._errors[0]

    def _notices(
        self, wanted: list[ListedMail], listed: list[ListedMail], search: str
    ) -> Iterator[FetchedMail]:
        with tempfile.TemporaryFile() as spool:
            cache = MboxCache(self._api, spool, listed)
            if len(wanted) > 2:
                cache.download(wanted, limit=limits.REPLY_BYTES, q=search)
            for entry in wanted:
                if entry in cache:
                    yield from self._kept(entry, cache.take(entry))
            for entry in _first_and_last([entry for entry in wanted if entry not in cache], SINGLE_NOTICES):
                yield from self._fetched(entry)

    def _likely_commits(self) -> list[ListedMail]:
        name, number = self._ref.repo.partition("/")[2], self._ref.number
        commits = self._commits(f'{number} "{name}" commit')
        if len(commits) <= COMMITS:
            return commits
        # Search drops the "#", so every diff with a line of that number matches. Narrow it down.
        named = [entry for entry in commits if self._named.search(entry.subject)]
        closing = self._commits(f'"closes {number}" "{name}"')
        shortened = [entry for entry in commits if "[...]" in entry.subject]
        return list(dict.fromkeys([*named, *closing, *([] if named or closing else shortened)]))[:COMMITS]

    def _commits(self, search: str) -> list[ListedMail]:
        return [entry for entry in self._api.listing(ALL_TIME, q=search).entries if is_commit(entry)]

    def _new(self, entries: list[ListedMail]) -> list[ListedMail]:
        fresh = set(self._unseen([entry.id for entry in entries])) if entries else set()
        return [entry for entry in entries if entry.id in fresh]

    def _fetched(self, entry: ListedMail) -> Iterator[FetchedMail]:
        """Fetch one mail. An error is kept for the end, so that one bad mail does not cost the rest."""
        try:
            yield from self._kept(entry, self._api.mail(entry, tries=1 if self._errors else TRIES))
        except SourceError as error:
            self._errors.append(error)
            if len(self._errors) == _MAX_FAILURES:
                raise

    def _kept(self, entry: ListedMail, record: Record | None) -> Iterator[FetchedMail]:
        if record is None:
            return
        parsed = read(record)
        if any(event.ref == self._ref for event in parsed.events) or any(
            commit.repo == self._ref.repo and self._named.search(commit.message) for commit in parsed.commits
        ):
            yield FetchedMail(entry.id, record)


def repos_with(api: PonyMailApi, number: int) -> set[str]:
    """Return the repositories whose pull request, or else issue, with this number the list has mail of."""
    for kind in ("pull", "issues"):
        linked = map(item_of, api.listing(ALL_TIME, q=f'"{kind}/{number}"').entries)
        if repos := {ref.repo for ref in linked if ref and ref.number == number}:
            return repos
    return set()


def items_with_ticket(api: PonyMailApi, key: str) -> set[Ref]:
    titled = (entry for entry in api.listing(ALL_TIME, q=f'"{key}"').entries if key in tickets(entry.subject))
    return set(filter(None, map(item_of, titled)))


def _first_and_last(entries: list[ListedMail], most: int) -> list[ListedMail]:
    """Keep the first few entries, which say who opened the item, and the last, which say how it stands."""
    first = most // 5
    return entries if len(entries) <= most else entries[:first] + entries[first - most :]


def is_notice(entry: ListedMail) -> bool:
    """Return whether it looks like a GitHub notification."""
    return bool(_NOTICE.match(entry.preview) and (item_of(entry) or "[GitHub]" in entry.subject))


def is_opening_by(login: str, entry: ListedMail) -> bool:
    opening = rf"\s*(?:GitHub user )?{re.escape(login)} opened a (?:new )?pull request"
    return re.match(opening, entry.preview, re.IGNORECASE) is not None


def item_of(entry: ListedMail) -> Ref | None:
    """Return the item that it links to, or None if a long title has pushed the link out of sight."""
    link = _ITEM.search(entry.preview)
    return Ref(link[1].lower(), int(link[2])) if link else None


def is_commit(entry: ListedMail) -> bool:
    return bool(_COMMIT.match(entry.preview))
