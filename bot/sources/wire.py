"""One HTTP exchange, bounded in time and size. Whether to try again is the caller's business."""

import socket
import threading
import time
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, BinaryIO

import httpx

from bot import limits
from bot.errors import SourceError

USER_AGENT = "prdigest/1.0 (pull request digests from mailing list archives)"
REDIRECTS = (301, 302, 303, 307, 308)
_STEP = 1024 * 1024
_tls = cache(httpx.create_ssl_context)  # Loading the certificates is most of what a client costs.


class TransferError(SourceError):
    """No whole reply came. Asking again may help."""

    def __init__(self, url: httpx.URL, what: str) -> None:
        super().__init__(f"{shown(url)} {what}.", "If this lasts, check the URL and the network.")


class TooLargeError(SourceError):
    def __init__(self, url: httpx.URL, what: str) -> None:
        super().__init__(f"The reply from {shown(url)} {what}.", "Check that the URL is the right one.")


def parsed(url: str) -> httpx.URL:
    # The text is never quoted: in a URL that cannot be parsed, nobody can say which part is a password.
    with suppress(httpx.InvalidURL, UnicodeError):
        target = httpx.URL(url)
        if target.scheme in ("http", "https") and target.host and "@" not in target.netloc.decode():
            return target
    raise SourceError("A source's URL is not valid.", "Write it as https://host/path.")


def shown(url: httpx.URL | str) -> str:
    """The URL as an error may name it."""
    target = parsed(url) if isinstance(url, str) else url
    return f"{target.scheme}://{target.netloc.decode()}{target.path}".rstrip("/")


def origin(url: httpx.URL) -> tuple[str, bytes]:
    return url.scheme, url.netloc


class _Watchdog(threading.Thread):
    """Ends an exchange that runs over. A read time-out cannot: each dripped byte starts it anew."""

    def __init__(self, line: list[socket.socket], seconds: float) -> None:
        super().__init__(daemon=True)
        self.due = time.monotonic() + seconds
        self.done = threading.Event()
        self.fired = False
        self._line = line

    def trace(self, event: str, info: Mapping[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._line[:] = [info["return_value"].get_extra_info("socket")]
            if self.fired:
                self._hang_up()

    def run(self) -> None:
        while not self.done.wait(self.due - time.monotonic()):
            if time.monotonic() >= self.due:
                self.fired = True
                self._hang_up()
                return

    def _hang_up(self) -> None:
        for connection in self._line:
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)  # beneath TLS, which is being read


class Wire:
    """Callers send one request at a time to an origin, so each origin has at most one connection."""

    def __init__(self) -> None:
        self._client = httpx.Client(
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}, verify=_tls()
        )
        self._lines: dict[tuple[str, bytes], list[socket.socket]] = {}

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: httpx.URL,
        headers: Mapping[str, str],
        body: BinaryIO,
        *,
        limit: int,
        seconds: float,
        seconds_per_byte: float = 0,
    ) -> httpx.Response:
        """Write the reply's body to `body`, which keeps what did arrive if the transfer breaks."""
        if self._client.is_closed:
            raise SourceError(f"{shown(url)} was not asked: the bot is stopping.", "Start it again.")
        if url.userinfo:  # httpx would log it
            secret = b64encode(f"{url.username}:{url.password}".encode()).decode()
            headers, url = {"Authorization": f"Basic {secret}", **headers}, url.copy_with(userinfo=b"")
        watchdog = _Watchdog(self._lines.setdefault(origin(url), []), seconds)
        watchdog.start()
        error = None
        try:
            with self._client.stream(
                "GET", url, headers=headers, timeout=seconds, extensions={"trace": watchdog.trace}
            ) as response:
                for chunk in _decoded(response):
                    if body.tell() + len(chunk) > limit:
                        raise TooLargeError(url, f"is over the limit of {limit // _STEP} MB")
                    body.write(chunk)
                    watchdog.due += len(chunk) * seconds_per_byte
        except httpx.TimeoutException:
            watchdog.fired = True
        except httpx.ConnectError as cause:
            error = f"cannot be reached ({cause})"
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error, EOFError):
            error = "sent a broken reply"
        finally:
            watchdog.done.set()
        if watchdog.fired or error:
            raise TransferError(url, error if error and not watchdog.fired else "did not answer in time")
        return response


def _decoded(response: httpx.Response) -> Iterator[bytes]:
    """The body, a step at a time: httpx would inflate a bomb whole."""
    if "gzip" not in response.headers.get("Content-Encoding", "").lower():
        yield from response.iter_raw()
        return
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    packed = unpacked = 0
    for rest in response.iter_raw():
        packed += len(rest)
        while chunk := inflater.decompress(rest, _STEP):
            rest = inflater.unconsumed_tail
            unpacked += len(chunk)
            if unpacked > max(limits.MAIL_BYTES, packed * limits.EXPANSION_RATIO):
                raise TooLargeError(response.url, f"expands more than {limits.EXPANSION_RATIO} times")
            yield chunk
    if packed and not inflater.eof:
        raise EOFError
