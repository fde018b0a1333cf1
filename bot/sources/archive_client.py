"""The HTTP client that every web archive shares: rate limits for each host, and retries."""

import io
import json
import logging
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
import tenacity

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.sources.http import MAX_RETRY_AFTER, HttpClient, TransferError, display_url, parse_url, retry_after

log = logging.getLogger(__name__)

TRIES = 4
_MAX_SLEEP_SECONDS = 30  # Told to wait longer, a pull fails and leaves the work to a later one.
_SECONDS_PER_BYTE = 1 / 16_000  # A reply gets the time-out, and more for as long as it flows this fast.
_NEVER = datetime.min.replace(tzinfo=UTC)

Params = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: io.BufferedIOBase  # at its start


Validator = Callable[[HttpResponse], str | None]
"""Says what is wrong with a 200 response, in which case it is tried again."""


@dataclass(slots=True)
class _Host:
    lock: threading.Lock = field(default_factory=threading.Lock)
    last_request: datetime = _NEVER
    blocked_until: datetime = _NEVER  # by Retry-After


class ArchiveClient:
    """Sends one request at a time to each host, with a pause between them. Thread-safe."""

    def __init__(self, clock: Clock, *, pause: float = 0.5, timeout: float = 30) -> None:
        self._clock = clock
        self._pause = pause
        self._timeout = timeout
        self._client = HttpClient()
        self._hosts: dict[bytes, _Host] = {}

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: str,
        params: Params | None = None,
        *,
        headers: Params | None = None,
        allow: Collection[int] = (),
        limit: int = limits.REPLY_BYTES,
        validate: Validator = lambda response: None,
        tries: int = TRIES,
        into: io.BufferedIOBase | None = None,
    ) -> HttpResponse:
        """Return a 200 response, or one whose status is in `allow`. The body is held in `into`, or memory."""
        target = parse_url(url).copy_merge_params(params) if params else parse_url(url)
        body = io.BytesIO() if into is None else into

        def attempt() -> HttpResponse:
            response = self._send(target, headers or {}, body, limit)
            if response.status not in allow:
                _check_status(target, response.status)
                if problem := validate(response):
                    raise TransferError(target, problem)
            body.seek(0)
            return response

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransferError),
            stop=tenacity.stop_after_attempt(tries),
            wait=tenacity.wait_exponential(),
            sleep=self._clock.sleep,
            before_sleep=_log_retry,
            reraise=True,
        )(attempt)

    def json(
        self, url: str, params: Params | None = None, *, allow: Collection[int] = ()
    ) -> tuple[dict[str, Any], HttpResponse]:
        """Return a JSON object, which is empty for a status in `allow`, and the response that held it."""
        found: dict[str, Any] = {}

        def validate(response: HttpResponse) -> str | None:
            try:
                found.update(json.load(response.body).items())
            except (ValueError, AttributeError, RecursionError):
                return "sent something else where JSON was due"  # a proxy's error page, as a rule
            return None

        return found, self.get(url, params, allow=allow, validate=validate)

    @contextmanager
    def download(
        self, url: str, params: Params | None = None, *, limit: int = limits.DOWNLOAD_BYTES, **options: Any
    ) -> Iterator[HttpResponse]:
        """Like `get`, but through a temporary file: Pony Mail drops mail for a reader that pauses."""
        with tempfile.TemporaryFile() as file:
            yield self.get(url, params, limit=limit, into=file, **options)

    def _send(self, url: httpx.URL, headers: Params, body: io.BufferedIOBase, limit: int) -> HttpResponse:
        host = self._hosts.setdefault(url.netloc, _Host())
        with host.lock:
            self._wait_for(host, url)
            try:
                response = self._client.get(
                    url, headers, body, limit=limit, timeout=self._timeout, seconds_per_byte=_SECONDS_PER_BYTE
                )
            finally:
                host.last_request = now = self._clock.now()
            if response.status_code >= 429 and (seconds := retry_after(response.headers, now)):
                host.blocked_until = now + timedelta(seconds=seconds)
            return HttpResponse(response.status_code, response.headers, body)

    def _wait_for(self, host: _Host, url: httpx.URL) -> None:
        now = self._clock.now()
        blocked = (host.blocked_until - now).total_seconds()
        if blocked > MAX_RETRY_AFTER:  # The clock has been set back.
            blocked = 0
        if blocked > _MAX_SLEEP_SECONDS:
            raise SourceError(
                f"{url.host} asked for no requests until {host.blocked_until:%H:%M:%S} UTC.",
                "The next pull after that catches up. If it recurs, pull less often.",
            )
        idle = max((now - host.last_request).total_seconds(), 0)  # A clock can be set back.
        if (wait := max(blocked, self._pause - idle)) > 0:
            self._clock.sleep(wait)


def _check_status(url: httpx.URL, status: int) -> None:
    """Raise TransferError for a status that is worth retrying, and SourceError for any other but 200."""
    answered = f"answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    if status in (408, 429) or status >= 500:
        raise TransferError(url, answered)
    if status != 200:
        fix = "Only public archives can be read." if status in (401, 403) else "Check the source's URL."
        raise SourceError(f"{display_url(url)} {answered}.", fix)


def _log_retry(state: tenacity.RetryCallState) -> None:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, TransferError):
        log.info("%s Trying again.", error.cause)
