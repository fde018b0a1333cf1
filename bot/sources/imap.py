"""A folder on an IMAP server. It is opened read-only, and no flag is touched."""

import base64
import imaplib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import BATCH_RECORDS, batches, content_id, unseen_mail

_TIMEOUT = 30
_PORTS = {"imaps": 993, "imap": 143}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SEARCH_SPAN = 50_000  # imaplib refuses a line of over 1 MB
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_UID = re.compile(rb"\bUID ([0-9]+)")
_SIZE = re.compile(rb"\bRFC822\.SIZE ([0-9]+)")
_URL_FORM = "Write it as imaps://USER@HOST/FOLDER, with no password in it."


class _Place(NamedTuple):
    scheme: str
    user: str
    host: str
    port: int
    folder: str


class Imap:
    """The bookmark has the highest UID at the first pull and at the last, and the backfill's place."""

    def __init__(self, clock: Clock, *, url: str, password: str | None, backfill_days: int) -> None:
        self._clock = clock
        self._url = url
        self._password = password or ""
        self._backfill_days = backfill_days

    def check(self) -> None:
        with self._folder():
            pass

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        with self._folder() as folder:
            mark = self._resumed(bookmark, folder)
            started, days = date.fromisoformat(mark["started"]), self._backfill_days
            # A day's slack, since the server's date may not be ours.
            arrived = folder.search(mark["newest"] + 1, folder.top, started - timedelta(max(days, 1)))
            for uids in folder.groups(arrived):
                yield from batches(unseen_mail(folder.fetch(uids), content_id, unseen), polled=True)
                yield Batch(bookmark={**mark, "newest": uids[-1]})
            mark["newest"] = max(mark["newest"], folder.top)
            if days > mark["days"]:
                mark |= {"days": days, "next": mark["first"]}
            yield Batch(bookmark=mark)
            older, done = folder.search(1, mark["next"], started - timedelta(mark["days"]))[::-1], 0
            for uids in folder.groups(older):
                yield from batches(unseen_mail(folder.fetch(uids), content_id, unseen), polled=False)
                done += len(uids)
                yield Batch(bookmark={**mark, "next": uids[-1] - 1}, progress=(done, len(older)))
            if mark["next"]:
                yield Batch(bookmark={**mark, "next": 0})

    def _resumed(self, bookmark: Bookmark, folder: "_Folder") -> dict[str, Any]:
        started = bookmark.get("started", self._clock.now().date().isoformat())
        if bookmark.get("validity") == folder.validity:
            return dict(bookmark)
        fresh = {"validity": folder.validity, "started": started, "first": folder.top, "next": 0}
        # The server has renumbered the folder, so all is read again and known by its content.
        if bookmark and not bookmark["next"] and bookmark["days"] >= max(self._backfill_days, 1):
            return {**fresh, "newest": 0, "days": bookmark["days"]}
        return {**fresh, "newest": folder.top, "days": 0}

    @contextmanager
    def _folder(self) -> Iterator["_Folder"]:
        place = _place(self._url)
        # No fault is chained or quoted whole: a server may repeat what it was sent.
        try:
            connection = _connect(place)
            try:
                _secure(connection, place)
                _log_in(connection, place, self._password)
                yield _Folder(connection, place)
                with suppress(OSError, imaplib.IMAP4.error):
                    connection.logout()
            finally:
                with suppress(OSError):
                    connection.shutdown()
        except ssl.SSLCertVerificationError as error:
            raise SourceError(
                f"The certificate of {place.host} is not trusted: {error.verify_message.rstrip('.')}.",
                "Check the host's name. For a private authority, set SSL_CERT_FILE.",
            ) from None
        except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
            why = (error.strerror or "no answer") if isinstance(error, OSError) else "it broke off"
            raise SourceError(
                f"IMAP at {place.host}:{place.port} failed: {why}.",
                "If this lasts, check the host, the port, and whether it takes imaps:// or imap://.",
            ) from None


class _Folder:
    def __init__(self, connection: imaplib.IMAP4, place: _Place) -> None:
        self._connection = connection
        status, size = connection.select(_encoded(place.folder), readonly=True)
        if status != "OK":
            raise SourceError(f"{place.host} has no folder {place.folder!r}.", "Check the URL's last part.")
        self.validity = str(connection.response("UIDVALIDITY")[1][0])
        self.top = max(self._uids("UID", "*"), default=0) if size[-1] != b"0" else 0

    def search(self, low: int, high: int, since: date) -> list[int]:
        """Never `low:*`, which matches the last mail even when that is lower."""
        day = f"{since.day}-{_MONTHS[3 * since.month - 3 :][:3]}-{since.year}"
        if high - low > _SEARCH_SPAN:  # UIDs may start in the billions.
            low = max(low, min(self._uids("1"), default=low))
        spans = (
            f"{start}:{min(start + _SEARCH_SPAN - 1, high)}" for start in range(low, high + 1, _SEARCH_SPAN)
        )
        return sorted(uid for span in spans for uid in self._uids("UID", span, "SINCE", day))

    def groups(self, uids: list[int]) -> Iterator[list[int]]:
        """As many as may be held in memory at once."""
        for start in range(0, len(uids), BATCH_RECORDS):
            some = uids[start : start + BATCH_RECORDS]
            lines = (
                line for line in self._ask("FETCH", _set(some), "(RFC822.SIZE)") if isinstance(line, bytes)
            )
            sizes = {
                int(u[1]): int(s[1])
                for line in lines
                if (u := _UID.search(line)) and (s := _SIZE.search(line))
            }
            group: list[int] = []
            for uid in some:
                if group and sum(sizes.get(one, 0) for one in (*group, uid)) > limits.MAIL_BYTES:
                    yield group
                    group = []
                group.append(uid)
            yield group

    def fetch(self, uids: list[int]) -> list[bytes]:
        parts = self._ask("FETCH", _set(uids), f"(BODY.PEEK[]<0.{limits.MAIL_BYTES + 1}>)")
        return [part[1] for part in parts if isinstance(part, tuple)]

    def _uids(self, *criteria: str) -> list[int]:
        return [
            int(uid) for line in self._ask("SEARCH", *criteria) for uid in re.findall(rb"[0-9]+", line or b"")
        ]

    def _ask(self, command: str, *arguments: str) -> list[Any]:
        status, lines = self._connection.uid(command, *arguments)
        if status != "OK":
            raise imaplib.IMAP4.error
        return lines


def _place(url: str) -> _Place:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.username and parts.hostname and parts.password is None:
            port, folder = parts.port or _PORTS[parts.scheme], unquote(parts.path.strip("/")) or "INBOX"
            return _Place(parts.scheme, unquote(parts.username), parts.hostname, port, folder)
    raise SourceError("An IMAP source's URL is not valid.", _URL_FORM)


def _connect(place: _Place) -> imaplib.IMAP4:
    if place.scheme == "imap":
        return imaplib.IMAP4(place.host, place.port, _TIMEOUT)
    # Left to itself, imaplib verifies no certificate.
    return imaplib.IMAP4_SSL(
        place.host, place.port, ssl_context=ssl.create_default_context(), timeout=_TIMEOUT
    )


def _secure(connection: imaplib.IMAP4, place: _Place) -> None:
    if place.scheme == "imaps":
        return
    if "STARTTLS" in connection.capabilities:
        connection.starttls(ssl.create_default_context())
    elif place.host not in _LOOPBACK:
        raise SourceError(f"{place.host} offers no STARTTLS, so the password was not sent.", "Use imaps://.")


def _log_in(connection: imaplib.IMAP4, place: _Place, password: str) -> None:
    try:
        if "AUTH=PLAIN" in connection.capabilities:
            connection.authenticate("PLAIN", lambda _: f"\0{place.user}\0{password}".encode())
            return
        if (place.user + password).isascii() and (place.user + password).isprintable():
            connection.login(_quoted(place.user), password)
            return
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error:
        pass
    raise SourceError(
        f"{place.host} refused the login of {place.user}.",
        "Check the user and the password. Many providers want an app password.",
    )


def _set(uids: list[int]) -> str:
    return ",".join(map(str, uids))


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _encoded(folder: str) -> str:
    """IMAP's own kind of UTF-7."""

    def shifted(run: re.Match[str]) -> str:
        return f"&{base64.b64encode(run[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return _quoted(re.sub(r"[^ -~]+", shifted, folder.replace("&", "&-")))
