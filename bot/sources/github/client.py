"""Sends requests to GitHub: one at a time, within the rate limit and a deadline. It never retries."""

import io
import json
import re
import threading
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import httpx

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.parse.mail_dates import parse_date
from bot.sources.http import HttpClient, display_url, parse_url, retry_after

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_NOT_FOUND = (404, 410, 422, 451)
_DEFAULT_BACKOFF_SECONDS = 60  # what GitHub asks for when it names no time
_MAX_BACKOFF_SECONDS = 3600
_FROM_MAIL = "Until then, answers rest on mail alone."


class GitHubResponse(NamedTuple):
    status: int  # 200, 304, 403 for a token that may not see it, or 404 for any kind of absence
    data: Any
    url: str  # after redirects, as for a renamed repository
    etag: str | None
    next: str | None


class GitHubClient:
    def __init__(self, clock: Clock, url: str, token: str | None) -> None:
        self._clock = clock
        self._url = url
        self._token = (token or "").strip()
        self._client = HttpClient(self._require_own_host)
        self._lock = threading.Lock()
        self._limited_until = datetime.min.replace(tzinfo=UTC)

    def close(self) -> None:
        self._client.close()

    def get(self, url: str, deadline: datetime, etag: str | None = None) -> GitHubResponse:
        headers = {**_HEADERS, **self._credentials(), **({"If-None-Match": etag} if etag else {})}
        if not self._lock.acquire(timeout=self._seconds_until(deadline)):
            raise _deadline_error()
        try:
            if self._clock.now() < self._limited_until:
                raise self._rate_limit_error()
            body, timeout = io.BytesIO(), self._seconds_until(deadline)
            response = self._client.get(
                parse_url(url), headers, body, limit=limits.REPLY_BYTES, timeout=timeout
            )
            self._track_rate_limit(response, body.getvalue())
        finally:
            self._lock.release()
        return self._interpret(response, body.getvalue())

    def unexpected_response(self) -> SourceError:
        return SourceError(
            f"{display_url(self._url)} does not answer as GitHub's REST API does.",
            "Give https://api.github.com, or https://HOST/api/v3 for GitHub Enterprise Server.",
        )

    def _credentials(self) -> dict[str, str]:
        if not re.fullmatch(r"[!-~]*", self._token):
            raise SourceError("The GitHub token has a character that no token has.", "Copy it again.")
        return {"Authorization": f"Bearer {self._token}"} if self._token else {}

    def _require_own_host(self, request: httpx.Request) -> None:
        own = parse_url(self._url)
        if (request.url.scheme, request.url.netloc) != (own.scheme, own.netloc):
            raise SourceError(
                f"{display_url(own)} pointed to another host, {request.url.host}, which was not asked.",
                "If the API has moved, change the GitHub URL.",
            )

    def _track_rate_limit(self, response: httpx.Response, body: bytes) -> None:
        """Remember until when the rate limit is spent, and raise if it refused this request."""
        now, headers = self._clock.now(), response.headers
        wait = retry_after(headers, now)
        reset = headers.get("x-ratelimit-reset", "")
        if headers.get("x-ratelimit-remaining") == "0" and re.fullmatch(r"[0-9]{1,12}", reset):
            wait = max(wait, int(reset) + 1 - (parse_date(headers.get("date", "")) or now).timestamp())
        names_the_limit = "retry-after" in headers or b"rate limit" in body.lower()
        refused = response.status_code == 429 or (response.status_code == 403 and names_the_limit)
        if wait > 0:
            self._limited_until = now + timedelta(seconds=min(wait, _MAX_BACKOFF_SECONDS))
        elif refused:
            self._limited_until = now + timedelta(seconds=_DEFAULT_BACKOFF_SECONDS)
        if response.status_code in (403, 429) and now < self._limited_until:
            raise self._rate_limit_error()

    def _interpret(self, response: httpx.Response, body: bytes) -> GitHubResponse:
        status = 404 if response.status_code in _NOT_FOUND else response.status_code
        if status == 401:
            raise SourceError("GitHub refused the token.", "Make a new one, or go without.")
        if status not in (200, 304, 403, 404):
            raise SourceError(f"{display_url(self._url)} answered {status}.", f"It may pass. {_FROM_MAIL}")
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            if status == 200:
                raise self.unexpected_response() from None
            data = None
        next_page = response.links.get("next", {}).get("url")
        return GitHubResponse(status, data, str(response.url), response.headers.get("etag"), next_page)

    def _seconds_until(self, deadline: datetime) -> float:
        seconds = (deadline - self._clock.now()).total_seconds()
        if seconds <= 0:
            raise _deadline_error()
        return min(seconds, 30)

    def _rate_limit_error(self) -> SourceError:
        fix = _FROM_MAIL if self._token else f"{_FROM_MAIL} A token raises the limit."
        return SourceError(f"GitHub's rate limit is spent until {self._limited_until:%H:%M} UTC.", fix)


def _deadline_error() -> SourceError:
    return SourceError("GitHub did not answer in the time allowed.", f"It may pass. {_FROM_MAIL}")
