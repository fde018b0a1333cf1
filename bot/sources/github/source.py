"""One repository on GitHub, as a source.

A poll is one conditional request for the pull requests that changed last. With a token, those are then read
whole by GraphQL. Without, comments come from the repository's own lists, and each timeline waits its turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from pydantic import BaseModel

from bot.clock import Clock
from bot.errors import SourceError
from bot.parse.github_api.reply import Json, time_of
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.github.client import GitHubClient, NoGraphQLError
from bot.sources.github.fetched import Fetched
from bot.sources.github.graphql import PULLS_PER_QUERY, GraphQLReader
from bot.sources.github.rate_limit import RateLimitError
from bot.sources.github.rest import CODE_COMMENTS, COMMENTS, PULLS, RestReader, is_private
from bot.sources.http import TransferError

_OVERLAP = timedelta(minutes=5)  # GitHub's lists can lag
_MERGES_READ = 10
_MAX_SET_ASIDE = 3  # More failures in one pull mean that GitHub is down.


class _Backfill(BaseModel):
    """How far one list has been read, newest first. Changes only push an entry to a later page."""

    page: int = 1
    back_to: str


class _Progress(BaseModel):
    """The bookmark. Times are as GitHub writes them, and so sort as text."""

    start: str = ""  # of the backfill
    etag: str | None = None
    private: bool = True
    marks: dict[str, str] = {}  # for each list, the latest change that has been read
    backfills: dict[str, _Backfill] = {}  # of the lists that are not yet read back to the start
    timelines: dict[int, tuple[str, str]] = {}  # yet to be read by REST: when last changed, when opened
    details: dict[int, str] = {}  # open ones whose checks and files are yet to be read by REST
    open_page: int | None = 1  # of the open pull requests, until all of them are listed
    old: dict[
        int, tuple[str, str]
    ] = {}  # as `timelines`: open, last changed before the start, yet to be read
    set_aside: list[int] = []


class GitHubSource:
    def __init__(self, client: GitHubClient, clock: Clock, *, repo: str, backfill_days: int) -> None:
        self._client = client
        self._clock = clock
        self._repo = repo
        self._backfill = timedelta(days=backfill_days)

    def check(self) -> None:
        self._client.is_private(self._repo)

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        now, progress = self._clock.now(), _Progress.model_validate(bookmark)
        start, lists = _iso(now - self._backfill), (PULLS, COMMENTS, CODE_COMMENTS)
        if not progress.start or start < progress.start:
            progress.start, progress.backfills = start, {name: _Backfill(back_to=_iso(now)) for name in lists}
        pull = _Pull(self._client, self._repo, progress, unseen)
        try:
            yield from pull.run()
        except NoGraphQLError:
            yield from pull.run()


class _Pull:
    """One pull. Each batch carries the progress, which moves only past what has been yielded."""

    def __init__(self, client: GitHubClient, repo: str, progress: _Progress, unseen: UnseenFilter) -> None:
        self._client = client
        self._repo = repo
        self._rest = RestReader(client, repo)
        self._progress = progress
        self._unseen = unseen
        self._news_since = _overlapped(progress.marks[PULLS]) if PULLS in progress.marks else None
        self._failures = 0

    def run(self) -> Iterator[Batch]:
        progress = self._progress
        is_first = PULLS not in progress.marks
        yield from self._backfill_pulls() if is_first else self._poll()
        try:
            if self._client.has_graphql:
                yield from self._by_graphql([*progress.set_aside, *progress.timelines], {})
            while self._client.has_requests_to_spare() and progress.open_page:
                yield from self._list_open(progress.open_page)
            while self._client.has_requests_to_spare() and (step := self._newest_step()):
                yield from step
        except RateLimitError:
            pass  # The poll is done, and the rest can wait.
        unread = [
            *(b.back_to for b in progress.backfills.values()),
            *(at for at, _ in progress.timelines.values()),
        ]
        missing = [f"{self._repo}#{number}" for number in progress.set_aside]
        yield self._with_progress(Batch(missing=missing, read_back_to=time_of(max(unread, default=None))))

    def _poll(self) -> Iterator[Batch]:
        progress, since = self._progress, _iso(_overlapped(self._progress.marks[PULLS]))
        first = page = self._rest.pulls_page(etag=progress.etag)
        if first is None:
            return
        if first.items and is_private(first.items[0]) != progress.private:
            progress.private = not progress.private
            yield from self._store(self._rest.listed(first.items[:1]))
        for number in count(2):
            changed = [pull for pull in page.items if pull["updated_at"] >= since] if page else []
            yield from self._read(changed, is_backfill=False)
            if not (page and page.has_more and len(changed) == len(page.items)):
                break
            page = self._rest.pulls_page(number)
        newest = max([progress.marks[PULLS], *(pull["updated_at"] for pull in first.items)])
        if not self._client.has_graphql and newest > progress.marks[PULLS]:
            for name in (COMMENTS, CODE_COMMENTS):
                yield from self._poll_comments(name)
        progress.marks[PULLS], progress.etag = newest, first.etag

    def _poll_comments(self, name: str) -> Iterator[Batch]:
        """Read oldest first, so that the mark can move with each page."""
        marks = self._progress.marks
        since = _iso(_overlapped(marks.get(name, marks[PULLS])))
        for number in count(1):
            page = self._rest.comments_page(name, since, "asc", number)
            yield from self._store(
                Fetched(self._progress.private, list(self._rest.comments(name, page.items)))
            )
            marks[name] = max([marks.get(name, marks[PULLS]), *(item["updated_at"] for item in page.items)])
            if not page.has_more:
                break

    def _newest_step(self) -> Iterator[Batch] | None:
        """Return the work that is left on the most recent activity. Checks and files come after all else."""
        progress = self._progress
        if self._client.has_graphql:
            progress.backfills = {name: b for name, b in progress.backfills.items() if name == PULLS}
            progress.details = {}
        steps = [(backfill.back_to, name) for name, backfill in progress.backfills.items()]
        newest_list = max(steps, default=("", ""))
        number = max(progress.timelines, key=progress.timelines.__getitem__, default=None)
        if number and not self._client.has_graphql and progress.timelines[number][0] >= newest_list[0]:
            return self._read_timeline(number, progress.timelines)
        if steps:
            return (
                self._backfill_pulls() if newest_list[1] == PULLS else self._backfill_comments(newest_list[1])
            )
        if progress.details:
            return self._read_details(max(progress.details, key=progress.details.__getitem__))
        # A single pull for one digest has no use for dormant pull requests' talk.
        return self._read_old() if progress.old and self._client.rest_limit.keeps_some else None

    def _list_open(self, number: int) -> Iterator[Batch]:
        """Store what one page of the list tells of open pull requests that the backfill does not reach."""
        progress, page = self._progress, self._rest.pulls_page(number, state="open")
        assert page is not None
        old = [pull for pull in page.items if pull["state"] == "open" and pull["updated_at"] < progress.start]
        progress.old |= {pull["number"]: (pull["updated_at"], pull["created_at"]) for pull in old}
        progress.open_page = number + 1 if page.has_more else None
        yield from self._store(self._rest.listed(old))

    def _read_old(self) -> Iterator[Batch]:
        progress = self._progress
        latest = sorted(progress.old, key=progress.old.__getitem__, reverse=True)
        if self._client.has_graphql:
            yield from self._by_graphql(latest[:PULLS_PER_QUERY], {})
        else:
            yield from self._read_timeline(latest[0], progress.old)

    def _backfill_pulls(self) -> Iterator[Batch]:
        progress, backfill = self._progress, self._progress.backfills[PULLS]
        page = self._rest.pulls_page(backfill.page)
        assert page is not None
        if PULLS not in progress.marks:
            newest = max([progress.start, *(pull["updated_at"] for pull in page.items)])
            progress.marks = dict.fromkeys((PULLS, COMMENTS, CODE_COMMENTS), newest)
            progress.etag, progress.private = page.etag, not page.items or is_private(page.items[0])
        wanted = [pull for pull in page.items if pull["updated_at"] >= progress.start]
        if backfill.page == 1 and not self._client.has_graphql:
            # The list does not say who merged, and that is how REST shows who can.
            for pull in [pull for pull in wanted if pull.get("merged_at")][:_MERGES_READ]:
                progress.timelines[pull["number"]] = (pull["updated_at"], pull["created_at"])
        yield from self._read(wanted, is_backfill=True)
        self._turn_page(PULLS, wanted, has_more=page.has_more and len(wanted) == len(page.items))

    def _backfill_comments(self, name: str) -> Iterator[Batch]:
        page = self._rest.comments_page(
            name, self._progress.start, "desc", self._progress.backfills[name].page
        )
        yield from self._store(Fetched(self._progress.private, list(self._rest.comments(name, page.items))))
        self._turn_page(name, page.items, has_more=page.has_more)

    def _turn_page(self, name: str, items: list[Json], *, has_more: bool) -> None:
        backfills = self._progress.backfills
        if has_more and items:
            backfills[name] = _Backfill(page=backfills[name].page + 1, back_to=items[-1]["updated_at"])
        else:
            del backfills[name]

    def _read(self, pulls: list[Json], *, is_backfill: bool) -> Iterator[Batch]:
        """Read those of some listed pull requests that have not been read since their last change."""
        by_id = {f"{pull['number']}@{pull['updated_at']}": pull for pull in pulls}
        fresh = {one: by_id[one] for one in self._unseen(list(by_id))}
        if self._client.has_graphql:
            ids = {pull["number"]: one for one, pull in fresh.items()}
            yield from self._by_graphql(list(ids), ids)
        elif fresh:
            for pull in fresh.values():
                if pull["state"] == "open" or not is_backfill:
                    self._progress.timelines[pull["number"]] = (pull["updated_at"], pull["created_at"])
                self._progress.details.pop(pull["number"], None)
                if pull["state"] == "open":
                    self._progress.details[pull["number"]] = pull["updated_at"]
            yield from self._store(self._rest.listed(list(fresh.values())), list(fresh))

    def _by_graphql(
        self, numbers: list[int], ids: dict[int, str], size: int = PULLS_PER_QUERY
    ) -> Iterator[Batch]:
        """Read pull requests whole. GitHub gives up on a slow query, so one that fails is halved."""
        progress = self._progress
        for start in range(0, len(numbers), size):
            some = numbers[start : start + size]
            try:
                fetched = GraphQLReader(self._client, self._repo).pulls(some)
            except TransferError as error:
                if len(some) > 1:
                    yield from self._by_graphql(some, ids, len(some) // 2)
                else:
                    self._set_aside(some[0], error)
                continue
            progress.set_aside = [number for number in progress.set_aside if number not in some]
            progress.timelines = {n: times for n, times in progress.timelines.items() if n not in some}
            progress.old = {n: times for n, times in progress.old.items() if n not in some}
            yield from self._store(fetched, [ids[number] for number in some if number in ids])

    def _set_aside(self, number: int, error: SourceError) -> None:
        if number not in self._progress.set_aside:
            self._failures += 1
            if self._failures > _MAX_SET_ASIDE:
                raise error
            self._progress.set_aside.append(number)
        self._progress.old.pop(number, None)

    def _read_timeline(self, number: int, unread: dict[int, tuple[str, str]]) -> Iterator[Batch]:
        updated_at, opened_at = unread[number]
        fetched = self._rest.timeline(number, opened_at, updated_at, private=self._progress.private)
        del unread[number]
        yield from self._store(fetched)

    def _read_details(self, number: int) -> Iterator[Batch]:
        if pull := self._rest.pull(number):
            for read in (
                lambda one: self._rest.listed([one]),
                self._rest.checks,
                self._rest.files_and_code_comments,
            ):
                yield from self._store(read(pull))
        del self._progress.details[number]

    def _store(self, fetched: Fetched, ids: Sequence[str] = ()) -> Iterator[Batch]:
        *earlier, last = fetched.batches(self._unseen, self._news_since, ids)
        yield from earlier
        yield self._with_progress(last)

    def _with_progress(self, batch: Batch) -> Batch:
        return replace(batch, bookmark=self._progress.model_dump(mode="json"))


def _iso(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def _overlapped(mark: str) -> datetime:
    return datetime.fromisoformat(mark) - _OVERLAP
