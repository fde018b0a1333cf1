"""One repository on GitHub, as a source.

A poll is one conditional request for the pull requests that changed last. With a token, those are then read
whole by GraphQL. Without, comments come from the repository's own lists, and each timeline waits its turn.
One that cannot be read is stored with its error, and `app/ingest/github_refresh.py` tries it again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from pydantic import BaseModel

from bot.clock import Clock
from bot.model import Ref
from bot.parse.github_api.reply import REPOSITORY, Json, Reply, time_of
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.github.client import GitHubClient, Repository
from bot.sources.github.errors import RateLimitError
from bot.sources.github.fetched import Fetched
from bot.sources.github.pulls import PULLS_PER_QUERY, PullReader
from bot.sources.github.rest import (
    CODE_COMMENTS,
    COMMENTS,
    PULLS,
    Listed,
    ListPage,
    RestReader,
    repository_of,
)

_OVERLAP = timedelta(minutes=5)  # GitHub's lists can lag
_MERGES_READ = 10
_COMMENT_LISTS = (COMMENTS, CODE_COMMENTS)


class _Backfill(BaseModel):
    """How far one list has been read, newest first. Changes only push an entry to a later page."""

    page: int = 1
    back_to: str


class _Progress(BaseModel):
    """The bookmark. Times are as GitHub writes them, and so sort as text."""

    start: str = ""  # of the backfill
    etag: str | None = None
    repository: Repository | None = None
    marks: dict[str, str] = {}  # for each list, the latest change that has been read
    backfills: dict[str, _Backfill] = {}  # of the lists that are not yet read back to the start
    needs_comment_lists: bool = False  # some of the backfill was listed without GraphQL
    timelines: dict[int, Listed] = {}  # yet to be read by REST
    details: dict[int, Listed] = {}  # open ones whose checks and files are yet to be read by REST
    open_page: int | None = 1  # of the open pull requests, until all of them are listed
    old: dict[int, Listed] = {}  # open, last changed before the start, and yet to be read


class GitHubSource:
    def __init__(self, client: GitHubClient, clock: Clock, *, repo: str, backfill_days: int) -> None:
        self._client = client
        self._clock = clock
        self._repo = repo
        self._backfill = timedelta(days=backfill_days)

    def check(self) -> None:
        RestReader(self._client, self._repo).check()

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        if "repository" not in bookmark:  # The release that wrote it could skip a pull request, so list all.
            bookmark = {"marks": bookmark.get("marks", {})}
        now, progress = self._clock.now(), _Progress.model_validate(bookmark)
        start = _iso(now - self._backfill)
        if not progress.start or start < progress.start:
            progress.start = start
            progress.backfills = {name: _Backfill(back_to=_iso(now)) for name in (PULLS, *_COMMENT_LISTS)}
        return _Pull(self._client, self._repo, progress, unseen).run()


class _Pull:
    """One pull. Each batch carries the progress, which moves only past what has been yielded."""

    def __init__(self, client: GitHubClient, repo: str, progress: _Progress, unseen: UnseenFilter) -> None:
        self._client = client
        self._repo = repo
        self._lists = RestReader(client, repo)
        self._reader = PullReader(client, repo)
        self._progress = progress
        self._unseen = unseen
        self._news_since = _overlapped(progress.marks[PULLS]) if PULLS in progress.marks else None

    @property
    def _is_private(self) -> bool:
        return self._progress.repository is None or self._progress.repository.is_private

    def run(self) -> Iterator[Batch]:
        progress = self._progress
        yield from self._poll() if PULLS in progress.marks else self._backfill_pulls()
        try:
            while self._client.has_requests_to_spare() and progress.open_page:
                yield from self._list_open(progress.open_page)
            while self._client.has_requests_to_spare() and (step := self._next_step()):
                yield from step
        except RateLimitError:
            pass  # The poll is done, and the rest can wait.
        unread = [
            *(backfill.back_to for backfill in progress.backfills.values()),
            *(listed.updated_at for listed in progress.timelines.values()),
        ]
        yield self._with_progress(Batch(missing=(), read_back_to=time_of(max(unread, default=None))))

    def _poll(self) -> Iterator[Batch]:
        progress, since = self._progress, _iso(_overlapped(self._progress.marks[PULLS]))
        first = page = self._lists.pulls_page(etag=progress.etag)
        if first is None:
            return
        yield from self._note_repository(first)
        has_graphql = self._client.has_graphql
        for number in count(2):
            changed = [pull for pull in page.items if pull["updated_at"] >= since] if page else []
            yield from self._read(changed, is_backfill=False)
            if not (page and page.has_more and len(changed) == len(page.items)):
                break
            page = self._lists.pulls_page(number)
        newest = max([progress.marks[PULLS], *(pull["updated_at"] for pull in first.items)])
        if has_graphql and self._client.has_graphql:
            progress.marks |= dict.fromkeys(_COMMENT_LISTS, newest)
        elif newest > progress.marks[PULLS]:
            for name in _COMMENT_LISTS:
                yield from self._poll_comments(name)
        progress.marks[PULLS], progress.etag = newest, first.etag

    def _note_repository(self, page: ListPage) -> Iterator[Batch]:
        """Store the repository's name and privacy. That makes it known, however quiet it is."""
        seen = repository_of(page.items[0]) if page.items else self._client.repository(self._repo)
        if seen != self._progress.repository:
            self._progress.repository = seen
            reply = Reply(REPOSITORY, Ref(self._repo, 0), seen._asdict(), self._client.site)
            names = {self._repo: seen.name} if seen.name else {}
            yield from self._store(Fetched(seen.is_private, [reply], names=names))

    def _poll_comments(self, name: str) -> Iterator[Batch]:
        """Read oldest first, so that the mark can move with each page."""
        marks = self._progress.marks
        since = _iso(_overlapped(marks[name]))
        for number in count(1):
            page = self._lists.comments_page(name, since, "asc", number)
            yield from self._store(Fetched(self._is_private, list(self._lists.comments(name, page.items))))
            marks[name] = max([marks[name], *(item["updated_at"] for item in page.items)])
            if not page.has_more:
                break

    def _next_step(self) -> Iterator[Batch] | None:
        """Return the work that is left on the most recent activity. Checks and files come after all else."""
        progress = self._progress
        # A single pull for one digest learns most from the list, and has no use for dormant pull requests.
        is_the_only_pull = not self._client.rest_limit.keeps_some
        if PULLS in progress.backfills and (is_the_only_pull or not progress.needs_comment_lists):
            return self._backfill_pulls()
        if not progress.needs_comment_lists:
            progress.backfills = {}
        back_to, name = max(
            ((one.back_to, name) for name, one in progress.backfills.items()), default=("", "")
        )
        if progress.timelines and max(progress.timelines.values()).updated_at >= back_to:
            return self._read_newest(progress.timelines)
        if name:
            return self._backfill_pulls() if name == PULLS else self._backfill_comments(name)
        if progress.details:
            return self._read_newest(progress.details)
        return self._read_newest(progress.old) if progress.old and not is_the_only_pull else None

    def _list_open(self, number: int) -> Iterator[Batch]:
        """Store what one page of the list tells of open pull requests that the backfill does not reach."""
        progress, page = self._progress, self._lists.pulls_page(number, state="open")
        assert page is not None
        old = [pull for pull in page.items if pull["state"] == "open" and pull["updated_at"] < progress.start]
        progress.old |= {pull["number"]: Listed.of(pull) for pull in old}
        progress.open_page = number + 1 if page.has_more else None
        yield from self._store(self._lists.listed(old))

    def _backfill_pulls(self) -> Iterator[Batch]:
        progress, backfill = self._progress, self._progress.backfills[PULLS]
        page = self._lists.pulls_page(backfill.page)
        assert page is not None
        if PULLS not in progress.marks:
            yield from self._note_repository(page)
            newest = max([progress.start, *(pull["updated_at"] for pull in page.items)])
            progress.marks, progress.etag = dict.fromkeys((PULLS, *_COMMENT_LISTS), newest), page.etag
        wanted = [pull for pull in page.items if pull["updated_at"] >= progress.start]
        progress.needs_comment_lists |= not self._client.has_graphql
        if backfill.page == 1 and not self._client.has_graphql:
            # The list does not say who merged, and that is how REST shows who can.
            merged = [pull for pull in wanted if pull.get("merged_at")][:_MERGES_READ]
            progress.timelines |= {pull["number"]: Listed.of(pull) for pull in merged}
        yield from self._read(wanted, is_backfill=True)
        self._turn_page(PULLS, wanted, has_more=page.has_more and len(wanted) == len(page.items))

    def _backfill_comments(self, name: str) -> Iterator[Batch]:
        progress = self._progress
        page = self._lists.comments_page(name, progress.start, "desc", progress.backfills[name].page)
        yield from self._store(Fetched(self._is_private, list(self._lists.comments(name, page.items))))
        self._turn_page(name, page.items, has_more=page.has_more)

    def _turn_page(self, name: str, items: list[Json], *, has_more: bool) -> None:
        backfills = self._progress.backfills
        if has_more and items:
            backfills[name] = _Backfill(page=backfills[name].page + 1, back_to=items[-1]["updated_at"])
        else:
            del backfills[name]

    def _read(self, pulls: list[Json], *, is_backfill: bool) -> Iterator[Batch]:
        """Read those of some listed pull requests that have not been read since their last change."""
        by_id = {_id_of(pull): pull for pull in pulls}
        fresh = [by_id[one] for one in self._unseen(list(by_id))]
        if self._client.has_graphql:
            by_number = {pull["number"]: pull for pull in fresh}
            yield from self._read_whole(by_number, by_number)
        elif fresh:
            for pull in fresh:
                if pull["state"] == "open" or not is_backfill:
                    self._progress.timelines[pull["number"]] = Listed.of(pull)
                self._progress.details.pop(pull["number"], None)
                if pull["state"] == "open":
                    self._progress.details[pull["number"]] = Listed.of(pull)
            yield from self._store(self._lists.listed(fresh), list(map(_id_of, fresh)))

    def _read_whole(self, numbers: Iterable[int], listed: Mapping[int, Json]) -> Iterator[Batch]:
        for fetched in self._reader.read(dict.fromkeys(numbers)):
            done = fetched.failed | {state.ref.number for state in fetched.states if state.has_checks}
            # What the list showed makes it known, so that it is waited for and warned of.
            unread = fetched.failed - {state.ref.number for state in fetched.states if state.updated_at}
            if told := [listed[number] for number in sorted(unread & listed.keys())]:
                yield from self._store(self._lists.listed(told))
            self._stop_waiting_for(done)
            yield from self._store(fetched, [_id_of(listed[number]) for number in done & listed.keys()])

    def _read_newest(self, waiting: dict[int, Listed]) -> Iterator[Batch]:
        """Read the latest changed of those that wait: whole by GraphQL, or else the part that they lack."""
        newest = sorted(waiting, key=waiting.__getitem__, reverse=True)[:PULLS_PER_QUERY]
        if self._client.has_graphql:
            yield from self._read_whole(newest, {})
            return
        number, listed = newest[0], waiting[newest[0]]
        if waiting is self._progress.details:
            readings = self._reader.read_details(number, listed.stamp)
        else:
            readings = self._reader.read_timeline(number, listed, private=self._is_private)
        for fetched in readings:
            self._stop_waiting_for(fetched.failed)
            yield from self._store(fetched)
        waiting.pop(number, None)

    def _stop_waiting_for(self, numbers: set[int]) -> None:
        for waiting in (self._progress.timelines, self._progress.details, self._progress.old):
            for number in numbers:
                waiting.pop(number, None)

    def _store(self, fetched: Fetched, ids: Sequence[str] = ()) -> Iterator[Batch]:
        *earlier, last = fetched.batches(self._unseen, self._news_since, ids)
        yield from earlier
        yield self._with_progress(last)

    def _with_progress(self, batch: Batch) -> Batch:
        return replace(batch, bookmark=self._progress.model_dump(mode="json"))


def _id_of(pull: Json) -> str:
    return f"{pull['number']}@{Listed.of(pull).stamp}"


def _iso(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def _overlapped(mark: str) -> datetime:
    return datetime.fromisoformat(mark) - _OVERLAP
