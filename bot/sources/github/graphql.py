"""Fetches pull requests by GraphQL, several to a query, and splits the reply into the objects to store."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from hashlib import sha256

from bot.model import Ref
from bot.parse.github_api.reply import Json, Reply, field
from bot.sources.base import PullState
from bot.sources.github import queries
from bot.sources.github.client import GitHubClient
from bot.sources.github.fetched import Fetched

PULLS_PER_QUERY = 10
STAMPS_PER_QUERY = 50
_MAX_PAGES = 100


class GraphQLReader:
    def __init__(self, client: GitHubClient, repo: str, deadline: datetime | None = None) -> None:
        self._client = client
        self._repo = repo
        self._deadline = deadline

    def pulls(self, numbers: Sequence[int]) -> Fetched:
        """Fetch all of these pull requests. A number that is none is left out."""
        is_private, pulls = self._ask(queries.pulls(numbers))
        fetched = Fetched(is_private)
        for pull in pulls:
            stamp = _stamp(pull, is_private)
            self._complete(pull)
            fetched.replies += self._dated(pull)
            parts = [*self._states(pull, is_private), *self._shown(pull), self._mergeable(pull)]
            fetched.states.append(
                PullState(self._ref(pull), pull["updatedAt"], parts, stamp, has_checks=True)
            )
        return fetched

    def changed(self, stamps: Mapping[int, str]) -> tuple[list[int], Fetched]:
        """Return which pull requests no longer have these stamps, and the conflicts of the others."""
        is_private, pulls = self._ask(queries.stamps(stamps))
        same = [pull for pull in pulls if _stamp(pull, is_private) == stamps[pull["number"]]]
        states = [self._unchanged(pull, stamps[pull["number"]]) for pull in same]
        return [pull["number"] for pull in pulls if pull not in same], Fetched(is_private, states=states)

    def _unchanged(self, pull: Json, stamp: str) -> PullState:
        state = PullState(self._ref(pull), pull["updatedAt"], stamp=stamp, has_checks=True)
        if pull["mergeable"] == "UNKNOWN":
            return state._replace(unknown_mergeability=self._mergeable(pull))
        return state._replace(parts=[self._mergeable(pull)])

    def _ask(self, query: str) -> tuple[bool, list[Json]]:
        owner, name = self._repo.split("/")
        repository = self._client.query(query, {"owner": owner, "name": name}, self._deadline).get(
            "repository"
        )
        if not repository:
            raise self._client.not_shown(self._repo)
        pulls = [pull for key, pull in repository.items() if key.startswith("pull") and pull]
        return repository.get("isPrivate") is not False, pulls

    def _complete(self, pull: Json) -> None:
        number = pull["number"]
        for name in ("timelineItems", "reviewThreads", "files"):
            self._add_pages(pull, "PullRequest", name, number)
        for thread in _nodes(pull, "reviewThreads"):
            self._add_pages(thread, "PullRequestReviewThread", "comments", number)
        if rollup := field(_head_commit(pull), "statusCheckRollup"):
            self._add_pages(rollup, "StatusCheckRollup", "contexts", number)

    def _add_pages(self, owner: Json, owner_type: str, name: str, number: int) -> None:
        """Extend one of an object's lists with its later pages."""
        page = owner[name]
        for _ in range(_MAX_PAGES):
            if not field(page, "pageInfo", "hasNextPage"):
                break
            variables = {"id": owner["id"], "after": page["pageInfo"]["endCursor"]}
            reply = self._client.query(queries.next_page(owner_type, name, number), variables, self._deadline)
            page = field(reply, "node", name)
            owner[name]["nodes"] += field(page, "nodes") or [None]  # Null marks the list as incomplete.

    def _dated(self, pull: Json) -> Iterator[Reply]:
        yield self._reply(pull, "opening", _only(pull, "title body author createdAt lastEditedAt"))
        # A pending review is the token's owner's draft, which nobody else may see.
        for item in _nodes(pull, "timelineItems"):
            if item.get("state") != "PENDING":
                reply = self._reply(pull, item["__typename"], item)
                yield (
                    reply._replace(opened_at=pull["createdAt"])
                    if item["__typename"] == "PullRequestCommit"
                    else reply
                )
        for thread in _nodes(pull, "reviewThreads"):
            sent = (comment for comment in _nodes(thread, "comments") if comment["state"] != "PENDING")
            yield from (self._reply(pull, "PullRequestReviewComment", comment) for comment in sent)

    def _states(self, pull: Json, is_private: bool) -> Iterator[Reply]:
        own = _only(pull, "title state isDraft headRefOid updatedAt labels reviewRequests")
        own |= _only(pull, "reviewDecision isInMergeQueue")
        yield self._reply(pull, "pull", own | {"isPrivate": is_private})
        yield self._reply(pull, "files", {"nodes": _nodes(pull, "files")})
        threads = [
            {"isResolved": thread["isResolved"], "firstComment": comments[0]["fullDatabaseId"]}
            for thread in _nodes(pull, "reviewThreads")
            if (comments := _nodes(thread, "comments"))
        ]
        yield self._reply(pull, "threads", {"nodes": threads})
        if pull["state"] != "OPEN":
            return
        if commit := _head_commit(pull):
            yield self._reply(pull, "checks", commit)
        yield self._reply(pull, "withheld", {"parts": list(_withheld(pull))})
        branches = {
            "base": pull["baseRefName"],
            "head": pull["headRefName"],
            "default": field(pull, "baseRepository", "defaultBranchRef", "name"),
            "is_fork": pull["isCrossRepository"],
        }
        yield self._reply(pull, "branches", branches, api="either")

    def _shown(self, pull: Json) -> Iterator[Reply]:
        """Yield which comments are neither deleted nor hidden, if the lists are whole."""
        if _is_whole(pull, "timelineItems"):
            yield self._reply(pull, "shown_comments", _shown_ids(_nodes(pull, "timelineItems")), api="either")
        threads = _nodes(pull, "reviewThreads")
        if _is_whole(pull, "reviewThreads") and all(_is_whole(thread, "comments") for thread in threads):
            comments = [comment for thread in threads for comment in _nodes(thread, "comments")]
            yield self._reply(pull, "shown_code_comments", _shown_ids(comments), api="either")

    def _mergeable(self, pull: Json) -> Reply:
        return self._reply(pull, "mergeable", _only(pull, "mergeable mergeStateStatus headRefOid"))

    def _ref(self, pull: Json) -> Ref:
        return Ref(self._repo, pull["number"])

    def _reply(self, pull: Json, kind: str, data: Json, api: str = "graphql") -> Reply:
        return Reply(f"{api}/{kind}", self._ref(pull), data, self._client.site)


def _stamp(pull: Json, is_private: bool) -> str:
    shown = [
        is_private,
        _only(pull, "updatedAt headRefOid reviewDecision isInMergeQueue hidden marks results"),
    ]
    return sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]


def _withheld(pull: Json) -> Iterator[str]:
    """Yield what the token may not read, which is null in the reply."""
    if not (commit := _head_commit(pull)):
        if not _is_whole(pull, "commits"):
            yield "commits"
    elif commit["checkSuites"] is None or None in (
        field(commit, "statusCheckRollup", "contexts", "nodes") or ()
    ):
        yield "checks"
    if not all(
        field(request, "requestedReviewer") for request in field(pull, "reviewRequests", "nodes") or ()
    ):
        yield "teams"


def _shown_ids(items: Sequence[Json]) -> Json:
    written = (item for item in items if "fullDatabaseId" in item and item.get("state") != "PENDING")
    return {
        "ids": sorted(int(item["fullDatabaseId"] or 0) for item in written if not item.get("isMinimized"))
    }


def _is_whole(owner: Json, name: str) -> bool:
    nodes = field(owner, name, "nodes")
    return nodes is not None and None not in nodes


def _head_commit(pull: Json) -> Json | None:
    return next((node["commit"] for node in _nodes(pull, "commits")), None)


def _nodes(owner: Json, name: str) -> list[Json]:
    return [node for node in field(owner, name, "nodes") or () if node]


def _only(data: Json, keys: str) -> Json:
    return {key: data[key] for key in keys.split() if key in data}
