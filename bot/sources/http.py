"""Sends one HTTP request with httpx, within limits on time and size. Retries are up to the caller."""

import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cache
from io import BufferedIOBase

import httpx

from bot import limits
from bot.errors import InputError, SourceError
from bot.parse.mail_dates import parse_date
from bot.sources.compression import ExpansionError, read_chunks

USER_AGENT = "prdigest/1.0 (pull request digests from mailing list archives)"
_MAX_REDIRECTS = 5
MAX_RETRY_AFTER = 6 * 3600  # so that one wild Retry-After cannot silence a source for good
_ssl_context = cache(httpx.create_ssl_context)  # Loading the certificates is most of what a client costs.


class TransferError(SourceError):
    """No complete response came. Trying again may help."""

    def __init__(self, url: httpx.URL, problem: str) -> None:
        super().__init__(f"{display_url(url)} {problem}.", "If this lasts, check the URL and the network.")


class TooLargeError(SourceError):
    def __init__(self, url: httpx.URL, problem: str) -> None:
        super().__init__(f"The reply from {display_url(url)} {problem}.", "Check that the URL is right.")


def parse_url(url: str) -> httpx.URL:
    """Parse an HTTP URL. The error never quotes it, since any part of a bad one may be a password."""
    with suppress(httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and "@" not in parsed.netloc.decode():
            return parsed
    raise SourceError("A source's URL is not valid.", "Write it as https://host/path.")


def display_url(url: httpx.URL | str) -> str:
    """Return a URL without its password or query, for an error message."""
    parsed = parse_url(url) if isinstance(url, str) else url
    return f"{parsed.scheme}://{parsed.netloc.decode()}{parsed.path}".rstrip("/")


def retry_after(headers: Mapping[str, str], now: datetime) -> float:
    """Return the seconds that a Retry-After header asks for, or 0."""
    value = headers.get("retry-after", "").strip()
    if until := parse_date(value):
        seconds = (until - (parse_date(headers.get("date", "")) or now)).total_seconds()
    else:
        seconds = float(value) if value.isascii() and value.isdigit() else 0
    return min(max(seconds, 0), MAX_RETRY_AFTER)


class HttpClient:
    def __init__(self, check_request: Callable[[httpx.Request], None] = lambda request: None) -> None:
        """`check_request` sees every request, redirects included, and may raise to stop it."""
        self._client = httpx.Client(
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
            verify=_ssl_context(),
            follow_redirects=True,
            max_redirects=_MAX_REDIRECTS,
            event_hooks={"request": [check_request], "response": [_discard_redirect_body]},
        )

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: httpx.URL,
        headers: Mapping[str, str],
        body: BufferedIOBase,
        *,
        limit: int,
        timeout: float,
        seconds_per_byte: float = 0,
        json: object = None,
    ) -> httpx.Response:
        """Replace the content of `body` with the response's. Each byte adds `seconds_per_byte` of time.

        With `json`, that is posted, as GraphQL wants for a query.
        """
        if self._client.is_closed:
            raise SourceError(f"{display_url(url)} was not asked: the bot is stopping.", "Start it again.")
        auth = (url.username, url.password) if url.userinfo else None
        url = url.copy_with(userinfo=b"")  # httpx would log it
        start = time.monotonic()
        body.seek(0)
        body.truncate()
        try:
            method = "GET" if json is None else "POST"
            with self._client.stream(
                method, url, headers=headers, json=json, auth=auth, timeout=timeout
            ) as response:
                for chunk in response.iter_raw():
                    _write(body, chunk, limit, url)
                    # httpx's own time-out starts again with every byte, so a dripping reply would never end.
                    if time.monotonic() - start > timeout + body.tell() * seconds_per_byte:
                        raise TransferError(url, "did not answer in time")
        except httpx.TimeoutException:
            raise TransferError(url, "did not answer in time") from None
        except httpx.ConnectError as error:
            raise TransferError(url, f"cannot be reached ({error})") from None
        except httpx.TooManyRedirects:
            raise SourceError(f"{display_url(url)} redirects in a circle.", "Check the URL.") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise TransferError(url, "sent a broken reply") from None
        if "gzip" in response.headers.get("Content-Encoding", "").lower():
            _decompress(body, limit, url)
        body.seek(0)
        return response


def _discard_redirect_body(response: httpx.Response) -> None:
    """Keep httpx from reading a redirect's body, which it would do with no limit on size."""
    if response.has_redirect_location and isinstance(response.stream, httpx.SyncByteStream):
        response.stream.close()
        response.stream = httpx.ByteStream(b"")


def _decompress(body: BufferedIOBase, limit: int, url: httpx.URL) -> None:
    """Gunzip a body in place. httpx's decoder would notice neither a bomb nor a missing end."""
    with tempfile.TemporaryFile() as plain:
        try:
            for chunk in read_chunks(body, display_url(url), layers=1):
                _write(plain, chunk, limit, url)
        except ExpansionError:
            raise TooLargeError(url, f"expands more than {limits.EXPANSION_RATIO} times") from None
        except InputError:
            raise TransferError(url, "sent a broken reply") from None
        plain.seek(0)
        body.seek(0)
        shutil.copyfileobj(plain, body)
        body.truncate()


def _write(file: BufferedIOBase, chunk: bytes, limit: int, url: httpx.URL) -> None:
    if file.tell() + len(chunk) > limit:
        raise TooLargeError(url, f"is over the limit of {limit // 2**20} MB")
    file.write(chunk)
