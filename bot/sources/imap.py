"""Reads a folder on an IMAP server. It is opened read-only, and no flag is touched."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import BATCH_RECORDS, batches, content_id, unseen_mail

_TIMEOUT = 30
_PORTS = {"imaps": 993, "imap": 143}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SEARCH_SPAN = 50_000  # imaplib refuses a line of over 1 MB
_URL_FORM = "Write it as imaps://USER@HOST/FOLDER, with no password in it."


class _ImapUrl(NamedTuple):
    scheme: str
    user: str
    host: str
    port: int
    folder: str


class Imap:
    """An IMAP folder. Its bookmark has the highest UID at the first and last pulls, and the backfill's."""

    def __init__(self, clock: Clock, *, url: str, password: str | None, backfill_days: int) -> None:
        self._clock = clock
        self._url = url
        self._password = password or ""
        self._backfill_days = backfill_days

    def check(self) -> None:
        with self._open_folder():
            pass

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        with self._open_folder() as folder:
            state = self._resume_bookmark(bookmark, folder)
            started = min(
                date.fromisoformat(state["started"]), self._clock.now().date()
            )  # in case the clock was ahead
            days = self._backfill_days
            # A day's slack, since the server's date may not be ours.
            arrived = folder.search(state["newest"] + 1, folder.last_uid, started - timedelta(max(days, 1)))
            for uids in folder.groups(arrived):
                yield from batches(unseen_mail(folder.fetch(uids), content_id, unseen), polled=True)
                yield Batch(bookmark={**state, "newest": uids[-1]})
            state["newest"] = max(state["newest"], folder.last_uid)
            if days > state["days"]:
                state |= {"days": days, "next": state["first"]}
            yield Batch(bookmark=state)
            older, done = folder.search(1, state["next"], started - timedelta(state["days"]))[::-1], 0
            for uids in folder.groups(older):
                yield from batches(unseen_mail(folder.fetch(uids), content_id, unseen), polled=False)
                done += len(uids)
                yield Batch(bookmark={**state, "next": uids[-1] - 1}, progress=(done, len(older)))
            if state["next"]:
                yield Batch(bookmark={**state, "next": 0})

    def _resume_bookmark(self, bookmark: Bookmark, folder: "_Folder") -> dict[str, Any]:
        started = bookmark.get("started", self._clock.now().date().isoformat())
        if bookmark.get("validity") == folder.validity:
            return dict(bookmark)
        fresh = {"validity": folder.validity, "started": started, "first": folder.last_uid, "next": 0}
        # The server has renumbered the folder, so all is read again and known by its content.
        if bookmark and not bookmark["next"] and bookmark["days"] >= max(self._backfill_days, 1):
            return {**fresh, "newest": 0, "days": bookmark["days"]}
        return {**fresh, "newest": folder.last_uid, "days": 0}

    @contextmanager
    def _open_folder(self) -> Iterator["_Folder"]:
        url = _parse_url(self._url)
        # No error is chained or quoted whole, since a server may repeat the password that it was sent.
        try:
            with _connect(url) as client:
                _log_in(client, url, self._password)
                yield _Folder(client, url)
        except ssl.SSLCertVerificationError as error:
            raise SourceError(
                f"The certificate of {url.host} is not trusted: {error.verify_message.rstrip('.')}.",
                "Check the host's name. For a private authority, set SSL_CERT_FILE.",
            ) from None
        except (OSError, IMAPClientError, UnicodeError) as error:
            why = (error.strerror or "no answer") if isinstance(error, OSError) else "it broke off"
            raise SourceError(
                f"IMAP at {url.host}:{url.port} failed: {why}.",
                "If this lasts, check the host, the port, and whether it takes imaps:// or imap://.",
            ) from None


class _Folder:
    """A selected, read-only folder."""

    def __init__(self, client: IMAPClient, url: _ImapUrl) -> None:
        self._client = client
        try:
            selected = client.select_folder(url.folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            fix = "Check the URL's last part."
            raise SourceError(f"{url.host} has no folder {url.folder!r}.", fix) from None
        self.validity = f"b'{selected[b'UIDVALIDITY']}'"  # as stored bookmarks spell it
        self.last_uid: int = max(client.search(["UID", "*"]), default=0) if selected[b"EXISTS"] else 0

    def search(self, low: int, high: int, since: date) -> list[int]:
        """Return the UIDs in a range. It never asks for `low:*`, which always matches the last mail."""
        if high - low > _SEARCH_SPAN:  # UIDs may start in the billions.
            low = max(low, min(self._client.search(["1"]), default=low))
        starts = range(low, high + 1, _SEARCH_SPAN)
        spans = (f"{start}:{min(start + _SEARCH_SPAN - 1, high)}" for start in starts)
        return sorted(uid for span in spans for uid in self._client.search(["UID", span, "SINCE", since]))

    def groups(self, uids: list[int]) -> Iterator[list[int]]:
        """Split UIDs into groups whose mail fits in memory."""
        for start in range(0, len(uids), BATCH_RECORDS):
            batch = uids[start : start + BATCH_RECORDS]
            details = self._client.fetch(batch, ["RFC822.SIZE"])
            group: list[int] = []
            group_bytes = 0
            for uid in batch:
                size = details.get(uid, {}).get(b"RFC822.SIZE", 0)
                if group and group_bytes + size > limits.MAIL_BYTES:
                    yield group
                    group, group_bytes = [], 0
                group.append(uid)
                group_bytes += size
            yield group

    def fetch(self, uids: list[int]) -> list[bytes]:
        fetched = self._client.fetch(uids, [f"BODY.PEEK[]<0.{limits.MAIL_BYTES + 1}>"])
        return [mail for fields in fetched.values() if (mail := fields.get(b"BODY[]<0>"))]


def _parse_url(url: str) -> _ImapUrl:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.username and parts.hostname and parts.password is None:
            port, folder = parts.port or _PORTS[parts.scheme], unquote(parts.path.strip("/")) or "INBOX"
            return _ImapUrl(parts.scheme, unquote(parts.username), parts.hostname, port, folder)
    raise SourceError("An IMAP source's URL is not valid.", _URL_FORM)


def _connect(url: _ImapUrl) -> IMAPClient:
    use_tls = url.scheme == "imaps"
    return IMAPClient(
        url.host, url.port, ssl=use_tls, ssl_context=ssl.create_default_context(), timeout=_TIMEOUT
    )


def _log_in(client: IMAPClient, url: _ImapUrl, password: str) -> None:
    if url.scheme == "imap" and client.has_capability("STARTTLS"):
        client.starttls(ssl.create_default_context())
    elif url.scheme == "imap" and url.host not in _LOOPBACK:
        raise SourceError(f"{url.host} offers no STARTTLS, so the password was not sent.", "Use imaps://.")
    # LOGIN can carry only ASCII.
    log_in = client.plain_login if client.has_capability("AUTH=PLAIN") else client.login
    try:
        log_in(url.user, password)
    except (LoginError, UnicodeError):
        raise SourceError(
            f"{url.host} refused the login of {url.user}.",
            "Check the user and the password. Many providers want an app password.",
        ) from None
