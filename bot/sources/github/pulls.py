"""Reads a set of pull requests: for a poll, a sweep or an answer alike.

Each one that was asked for comes back as read, as not found or with an error, and none holds up another.
SourceError is raised only if GitHub as a whole, or the repository, does not answer.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple, TypeVar

from bot.errors import SourceError
from bot.model import Ref, numbers_by_repo
from bot.parse.github_api.reply import Json, time_of
from bot.sources.base import REST_STAMP, PullState
from bot.sources.github import queries
from bot.sources.github.client import GitHubClient
from bot.sources.github.errors import NoGraphQLError, NotDeliveredError, NotShownError, RateLimitError
from bot.sources.github.fetched import Fetched
from bot.sources.github.graphql import GraphQLReader
from bot.sources.github.rest import Listed, ListPage, RestReader, is_private

T = TypeVar("T")

PULLS_PER_QUERY = 10
_STAMPS_PER_QUERY = 50
_FEW = 2  # For more than these, the repository's list is the cheaper way to see which have changed.
_MAX_GIVEN_UP = 10  # Each costs GitHub ten seconds, so the rest wait for the next pull.
_NOT_ABOUT_ONE_PULL = (NoGraphQLError, RateLimitError, NotShownError)


class LastRead(NamedTuple):
    stamp: str
    at: datetime
    updated_at: datetime


class PullReader:
    def __init__(self, client: GitHubClient, repo: str, deadline: datetime | None = None) -> None:
        self._client = client
        self._repo = repo
        self._graphql = GraphQLReader(client, repo, deadline)
        self._rest = RestReader(client, repo, deadline)
        self._given_up = 0

    def read(self, wanted: Mapping[int, LastRead | None], *, with_checks: bool = True) -> Iterator[Fetched]:
        """Yield what is new, in the order of `wanted`. By REST, checks cost more, and may be left out."""
        left = dict(wanted)
        if self._client.has_graphql:
            with suppress(NoGraphQLError):
                for fetched in self._by_graphql(wanted):
                    yield fetched
                    for number in fetched.numbers:
                        left.pop(number, None)
                return
        yield from self._by_rest(left, with_checks=with_checks)

    def read_timeline(self, number: int, listed: Listed, *, private: bool) -> Iterator[Fetched]:
        """Read by REST, in one request, what a list has left out of a pull request's history."""

        def fetch() -> Iterator[Fetched]:
            yield self._rest.timeline(number, listed, private=private)

        return self._fetch_or_record_error(number, fetch)

    def read_details(self, number: int, stamp: str) -> Iterator[Fetched]:
        """Read by REST the checks, files and code comments of one whose timeline was read at this stamp."""
        return self._fetch_or_record_error(
            number, partial(self._one_by_rest, number, None, stamp, with_checks=True, with_files=True)
        )

    def _by_graphql(self, wanted: Mapping[int, LastRead | None]) -> Iterator[Fetched]:
        stamps = {
            n: last.stamp for n, last in wanted.items() if last and not last.stamp.startswith(REST_STAMP)
        }
        for some in _groups(list(wanted), _STAMPS_PER_QUERY):
            done: set[int] = set()
            stamped = [number for number in some if number in stamps]
            for fetched in self._query_or_split(stamped, partial(self._graphql.unchanged, stamps=stamps)):
                done |= fetched.numbers
                yield fetched
            for changed in _groups([number for number in some if number not in done], PULLS_PER_QUERY):
                yield from self._query_or_split(changed, self._graphql.pulls)

    def _query_or_split(self, numbers: list[int], query: Callable[[list[int]], Fetched]) -> Iterator[Fetched]:
        """Send a query. GitHub gives up on a slow one, so one that fails is halved."""
        if not numbers:
            return
        try:
            with _well_formed():
                fetched = query(numbers)
        except _NOT_ABOUT_ONE_PULL:
            raise
        except SourceError as error:
            self._graphql.check()
            if len(numbers) == 1:
                yield from self._fall_back_to_rest(numbers[0], error.cause)
                self._count_given_up(error)
            else:
                yield from self._query_or_split(numbers[: len(numbers) // 2], query)
                yield from self._query_or_split(numbers[len(numbers) // 2 :], query)
        else:
            errors = {state.ref.number: state.error for state in fetched.states if state.error}
            fetched.states = [state for state in fetched.states if not state.error]
            yield fetched
            for number, cause in errors.items():
                yield from self._fall_back_to_rest(number, cause)

    def _fall_back_to_rest(self, number: int, cause: str) -> Iterator[Fetched]:
        """Read what REST tells of one that GraphQL did not deliver. It keeps its error, unless it is gone."""
        for fetched in self._fetch_or_record_error(
            number, partial(self._one_by_rest, number, None, None, with_checks=True)
        ):
            fetched.states = [state._replace(error=cause) for state in fetched.states]
            yield fetched

    def _by_rest(self, wanted: Mapping[int, LastRead | None], *, with_checks: bool) -> Iterator[Fetched]:
        page = None if with_checks or len(wanted) <= _FEW else self._rest.pulls_page()
        listed = {pull["number"]: pull for pull in page.items} if page else {}
        for number, last in wanted.items():
            if page and last and number not in listed and _is_on_a_later_page(last, page):
                yield Fetched(False, states=[PullState(Ref(self._repo, number), stamp=last.stamp)])
            else:
                stamp = last.stamp if last else None
                yield from self._fetch_or_record_error(
                    number,
                    partial(self._one_by_rest, number, listed.get(number), stamp, with_checks=with_checks),
                )

    def _one_by_rest(
        self,
        number: int,
        pull: Json | None,
        stamp: str | None,
        *,
        with_checks: bool,
        with_files: bool = False,
    ) -> Iterator[Fetched]:
        """Yield one pull request by REST. Its state comes with its timeline, which may explain it."""
        pull = pull or self._rest.pull(number)
        if pull is None:
            yield Fetched(False, states=[PullState(Ref(self._repo, number), is_not_found=True)])
            return
        listed, fetched = Listed.of(pull), self._rest.listed([pull])
        has_changed = listed.stamp != stamp
        if has_changed:
            timeline = self._rest.timeline(number, listed, private=is_private(pull))
            fetched.replies += timeline.replies
            fetched.states += timeline.states
        else:
            fetched.states[0] = fetched.states[0]._replace(stamp=stamp)
        error = fetched.states[-1].error
        yield fetched
        if with_checks:
            can_afford = self._client.has_token or self._client.has_requests_to_spare()
            if with_files or (has_changed and can_afford):
                yield self._rest.files_and_code_comments(pull)
            checks = self._rest.checks(pull)
            checks.states = [state._replace(error=error) for state in checks.states]
            yield checks

    def _fetch_or_record_error(
        self, number: int, fetch: Callable[[], Iterator[Fetched]]
    ) -> Iterator[Fetched]:
        try:
            with _well_formed():
                yield from fetch()
        except _NOT_ABOUT_ONE_PULL:
            raise
        except SourceError as error:
            self._rest.check()
            yield Fetched(False, states=[PullState(Ref(self._repo, number), error=error.cause)])
            self._count_given_up(error)

    def _count_given_up(self, error: SourceError) -> None:
        self._given_up += 1
        if self._given_up > _MAX_GIVEN_UP:
            raise error


def unchanged_across(
    client: GitHubClient, stamps: Mapping[Ref, str], deadline: datetime | None
) -> Iterator[tuple[str, Fetched]]:
    """Yield each repository with those of its pull requests that still have these stamps.

    A query for each repository would cost a point and a round trip each. It stops at the first failure,
    which a `PullReader` then meets and deals with.
    """
    refs = sorted(ref for ref, stamp in stamps.items() if not stamp.startswith(REST_STAMP))
    with suppress(SourceError), _well_formed():
        for some in _groups(refs, _STAMPS_PER_QUERY):
            by_repo = numbers_by_repo(some)
            reply = client.query(queries.stamps_across(by_repo), {}, deadline).data
            for place, (repo, numbers) in enumerate(by_repo.items()):
                if repository := reply[f"repo{place}"]:
                    theirs = {number: stamps[Ref(repo, number)] for number in numbers}
                    yield repo, GraphQLReader(client, repo).unchanged_in(repository, theirs)


@contextmanager
def _well_formed() -> Iterator[None]:
    """Take a null or a missing field that GitHub's schemas do not allow as a failure of that request."""
    try:
        yield
    except (KeyError, TypeError, AttributeError) as error:
        raise NotDeliveredError("GitHub's reply was not in the expected form.") from error


def _is_on_a_later_page(last: LastRead, page: ListPage) -> bool:
    """Return whether a pull request is absent from the first page only because it has not changed."""
    oldest = time_of(page.items[-1]["updated_at"]) if page.has_more and page.items else None
    return oldest is not None and last.updated_at <= oldest < last.at


def _groups(values: Sequence[T], size: int) -> Iterator[list[T]]:
    return (list(values[start : start + size]) for start in range(0, len(values), size))
