"""Sends requests to GitHub: one at a time, within the rate limit and a deadline. Only a 401 is retried."""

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
from bot.names import github_site, valid_repo
from bot.parse.github_api.reply import Json, field, words
from bot.sources.github.credentials import Credentials
from bot.sources.github.errors import NoGraphQLError, NotDeliveredError, NotShownError, with_message
from bot.sources.github.queries import without_teams
from bot.sources.github.rate_limit import RateLimit
from bot.sources.http import HttpClient, display_url, parse_url

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_NOT_FOUND = (404, 410, 422, 451)
_PARTIAL_ERRORS = {"NOT_FOUND", "FORBIDDEN", "INSUFFICIENT_SCOPES"}  # The rest of the reply stands.
_RETRY_GRAPHQL_AFTER = timedelta(minutes=4)  # and so at the next poll
_RETRY_TEAMS_AFTER = timedelta(hours=1)
_MAX_PAGES = 100


class GitHubResponse(NamedTuple):
    status: int  # 200, 201, 304, 403 for a token that may not see it, or 404 for any kind of absence
    data: Any
    message: str  # GitHub's own words for what went wrong
    etag: str | None
    next: str | None
    sso_url: str | None  # where a token is authorised for an organisation's SAML

    @property
    def lacks_permission(self) -> bool:
        return self.status == 403 and "not accessible" in self.message


class Repository(NamedTuple):
    name: str | None  # as GitHub calls it today, in lower case
    is_private: bool

    @classmethod
    def of(cls, data: Any) -> "Repository":
        """Read REST's object for a repository. One that does not say is taken to be private."""
        return cls(valid_repo(words(field(data, "full_name"))), field(data, "private") is not False)


class GitHubClient:
    """Thread-safe. Without a deadline, a request takes at most `timeout` seconds."""

    def __init__(self, clock: Clock, url: str, credentials: Credentials, timeout: float = 30) -> None:
        self._clock = clock
        self._credentials = credentials
        self._timeout = timeout
        self._client = HttpClient(self._require_own_host)
        self._lock = threading.Lock()
        self.url = url.rstrip("/")
        self.site = github_site(url)
        self.has_token, self.is_an_app = credentials.has_token, credentials.is_an_app
        self.how_to_grant = credentials.how_to_grant if self.has_token else "put a token in GITHUB_TOKEN"
        self.fallback: NoGraphQLError | None = None  # why REST is used, until a query succeeds
        self._graphql_failed_at: datetime | None = None
        self._teams_refused_at: datetime | None = None
        self.rest_limit = RateLimit(clock, has_token=self.has_token)
        self.graphql_limit = RateLimit(clock, has_token=self.has_token)

    def close(self) -> None:
        self._client.close()

    @property
    def has_graphql(self) -> bool:
        """Return whether GraphQL is worth trying now."""
        return self.has_token and not self._is_recent(self._graphql_failed_at, _RETRY_GRAPHQL_AFTER)

    @property
    def may_select_teams(self) -> bool:
        """Return False for a while after a query was refused for a classic token's lack of `read:org`."""
        return not self._is_recent(self._teams_refused_at, _RETRY_TEAMS_AFTER)

    def has_requests_to_spare(self) -> bool:
        """Return whether work that can wait may go on, and still leave enough for polls and questions."""
        return self.rest_limit.has_spare() and self.graphql_limit.has_spare()

    def check(self) -> None:
        answer = self.get(f"{self.url}/rate_limit")
        # An Enterprise Server with no rate limit says so in a 404.
        expected = {200: "resources", 404: "rate limit"}.get(answer.status)
        if not expected or expected not in str(answer.data).lower():
            raise self.unexpected_response()

    def repository(self, repo: str) -> Repository:
        answer = self.get(f"{self.url}/repos/{repo}")
        if answer.status != 200:
            raise self.not_shown(repo, answer)
        if not isinstance(answer.data, dict):
            raise self.unexpected_response()
        return Repository.of(answer.data)

    def get(self, url: str, deadline: datetime | None = None, etag: str | None = None) -> GitHubResponse:
        return self._send(url, self.rest_limit, deadline, {"If-None-Match": etag} if etag else {})

    def get_all(self, url: str, deadline: datetime | None = None, key: str | None = None) -> GitHubResponse:
        """Return a list with all its pages as `data`, or else the first response that is not a 200."""
        items: list[Json] = []
        page_url = f"{url}{'&' if '?' in url else '?'}per_page=100"
        for _ in range(_MAX_PAGES):
            answer = self.get(page_url, deadline)
            if answer.status != 200:
                return answer
            items += self.objects_in(field(answer.data, key) if key else answer.data)
            if answer.next is None:
                return answer._replace(data=items)
            page_url = answer.next
        raise NotDeliveredError(f"{display_url(url)} has more than {_MAX_PAGES} pages.")

    def objects_in(self, data: Any) -> list[Json]:
        if not (isinstance(data, list) and all(isinstance(item, dict) for item in data)):
            raise self.unexpected_response()
        return data

    def post(self, url: str, deadline: datetime | None = None) -> GitHubResponse:
        return self._send(url, self.rest_limit, deadline, {}, {})

    def query(self, query: str, variables: Json, deadline: datetime | None = None) -> GitHubResponse:
        """Send a query. What is missing, or what the token may not see, is null in its data."""
        url, with_teams = f"{self.url.removesuffix('/v3')}/graphql", self.may_select_teams
        posted = {"query": query if with_teams else without_teams(query), "variables": variables}
        answer = self._send(url, self.graphql_limit, deadline, {}, posted)
        data, errors = field(answer.data, "data"), _errors(answer.data)
        types = {error.get("type") for error in errors}
        if data is None and "INSUFFICIENT_SCOPES" in types and with_teams:
            self._teams_refused_at = self._clock.now()
            return self.query(query, variables, deadline)
        is_refusal = answer.status == 403 or (data is None and "INSUFFICIENT_SCOPES" in types)
        is_invalid = any("locations" in error for error in errors) and "data" not in answer.data
        if is_refusal or is_invalid or answer.status == 404:
            cause = f"GraphQL at {display_url(url)} does not take the bot's queries."
            self.fallback = NoGraphQLError(cause, answer.message, is_refusal=is_refusal)
            self._graphql_failed_at = self._clock.now()
            raise self.fallback
        if not isinstance(data, dict) or not types <= _PARTIAL_ERRORS:
            raise NotDeliveredError("GitHub could not finish a query.", answer.message)
        self.fallback = None
        return answer._replace(data=data)

    def not_shown(self, repo: str, answer: GitHubResponse) -> NotShownError:
        if answer.sso_url or "SAML" in answer.message:
            fix = f"Authorise the token for SAML single sign-on, at {answer.sso_url or 'its settings page'}."
        elif answer.status == 403 and not answer.lacks_permission:
            fix = "It is tried again. If this lasts, check the token and the organisation's settings."
        else:
            fix = f"Check the name; if it is private, {self.how_to_grant}."
        message = "" if answer.message == "Not Found" else answer.message
        return NotShownError(with_message(f"GitHub does not show {repo}.", message), fix)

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
        answer = self._send_once(url, limit, deadline, headers, posted)
        if answer.status == 401 and self._credentials.renew():
            answer = self._send_once(url, limit, deadline, headers, posted)
        self._require_usable(answer)
        return answer

    def _send_once(
        self,
        url: str,
        limit: RateLimit,
        deadline: datetime | None,
        headers: dict[str, str],
        posted: Json | None,
    ) -> GitHubResponse:
        if not self._lock.acquire(timeout=self._seconds_until(deadline) if deadline else -1):
            raise _deadline_error()
        try:
            limit.require_some()
            token = self._credentials.token(deadline)
            headers = _HEADERS | _authorization(token) | headers
            body, timeout = io.BytesIO(), self._seconds_until(deadline)
            response = self._client.get(
                parse_url(url), headers, body, limit=limits.REPLY_BYTES, timeout=timeout, json=posted
            )
            answer = self._read(response, body.getvalue(), token)
            limit.track(response, answer.message)
        finally:
            self._lock.release()
        return answer

    def _require_own_host(self, request: httpx.Request) -> None:
        own = parse_url(self.url)
        if (request.url.scheme, request.url.netloc) != (own.scheme, own.netloc):
            raise SourceError(
                f"{display_url(own)} pointed to another host, {request.url.host}, which was not asked.",
                "If the API has moved, change the GitHub URL.",
            )

    def _read(self, response: httpx.Response, body: bytes, token: str) -> GitHubResponse:
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            data = None
        errors = _errors(data)
        messages = [words(error.get("message") or error.get("type")) for error in errors]
        message = " ".join(dict.fromkeys([words(field(data, "message")), *messages])).strip()
        if any(str(error.get("type")).startswith("RATE_LIMIT") for error in errors):
            message = message if "rate limit" in message.lower() else f"Rate limit: {message}"
        sso = re.fullmatch(r"required; *url=(https://[!-~]+)", response.headers.get("x-github-sso", ""))
        return GitHubResponse(
            404 if response.status_code in _NOT_FOUND else response.status_code,
            data,
            message.replace(token, "[token]") if token else message,
            response.headers.get("etag"),
            response.links.get("next", {}).get("url"),
            sso[1] if sso else None,
        )

    def _require_usable(self, answer: GitHubResponse) -> None:
        if answer.status == 401:
            raise self._credentials.refusal(answer.message)
        if answer.status not in (200, 201, 304, 403, 404):
            raise NotDeliveredError(f"GitHub answered {answer.status}.", answer.message)
        if answer.status == 200 and answer.data is None:
            raise self.unexpected_response()

    def _is_recent(self, time: datetime | None, within: timedelta) -> bool:
        return time is not None and abs(self._clock.now() - time) < within

    def _seconds_until(self, deadline: datetime | None) -> float:
        left = deadline - self._clock.now() if deadline else timedelta(seconds=self._timeout)
        if left <= timedelta():
            raise _deadline_error()
        return min(left.total_seconds(), self._timeout)


def _authorization(token: str) -> dict[str, str]:
    if not re.fullmatch(r"[!-~]*", token):
        raise SourceError("The GitHub token has a character that no token has.", "Copy it again.")
    return {"Authorization": f"Bearer {token}"} if token else {}


def _errors(reply: Any) -> list[Json]:
    errors = field(reply, "errors")
    return [error for error in errors if isinstance(error, dict)] if isinstance(errors, list) else []


def _deadline_error() -> SourceError:
    return SourceError("GitHub did not answer in the time allowed.", "It may pass.")
