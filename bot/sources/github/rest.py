"""Fetches pull requests by REST, and splits the replies into the objects to store."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from bot.model import Ref
from bot.parse.github_api.reply import Json, Reply, field, sha
from bot.parse.github_api.rest import ACTIONS
from bot.sources.base import REST_STAMP, PullState
from bot.sources.github.client import GitHubClient, GitHubResponse, Repository
from bot.sources.github.errors import NotDeliveredError
from bot.sources.github.fetched import Fetched

PULLS, COMMENTS, CODE_COMMENTS = "pulls", "issues/comments", "pulls/comments"

# Most of a reply is links, and copies of users and repositories that change by the minute.
_KEPT_FIELDS = """
    actor author_association base body check_suite closed_at commit_id committer conclusion context created_at
    date diff_hunk draft event filename head id in_reply_to_id label labels login mergeable
    mergeable_state merged_at merged_by name parents path pull_request_review_id ref requested_reviewer
    requested_reviewers requested_team requested_teams sha slug state submitted_at title type updated_at user
"""
_KEPT = frozenset(_KEPT_FIELDS.split())
_PULL_LINK = re.compile(r"/pulls?/([1-9][0-9]{0,8})(?:#|$)")


class ListPage(NamedTuple):
    items: list[Json]
    has_more: bool
    etag: str | None = None


class Listed(NamedTuple):
    """What a list told of a pull request, which is all that reading its timeline needs."""

    updated_at: str
    opened_at: str
    stamp: str

    @classmethod
    def of(cls, pull: Json) -> "Listed":
        shown = _pruned(
            _only(pull, "updated_at state draft title labels requested_reviewers requested_teams")
        )
        digest = sha256(json.dumps([shown, field(pull, "head", "sha")], sort_keys=True).encode()).hexdigest()
        return cls(pull["updated_at"], pull["created_at"], REST_STAMP + digest[:16])


class _PathNotShownError(NotDeliveredError):
    def __init__(self, path: str, answer: GitHubResponse) -> None:
        super().__init__(f"GitHub did not show {path.partition('?')[0]}.", answer.message)
        self.answer = answer


class RestReader:
    def __init__(self, client: GitHubClient, repo: str, deadline: datetime | None = None) -> None:
        self._client = client
        self._repo = repo
        self._deadline = deadline
        self._url = f"{client.url}/repos/{repo}"

    def check(self) -> None:
        """Raise SourceError unless GitHub shows the repository's pull requests."""
        answer = self._client.get(f"{self._url}/pulls?state=all&sort=updated&per_page=1", self._deadline)
        if answer.status != 200:
            raise self._client.not_shown(self._repo, answer)

    def pulls_page(self, page: int = 1, etag: str | None = None, state: str = "all") -> ListPage | None:
        """Return a page of pull requests, the latest changed first; or None if it still has this ETag."""
        url = f"{self._url}/pulls?state={state}&sort=updated&direction=desc&per_page=100&page={page}"
        answer = self._client.get(url, self._deadline, etag)
        if answer.status in (403, 404):
            raise self._client.not_shown(self._repo, answer)
        return (
            None
            if answer.status == 304
            else ListPage(self._client.objects_in(answer.data), bool(answer.next), answer.etag)
        )

    def comments_page(self, name: str, since: str, direction: str, page: int) -> ListPage:
        """Return a page of the whole repository's comments or code comments."""
        query = f"since={since}&sort=updated&direction={direction}&per_page=100&page={page}"
        answer = self._client.get(f"{self._url}/{name}?{query}", self._deadline)
        if name == COMMENTS and answer.lacks_permission:  # The timelines have them too.
            return ListPage([], has_more=False)
        if answer.status != 200:
            raise NotDeliveredError(f"GitHub did not list the comments of {self._repo}.", answer.message)
        return ListPage(self._client.objects_in(answer.data), bool(answer.next))

    def comments(self, name: str, items: list[Json]) -> Iterator[Reply]:
        """Yield those of a list's comments that are on a pull request, and not on an issue."""
        for item in items:
            if link := _PULL_LINK.search(item.get("pull_request_url") or item.get("html_url") or ""):
                yield self._comment(int(link[1]), "commented" if name == COMMENTS else "code_comment", item)

    def listed(self, pulls: list[Json]) -> Fetched:
        """Return what the objects of some pull requests tell by themselves."""
        fetched = Fetched(any(map(is_private, pulls)))
        for pull in pulls:
            number = pull["number"]
            if present_name := repository_of(pull).name:
                fetched.names[self._repo] = present_name
            fetched.replies.append(self._reply(number, "opening", _only(pull, "title body user created_at")))
            if pull["state"] != "open" and pull.get("closed_at"):
                fetched.replies.append(
                    self._reply(number, "ending", _only(pull, "closed_at merged_at merged_by base"))
                )
            own = _only(pull, "title state draft head updated_at labels requested_reviewers requested_teams")
            parts = [self._reply(number, "pull", own, private=is_private(pull))]
            if pull["state"] == "open":
                parts.append(self._shared(number, "branches", _branches(pull)))
            if "mergeable" in pull:  # It is not in a list.
                parts.append(self._reply(number, "mergeable", _only(pull, "mergeable mergeable_state head")))
            fetched.states.append(PullState(Ref(self._repo, number), pull["updated_at"], parts))
        return fetched

    def pull(self, number: int) -> Json | None:
        """Return a pull request's object, or None if the repository has no such number."""
        answer = self._client.get(f"{self._url}/pulls/{number}", self._deadline)
        if answer.status == 404:
            self.check()
            return None
        if answer.status != 200 or not isinstance(answer.data, dict):
            raise NotDeliveredError("GitHub did not show it.", answer.message)
        return answer.data

    def timeline(self, number: int, listed: Listed, *, private: bool) -> Fetched:
        """Fetch a pull request's comments, reviews, commits and other events, mostly in one request."""
        state = PullState(Ref(self._repo, number), listed.updated_at)
        try:
            items = self._all(f"issues/{number}/timeline")
        except _PathNotShownError as error:
            items = [review | {"event": "reviewed"} for review in self._all(f"pulls/{number}/reviews")]
            state = state._replace(error=error.cause)
        else:
            written = [item for item in items if item.get("event") in ("commented", "reviewed")]
            parts = [self._shared(number, "shown_comments", _shown_ids(written))]
            state = state._replace(parts=parts, stamp=listed.stamp)
        replies = []
        for item in items:
            kind = item.get("event")
            if kind == "commented":
                replies.append(self._comment(number, kind, item))
            elif kind == "committed":
                replies.append(self._reply(number, kind, item)._replace(opened_at=listed.opened_at))
            elif kind in ACTIONS or (kind == "reviewed" and item.get("submitted_at")):  # else still a draft
                replies.append(self._reply(number, kind, item))
        return Fetched(private, replies, [state])

    def checks(self, pull: Json) -> Fetched:
        """Fetch the checks on an open pull request's head."""
        head, parts = sha(field(pull, "head", "sha")), []
        if head and pull["state"] == "open":
            runs = self._if_shown(f"commits/{head}/check-runs", "check_runs")
            statuses = self._if_shown(f"commits/{head}/status", "statuses")
            # A workflow that waits for approval has no check runs, so the others' would look like all.
            waiting = f"actions/runs?head_sha={head}&status=action_required"
            unapproved = self._if_shown(waiting, "workflow_runs") if runs or statuses else None
            lists = {"check_runs": runs, "statuses": statuses, "workflow_runs": unapproved}
            parts = [
                self._reply(
                    pull["number"], "checks", {"sha": head}, **{k: _pruned(v) for k, v in lists.items()}
                )
            ]
        state = PullState(Ref(self._repo, pull["number"]), pull["updated_at"], parts, has_checks=True)
        return Fetched(is_private(pull), states=[state])

    def files_and_code_comments(self, pull: Json) -> Fetched:
        number, files = pull["number"], self._if_shown(f"pulls/{pull['number']}/files")
        comments = self._all(f"pulls/{number}/comments") if pull.get("review_comments") != 0 else []
        names = [_only(file, "filename") for file in files or ()]
        parts = [] if files is None else [self._reply(number, "files", {}, files=names)]
        parts.append(self._shared(number, "shown_code_comments", _shown_ids(comments)))
        replies = [self._comment(number, "code_comment", comment) for comment in comments]
        return Fetched(
            is_private(pull), replies, [PullState(Ref(self._repo, number), pull["updated_at"], parts)]
        )

    def _if_shown(self, path: str, key: str | None = None) -> list[Json] | None:
        """Like `_all`, for a list that a token may not read, or that a server may lack."""
        try:
            return self._all(path, key)
        except _PathNotShownError as error:
            if error.answer.status == 403 and not error.answer.lacks_permission:
                raise
            return None

    def _all(self, path: str, key: str | None = None) -> list[Json]:
        """Return every page of a list."""
        answer = self._client.get_all(f"{self._url}/{path}", self._deadline, key)
        if answer.status != 200:
            raise _PathNotShownError(path, answer)
        return list(answer.data)

    def _comment(self, number: int, kind: str, item: Json) -> Reply:
        """Keep the same fields from a list and from a timeline, so that a comment is stored once."""
        keys = "id user author_association body created_at updated_at path diff_hunk in_reply_to_id"
        return self._reply(number, kind, _only(item, f"{keys} pull_request_review_id"))

    def _shared(self, number: int, kind: str, data: Json) -> Reply:
        """Return what both APIs store in one form."""
        return Reply(f"either/{kind}", Ref(self._repo, number), data, self._client.site)

    def _reply(self, number: int, kind: str, data: Json, **more: Any) -> Reply:
        return Reply(f"rest/{kind}", Ref(self._repo, number), _pruned(data) | more, self._client.site)


def repository_of(pull: Json) -> Repository:
    return Repository.of(field(pull, "base", "repo"))


def is_private(pull: Json) -> bool:
    return repository_of(pull).is_private


def _branches(pull: Json) -> Json:
    base, head = pull.get("base"), pull.get("head")
    return {
        "base": field(base, "ref"),
        "head": field(head, "ref"),
        "default": field(base, "repo", "default_branch"),
        "is_fork": field(head, "repo", "full_name") != field(base, "repo", "full_name"),
    }


def _shown_ids(comments: list[Json]) -> Json:
    return {"ids": sorted(comment.get("id") or 0 for comment in comments if not comment.get("minimized"))}


def _only(data: Json, keys: str) -> Json:
    return {key: data[key] for key in keys.split() if key in data}


def _pruned(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_pruned, value))
    if isinstance(value, dict):
        return {key: _pruned(inner) for key, inner in value.items() if key in _KEPT}
    return value
