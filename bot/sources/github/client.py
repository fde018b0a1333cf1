"""Sends requests to GitHub: one at a time, within the rate limit and a deadline. It never retries."""

import io
import json
import re
import threading
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import httpx

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.names import github_site
from bot.parse.github_api.reply import Json
from bot.sources.github.rate_limit import RateLimit
from bot.sources.http import HttpClient, TransferError, display_url, parse_url

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_NOT_FOUND = (404, 410, 422, 451)
_PARTIAL_ERRORS = ("NOT_FOUND", "FORBIDDEN", "INSUFFICIENT_SCOPES")  # The rest of the reply stands.


class GitHubResponse(NamedTuple):
    status: int  # 200, 304, 403 for a token that may not see it, or 404 for any kind of absence
    data: Any
    etag: str | None
    next: str | None


class NoGraphQLError(SourceError):
    """The server has no GraphQL API, or too old a one."""


class RepoNotShownError(SourceError):
    def __init__(self, repo: str, *, has_token: bool) -> None:
        fix = "give the token read access to it" if has_token else "put a token in GITHUB_TOKEN"
        super().__init__(f"GitHub does not show {repo}.", f"Check the name; if it is private, {fix}.")


class GitHubClient:
    """Thread-safe. Without a deadline, a request takes at most `timeout` seconds."""

    def __init__(self, clock: Clock, url: str, token: str | None, timeout: float = 30) -> None:
        self._clock = clock
        self._token = (token or "").strip()
        self._timeout = timeout
        self._client = HttpClient(self._require_own_host)
        self._lock = threading.Lock()
        self.url = url.rstrip("/")
        self.site = github_site(url)
        self.has_token = bool(self._token)
        self.has_graphql = self.has_token
        self.rest_limit = RateLimit(clock, has_token=self.has_token)
        self.graphql_limit = RateLimit(clock, has_token=self.has_token)

    def close(self) -> None:
        self._client.close()

    def has_requests_to_spare(self) -> bool:
        """Return whether work that can wait may go on, and still leave enough for polls and questions."""
        return self.rest_limit.has_spare() and self.graphql_limit.has_spare()

    def check(self) -> None:
        answer = self.get(f"{self.url}/rate_limit")
        # An Enterprise Server with no rate limit says so in a 404.
        expected = {200: "resources", 404: "rate limit"}.get(answer.status)
        if not expected or expected not in str(answer.data).lower():
            raise self.unexpected_response()

    def is_private(self, repo: str) -> bool:
        """Return whether a repository is private, or raise SourceError if GitHub does not show it."""
        answer = self.get(f"{self.url}/repos/{repo}")
        if answer.status != 200:
            raise self.not_shown(repo)
        if not isinstance(answer.data, dict):
            raise self.unexpected_response()
        return answer.data.get("private") is not False

    def get(self, url: str, deadline: datetime | None = None, etag: str | None = None) -> GitHubResponse:
        return self._send(url, self.rest_limit, deadline, {"If-None-Match": etag} if etag else {})

    def query(self, query: str, variables: Json, deadline: datetime | None = None) -> Json:
        """Return a query's data. What is missing, or what the token may not see, is null in it."""
        url = f"{self.url.removesuffix('/v3')}/graphql"
        answer = self._send(url, self.graphql_limit, deadline, {}, {"query": query, "variables": variables})
        reply = answer.data if isinstance(answer.data, dict) else {}
        errors = [error for error in reply.get("errors") or () if isinstance(error, dict)]
        if any(str(error.get("type")).startswith("RATE_LIMIT") for error in errors):
            raise self.graphql_limit.refused()
        if answer.status != 200 or (errors and "data" not in reply and any("locations" in e for e in errors)):
            self.has_graphql = False
            raise NoGraphQLError(f"{display_url(url)} did not take the query.", "REST is used instead.")
        if not isinstance(reply.get("data"), dict) or any(
            e.get("type") not in _PARTIAL_ERRORS for e in errors
        ):
            raise TransferError(parse_url(url), "could not finish a query")
        data: Json = reply["data"]
        return data

    def not_shown(self, repo: str) -> SourceError:
        return RepoNotShownError(repo, has_token=self.has_token)

    def unexpected_response(self) -> SourceError:
        return SourceError(
            f"{display_url(self.url)} does not answer as GitHub's API does.",
            "Give https://api.github.com, or https://HOST/api/v3 for GitHub Enterprise Server.",
        )

    def _send(
        self,
        url: str,
        limit: RateLimit,
        deadline: datetime | None,
        headers: dict[str, str],
        posted: Json | None = None,
    ) -> GitHubResponse:
        headers = _HEADERS | self._credentials() | headers
        if not self._lock.acquire(timeout=self._seconds_until(deadline) if deadline else -1):
            raise _deadline_error()
        try:
            limit.require_some()
            body, timeout = io.BytesIO(), self._seconds_until(deadline)
            response = self._client.get(
                parse_url(url), headers, body, limit=limits.REPLY_BYTES, timeout=timeout, json=posted
            )
            limit.track(response, body.getvalue())
        finally:
            self._lock.release()
        return self._interpret(response, body.getvalue())

    def _credentials(self) -> dict[str, str]:
        if not re.fullmatch(r"[!-~]*", self._token):
            raise SourceError("The GitHub token has a character that no token has.", "Copy it again.")
        return {"Authorization": f"Bearer {self._token}"} if self._token else {}

    def _require_own_host(self, request: httpx.Request) -> None:
        own = parse_url(self.url)
        if (request.url.scheme, request.url.netloc) != (own.scheme, own.netloc):
            raise SourceError(
                f"{display_url(own)} pointed to another host, {request.url.host}, which was not asked.",
                "If the API has moved, change the GitHub URL.",
            )

    def _interpret(self, response: httpx.Response, body: bytes) -> GitHubResponse:
        status = 404 if response.status_code in _NOT_FOUND else response.status_code
        if status == 401:
            if self.has_token:
                raise SourceError("GitHub refused the token.", "Make a new one, or go without.")
            raise SourceError("This GitHub server shows nothing without a token.", "Put one in GITHUB_TOKEN.")
        if status not in (200, 304, 403, 404):
            raise TransferError(parse_url(self.url), f"answered {status}")
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            if status == 200:
                raise self.unexpected_response() from None
            data = None
        return GitHubResponse(
            status, data, response.headers.get("etag"), response.links.get("next", {}).get("url")
        )

    def _seconds_until(self, deadline: datetime | None) -> float:
        left = deadline - self._clock.now() if deadline else timedelta(seconds=self._timeout)
        if left <= timedelta():
            raise _deadline_error()
        return min(left.total_seconds(), self._timeout)


def _deadline_error() -> SourceError:
    return SourceError("GitHub did not answer in the time allowed.", "It may pass.")
