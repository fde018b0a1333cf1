"""The interface of every source of mail.

A source keeps no state. It is handed its last bookmark, and yields batches. The caller stores each batch's
records, ids and bookmark in one transaction before it asks for the next, so a pull that stops anywhere
resumes without loss.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Protocol, runtime_checkable

from bot.model import Record, Ref
from bot.parse.github_api.reply import Reply

Bookmark = Mapping[str, Any]
"""JSON that only its source reads. It is empty before the first pull."""

UnseenFilter = Callable[[Sequence[str]], list[str]]
"""Of these ids, those that no stored batch of this source has listed, in the order given."""

REST_STAMP = "rest:"  # begins the stamp of a reading by REST, which tells less than one by GraphQL


class PullState(NamedTuple):
    """How a pull request stood when GitHub was asked, or why it could not be read."""

    ref: Ref
    updated_at: str = ""
    parts: Sequence[Reply] = ()
    stamp: str | None = None  # equal for as long as nothing changes; None if its timeline was not read
    has_checks: bool = False  # its checks and conflicts were read, or are known to be as before
    # Stored only to take back "ready to merge". GitHub forgets this of every PR at each push to its base.
    unknown_mergeability: Reply | None = None
    error: str | None = None  # why it could not be read in full
    is_not_found: bool = False  # the repository has no such pull request


class RepoListing(NamedTuple):
    """The repositories that match a wildcard. It is the bookmark of that wildcard's source."""

    active: Sequence[str] = ()
    inactive: Sequence[str] = ()  # archived, disabled, a fork, or without pull requests
    private: Sequence[str] = ()  # of the active ones


@dataclass(frozen=True, slots=True)
class Batch:
    records: Sequence[Record] = ()
    ids: Sequence[str] = ()  # the source's own names for mail that need not be fetched again
    bookmark: Bookmark | None = None  # None leaves it as it was
    polled: bool = False  # newly arrived, and so news whatever its date; backfill is not
    progress: tuple[int, int] | None = None  # of a backfill: done, total
    missing: Sequence[str] | None = None  # all the mail that it has set aside; None leaves that as it was
    private: bool = False  # by GitHub's word, whatever the source's setting
    states: Sequence[PullState] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # of repositories: as asked for, and on GitHub
    read_back_to: datetime | None = None  # if a rate limit has stopped the backfill there for now


class Source(Protocol):
    def check(self) -> None:
        """Raise SourceError unless the source exists and can be read."""

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        """Yield new mail, then what is left of the backfill. Raise SourceError if that fails."""


@runtime_checkable
class Searchable(Protocol):
    def look_up(self, ref: Ref, unseen: UnseenFilter) -> Iterator[Batch]:
        """Yield a bounded amount of one item's mail, however old."""

    def repos_with(self, number: int) -> set[str]:
        """Return the repositories that have an item with this number."""

    def items_with_ticket(self, key: str) -> set[Ref]:
        """Return the items whose title names a JIRA key."""

    def is_first_pull(self, login: str, ref: Ref, opened_at: datetime, history: timedelta) -> bool | None:
        """Return whether it is the author's first. None if the archive goes back less than `history`."""
