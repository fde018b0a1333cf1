"""The polite HTTP client that every web archive shares."""

import io
import json
import logging
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, BinaryIO

import httpx

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.parse.raw_headers import moment
from bot.sources.wire import REDIRECTS, TransferError, Wire, origin, parsed, shown

log = logging.getLogger(__name__)

TRIES = 4
_LONGEST_SLEEP = 30  # seconds; told to wait longer, a pull fails and leaves it to a later one
_LONGEST_REST = 6 * 3600  # so that one wild Retry-After cannot silence a source for good
_SECONDS_PER_BYTE = 1 / 16_000  # A reply gets the time-out, and more for as long as it flows this fast.
_HOPS = 5
_LONG_AGO = datetime.min.replace(tzinfo=UTC)

Params = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: BinaryIO  # at its start


@dataclass(slots=True)
class _Host:
    turn: threading.Lock = field(default_factory=threading.Lock)
    last_request: datetime = _LONG_AGO
    rests_until: datetime = _LONG_AGO


def retry_after(headers: Mapping[str, str], now: datetime) -> float | None:
    """The seconds that a server asks to be left alone."""
    value = headers.get("retry-after", "").strip()
    if value.isascii() and value.isdigit():
        return min(float(value), _LONGEST_REST)
    if until := moment(value):
        sent = moment(headers.get("date")) or now
        return min(max((until - sent).total_seconds(), 0), _LONGEST_REST)
    return None


class Http:
    """One request at a time per host, with a pause between them and back-off on faults. Thread-safe."""

    def __init__(self, clock: Clock, *, pause: float = 0.5, timeout: float = 30) -> None:
        self._clock = clock
        self._pause = pause
        self._timeout = timeout
        self._wire = Wire()
        self._hosts: dict[bytes, _Host] = {}

    def close(self) -> None:
        self._wire.close()

    def get(
        self,
        url: str,
        params: Params | None = None,
        *,
        headers: Params | None = None,
        allow: Collection[int] = (),
        limit: int = limits.REPLY_BYTES,
        accept: Callable[[HttpResponse], str | None] = lambda response: None,
    ) -> HttpResponse:
        """A 200 reply, or one whose status is in `allow`. `accept` names what is wrong with a 200."""
        return self._fetch(_target(url, params), headers or {}, io.BytesIO(), allow, limit, TRIES, accept)

    def json(
        self, url: str, params: Params | None = None, *, allow: Collection[int] = ()
    ) -> tuple[dict[str, Any], HttpResponse]:
        """A JSON object, which is empty for an allowed status, and the reply that held it."""
        found: dict[str, Any] = {}

        def accept(response: HttpResponse) -> str | None:
            try:
                found.update(json.load(response.body).items())
            except (ValueError, AttributeError, RecursionError):
                return "sent something else where JSON was due"  # a proxy's error page, as a rule
            return None

        return found, self.get(url, params, allow=allow, accept=accept)

    @contextmanager
    def download(
        self,
        url: str,
        params: Params | None = None,
        *,
        headers: Params | None = None,
        allow: Collection[int] = (),
        limit: int = limits.DOWNLOAD_BYTES,
        tries: int = TRIES,
    ) -> Iterator[HttpResponse]:
        """Spool a reply to disk first: Pony Mail silently drops mail for a reader that pauses."""
        with tempfile.TemporaryFile() as spool:
            yield self._fetch(_target(url, params), headers or {}, spool, allow, limit, tries, lambda _: None)

    def _fetch(
        self,
        url: httpx.URL,
        headers: Params,
        body: BinaryIO,
        allow: Collection[int],
        limit: int,
        tries: int,
        accept: Callable[[HttpResponse], str | None],
    ) -> HttpResponse:
        for attempt in range(tries):
            try:
                raw = self._follow(url, headers, body, limit)
                response = HttpResponse(raw.status_code, raw.headers, body)
                body.seek(0)
                if response.status not in allow and (
                    wrong := _status_error(url, response.status) or accept(response)
                ):
                    raise TransferError(url, wrong)
                body.seek(0)
                return response
            except TransferError as error:
                if attempt + 1 == tries:
                    raise
                log.info("%s Trying again.", error.cause)
            # Outside the host's turn, so that one failing list holds up no other.
            self._clock.sleep(2**attempt)
        raise ValueError("tries must be positive")

    def _follow(self, url: httpx.URL, headers: Params, body: BinaryIO, limit: int) -> httpx.Response:
        target = url
        for _ in range(_HOPS):
            response = self._in_turn(target, headers, body, limit)
            if response.status_code not in REDIRECTS or response.next_request is None:
                return response
            target = parsed(str(response.next_request.url))
            if origin(target) == origin(url):
                target = target.copy_with(userinfo=url.userinfo)
        raise SourceError(f"{shown(url)} redirects in a circle.", "Check the URL.")

    def _in_turn(self, url: httpx.URL, headers: Params, body: BinaryIO, limit: int) -> httpx.Response:
        host = self._hosts.setdefault(url.netloc, _Host())
        with host.turn:
            now = self._clock.now()
            rest = (host.rests_until - now).total_seconds()
            if rest > _LONGEST_SLEEP:
                raise SourceError(
                    f"{url.host} asked for no requests until {host.rests_until:%H:%M:%S} UTC.",
                    "The next pull after that catches up. If it recurs, pull less often.",
                )
            idle = max((now - host.last_request).total_seconds(), 0)  # A clock can be set back.
            if (wait := max(rest, self._pause - idle)) > 0:
                self._clock.sleep(wait)
            body.seek(0)
            body.truncate()
            try:
                response = self._wire.get(
                    url, headers, body, limit=limit, seconds=self._timeout, seconds_per_byte=_SECONDS_PER_BYTE
                )
            finally:
                host.last_request = now = self._clock.now()
            if response.status_code >= 429 and (seconds := retry_after(response.headers, now)):
                host.rests_until = now + timedelta(seconds=seconds)
            return response


def _target(url: str, params: Params | None) -> httpx.URL:
    return parsed(url).copy_merge_params(params) if params else parsed(url)


def _status_error(url: httpx.URL, status: int) -> str | None:
    """What went wrong, if asking again may mend it. Raise if it will not."""
    if status == 200:
        return None
    if status in (408, 429) or status >= 500:
        return f"answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    fix = "Only public archives can be read." if status in (401, 403) else "Check the source's URL."
    raise SourceError(f"{shown(url)} answered {status} {httpx.codes.get_reason_phrase(status)}.", fix)
