"""Fetches what has changed in some given pull requests, in as few requests as each API allows."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from bot.model import Ref
from bot.parse.github_api.reply import Json, time_of
from bot.sources.base import PullState
from bot.sources.github.client import GitHubClient, NoGraphQLError
from bot.sources.github.fetched import Fetched
from bot.sources.github.graphql import PULLS_PER_QUERY, STAMPS_PER_QUERY, GraphQLReader
from bot.sources.github.rest import RestReader, is_private

_FEW = 2  # For more than these, the repository's list is the cheaper way to see which have changed.


class LastRead(NamedTuple):
    stamp: str
    at: datetime


def refresh(
    client: GitHubClient,
    repo: str,
    wanted: Mapping[int, LastRead | None],
    deadline: datetime | None,
    *,
    with_checks: bool,
) -> Iterator[Fetched]:
    """Yield what is new, in the order of `wanted`. By REST, checks cost more, and come only `with_checks`."""
    if client.has_graphql:
        try:
            yield from _by_graphql(GraphQLReader(client, repo, deadline), wanted)
            return
        except NoGraphQLError:
            pass
    reader = RestReader(client, repo, deadline)
    page = None if with_checks or len(wanted) <= _FEW else reader.pulls_page()
    listed = {pull["number"]: pull for pull in page.items} if page else {}
    # Any that is not listed has not changed since the last that is.
    listed_since = time_of(page.items[-1]["updated_at"]) if page and page.items else None
    for number, last in wanted.items():
        if number not in listed and last and listed_since and listed_since < last.at:
            yield Fetched(False, states=[PullState(Ref(repo, number), "", stamp=last.stamp)])
        elif pull := listed.get(number) or reader.pull(number):
            yield from by_rest(client, reader, pull, last.stamp if last else None, with_checks=with_checks)
        elif not page:
            client.is_private(repo)  # which raises if it is the repository that is not shown


def by_rest(
    client: GitHubClient, reader: RestReader, pull: Json, stamp: str | None, *, with_checks: bool
) -> Iterator[Fetched]:
    """Yield one pull request by REST. Its state comes after its timeline, which may explain it."""
    listed, has_changed = reader.listed([pull]), stamp != pull["updated_at"]
    if has_changed:
        timeline = reader.timeline(
            pull["number"], pull["created_at"], pull["updated_at"], private=is_private(pull)
        )
        listed.replies += timeline.replies
        listed.states += timeline.states
    listed.states[0] = listed.states[0]._replace(stamp=pull["updated_at"])
    yield listed
    if with_checks:
        yield reader.checks(pull)
        if has_changed and client.has_requests_to_spare():
            yield reader.files_and_code_comments(pull)


def _by_graphql(reader: GraphQLReader, wanted: Mapping[int, LastRead | None]) -> Iterator[Fetched]:
    numbers = list(wanted)
    for start in range(0, len(numbers), STAMPS_PER_QUERY):
        some = numbers[start : start + STAMPS_PER_QUERY]
        stamps = {number: last.stamp for number in some if (last := wanted[number])}
        changed: list[int] = []
        if stamps:
            changed, unchanged = reader.changed(stamps)
            yield unchanged
        to_read = [number for number in some if number in changed or number not in stamps]
        for first in range(0, len(to_read), PULLS_PER_QUERY):
            yield reader.pulls(to_read[first : first + PULLS_PER_QUERY])
