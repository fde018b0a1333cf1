"""Requests to GitHub: one at a time, inside the rate limit and a deadline. It never waits or retries."""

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
from bot.parse.raw_headers import moment
from bot.sources.http import retry_after
from bot.sources.wire import REDIRECTS, Wire, origin, parsed, shown

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_ABSENT = (404, 410, 422, 451)
_HOPS = 3
_UNTOLD_REST = 60  # seconds; what GitHub asks for when it names no time
_LONGEST_REST = 3600
_FROM_MAIL = "Until then, answers rest on mail alone."


class GitHubResponse(NamedTuple):
    status: int  # 200, 304, 403 for a token that may not see it, or 404 for any kind of absence
    data: Any
    url: str  # after redirects
    etag: str | None
    next: str | None


class GitHubClient:
    def __init__(self, clock: Clock, url: str, token: str | None) -> None:
        self._clock = clock
        self._url = url
        self._token = (token or "").strip()
        self._wire = Wire()
        self._turn = threading.Lock()
        self._limited_until = datetime.min.replace(tzinfo=UTC)

    def close(self) -> None:
        self._wire.close()

    def get(self, url: str, deadline: datetime, etag: str | None = None) -> GitHubResponse:
        headers = {**_HEADERS, **self._credentials(), **({"If-None-Match": etag} if etag else {})}
        for _ in range(_HOPS):
            response, body = self._send(self._own(url), headers, deadline)
            if response.status_code not in REDIRECTS or response.next_request is None:
                return self._answer(url, response, body)
            url = str(response.next_request.url)  # A repository was renamed.
        raise SourceError(f"{shown(url)} redirects in a circle.", "Check the GitHub URL.")

    def _credentials(self) -> dict[str, str]:
        if not re.fullmatch(r"[!-~]*", self._token):
            raise SourceError("The GitHub token has a character that no token has.", "Copy it again.")
        return {"Authorization": f"Bearer {self._token}"} if self._token else {}

    def _own(self, url: str) -> httpx.URL:
        target = parsed(url)
        if origin(target) != origin(parsed(self._url)):
            raise SourceError(
                f"{shown(self._url)} pointed to another host, {target.host}, which was not asked.",
                "If the API has moved, change the GitHub URL.",
            )
        return target

    def _send(
        self, url: httpx.URL, headers: dict[str, str], deadline: datetime
    ) -> tuple[httpx.Response, bytes]:
        if not self._turn.acquire(timeout=self._seconds_until(deadline)):
            raise self._late()
        try:
            if self._clock.now() < self._limited_until:
                raise self._limited()
            body, seconds = io.BytesIO(), self._seconds_until(deadline)
            response = self._wire.get(url, headers, body, limit=limits.REPLY_BYTES, seconds=seconds)
            refused = response.status_code == 429 or (
                response.status_code == 403
                and ("retry-after" in response.headers or b"rate limit" in body.getvalue().lower())
            )
            self._note_limit(response.headers, refused)
            if response.status_code in (403, 429) and self._clock.now() < self._limited_until:
                raise self._limited()
            return response, body.getvalue()
        finally:
            self._turn.release()

    def _note_limit(self, headers: httpx.Headers, refused: bool) -> None:
        now = self._clock.now()
        rest = retry_after(headers, now) or 0
        reset = headers.get("x-ratelimit-reset", "")
        if headers.get("x-ratelimit-remaining") == "0" and re.fullmatch(r"[0-9]{1,12}", reset):
            rest = max(rest, int(reset) + 1 - (moment(headers.get("date")) or now).timestamp())
        if rest > 0 or refused:
            self._limited_until = now + timedelta(
                seconds=min(rest, _LONGEST_REST) if rest > 0 else _UNTOLD_REST
            )

    def _answer(self, url: str, response: httpx.Response, body: bytes) -> GitHubResponse:
        status = 404 if response.status_code in _ABSENT else response.status_code
        if status == 401:
            raise SourceError("GitHub refused the token.", "Make a new one, or go without.")
        if status not in (200, 304, 403, 404):
            raise SourceError(f"{shown(self._url)} answered {status}.", f"It may pass. {_FROM_MAIL}")
        try:
            data = None if status == 304 else json.loads(body)
        except (ValueError, RecursionError):
            if status == 200:
                raise self.unexpected_response() from None
            data = None
        return GitHubResponse(
            status, data, url, response.headers.get("etag"), response.links.get("next", {}).get("url")
        )

    def _seconds_until(self, deadline: datetime) -> float:
        seconds = (deadline - self._clock.now()).total_seconds()
        if seconds <= 0:
            raise self._late()
        return min(seconds, 30)

    def _late(self) -> SourceError:
        return SourceError("GitHub was not heard in the time allowed.", f"It may pass. {_FROM_MAIL}")

    def _limited(self) -> SourceError:
        fix = _FROM_MAIL if self._token else f"{_FROM_MAIL} A token raises the limit."
        return SourceError(f"GitHub's rate limit is spent until {self._limited_until:%H:%M} UTC.", fix)

    def unexpected_response(self) -> SourceError:
        return SourceError(
            f"{shown(self._url)} does not answer as GitHub's REST API does.",
            "Give https://api.github.com, or https://HOST/api/v3 for GitHub Enterprise Server.",
        )
