"""Fetches pull requests by GraphQL, several to a query, and splits the reply into the objects to store."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from hashlib import sha256

from bot.model import Ref
from bot.names import valid_repo
from bot.parse.github_api.reply import Json, Reply, field, words
from bot.sources.base import PullState
from bot.sources.github import queries
from bot.sources.github.client import GitHubClient
from bot.sources.github.errors import NotDeliveredError, with_message
from bot.sources.github.fetched import Fetched

_MAX_PAGES = 100


class GraphQLReader:
    """A pull request that a reply lacks, or has only a part of, comes back as a state with an error."""

    def __init__(self, client: GitHubClient, repo: str, deadline: datetime | None = None) -> None:
        self._client = client
        self._repo = repo
        self._deadline = deadline

    def check(self) -> None:
        """Raise SourceError unless GitHub answers the simplest query about the repository."""
        self._ask(queries.REPOSITORY, ())

    def pulls(self, numbers: Sequence[int]) -> Fetched:
        fetched, pulls = self._ask(queries.pulls(numbers), numbers)
        for pull in pulls:
            stamp = self._stamp(pull, fetched.private)
            self._complete(pull)
            if _lacks_a_part(pull):
                error = "GitHub left a part of it out."
                fetched.states.append(PullState(self._ref(pull), error=error))
                continue
            fetched.replies += self._dated(pull)
            parts = [*self._states(pull, fetched.private), *self._shown(pull), self._mergeable(pull)]
            fetched.states.append(
                PullState(self._ref(pull), pull["updatedAt"], parts, stamp, has_checks=True)
            )
        return fetched

    def unchanged(self, numbers: Sequence[int], stamps: Mapping[int, str]) -> Fetched:
        """Return the states of those pull requests that still have these stamps."""
        return self.unchanged_in(self._repository(queries.stamps(numbers))[0], stamps)

    def unchanged_in(self, repository: Json, stamps: Mapping[int, str]) -> Fetched:
        """Like `unchanged`, from the repository's part of a reply."""
        fetched = self._about(repository)
        for pull in _pulls_in(repository):
            if (stamp := self._stamp(pull, fetched.private)) == stamps[pull["number"]]:
                fetched.states.append(self._unchanged(pull, stamp))
        return fetched

    def withheld(self, numbers: Sequence[int]) -> set[str]:
        """Return what the token may not read of these pull requests."""
        _, pulls = self._ask(queries.pulls(numbers), ())
        return {part for pull in pulls for part in _withheld(pull)}

    def _unchanged(self, pull: Json, stamp: str) -> PullState:
        state = PullState(self._ref(pull), pull["updatedAt"], stamp=stamp, has_checks=True)
        if pull["mergeable"] == "UNKNOWN":
            return state._replace(unknown_mergeability=self._mergeable(pull))
        return state._replace(parts=[self._mergeable(pull)])

    def _ask(self, query: str, expected: Sequence[int]) -> tuple[Fetched, list[Json]]:
        """Return what is known of the repository and of those expected that did not come; and the rest."""
        repository, message = self._repository(query)
        fetched, error = self._about(repository), with_message("GitHub left it out of a reply.", message)
        fetched.states += [
            PullState(Ref(self._repo, n), error=error) for n in expected if not repository[f"pull{n}"]
        ]
        return fetched, _pulls_in(repository)

    def _repository(self, query: str) -> tuple[Json, str]:
        """Return the repository in the reply to a query, and GitHub's message about what it lacks."""
        owner, name = self._repo.split("/")
        answer = self._client.query(query, {"owner": owner, "name": name}, self._deadline)
        repository = answer.data.get("repository")
        if not isinstance(repository, dict):
            raise self._client.not_shown(self._repo, answer)
        return repository, answer.message

    def _about(self, repository: Json) -> Fetched:
        fetched = Fetched(repository.get("isPrivate") is not False)
        if present_name := valid_repo(words(repository.get("nameWithOwner"))):
            fetched.names[self._repo] = present_name
        return fetched

    def _stamp(self, pull: Json, is_private: bool) -> str:
        asks_a_team = any(
            field(one, "requestedReviewer", "__typename") == "Team" for one in _nodes(pull, "asked")
        )
        shown = [
            is_private,
            asks_a_team and self._client.may_select_teams,
            _only(
                pull, "state updatedAt headRefOid reviewDecision isInMergeQueue asked hidden marks results"
            ),
        ]
        return sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]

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
                return
            variables = {"id": owner["id"], "after": page["pageInfo"]["endCursor"]}
            reply = self._client.query(queries.next_page(owner_type, name, number), variables, self._deadline)
            if (page := field(reply.data, "node", name)) is None:
                raise NotDeliveredError(f"GitHub left out a page of its {name}.", reply.message)
            owner[name]["nodes"] += page["nodes"]
        raise NotDeliveredError(f"It has more than {_MAX_PAGES} pages of {name}.")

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
        unreadable = {"oid": pull["headRefOid"], "checkSuites": None}  # which outdates an earlier result
        yield self._reply(pull, "checks", _head_commit(pull) or unreadable)
        yield self._reply(pull, "withheld", {"parts": list(_withheld(pull))})
        branches = {
            "base": pull["baseRefName"],
            "head": pull["headRefName"],
            "default": field(pull, "baseRepository", "defaultBranchRef", "name"),
            "is_fork": pull["isCrossRepository"],
        }
        yield self._reply(pull, "branches", branches, api="either")

    def _shown(self, pull: Json) -> Iterator[Reply]:
        """Yield which comments are neither deleted nor hidden."""
        yield self._reply(pull, "shown_comments", _shown_ids(_nodes(pull, "timelineItems")), api="either")
        comments = [one for thread in _nodes(pull, "reviewThreads") for one in _nodes(thread, "comments")]
        yield self._reply(pull, "shown_code_comments", _shown_ids(comments), api="either")

    def _mergeable(self, pull: Json) -> Reply:
        return self._reply(pull, "mergeable", _only(pull, "mergeable mergeStateStatus headRefOid"))

    def _ref(self, pull: Json) -> Ref:
        return Ref(self._repo, pull["number"])

    def _reply(self, pull: Json, kind: str, data: Json, api: str = "graphql") -> Reply:
        return Reply(f"{api}/{kind}", self._ref(pull), data, self._client.site)


def _lacks_a_part(pull: Json) -> bool:
    """Return whether a list has a null that no lack of permission explains."""
    lists = [(pull, name) for name in ("reviewThreads", "labels", "reviewRequests")]
    lists += [(thread, "comments") for thread in _nodes(pull, "reviewThreads")]
    if _is_whole(pull, "results") or _is_whole(pull, "commits"):  # so the token may read commits
        lists += [(pull, name) for name in ("results", "commits", "timelineItems")]
    return not all(_is_whole(owner, name) for owner, name in lists)


def _withheld(pull: Json) -> Iterator[str]:
    """Yield what the token may not read, which is null in the reply."""
    if not (commit := _head_commit(pull)):
        if not _is_whole(pull, "commits"):
            yield "commits"
    elif commit["checkSuites"] is None or None in (
        field(commit, "statusCheckRollup", "contexts", "nodes") or ()
    ):
        yield "checks"
    reviewers = [request["requestedReviewer"] for request in _nodes(pull, "reviewRequests")]
    if any(one is None or one == {"__typename": "Team"} for one in reviewers):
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


def _pulls_in(repository: Json) -> list[Json]:
    return [pull for key, pull in repository.items() if key.startswith("pull") and pull]


def _nodes(owner: Json, name: str) -> list[Json]:
    return [node for node in field(owner, name, "nodes") or () if node]


def _only(data: Json, keys: str) -> Json:
    return {key: data[key] for key in keys.split() if key in data}
