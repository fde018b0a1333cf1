"""Reads an mbox or a Maildir on this machine, which something else keeps writing to."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from bot import limits
from bot.clock import Clock
from bot.errors import SourceError
from bot.model import Record
from bot.sources.base import Batch, Bookmark, UnseenFilter
from bot.sources.batches import FetchedMail, batches, content_id, unseen_mail
from bot.sources.compression import CHUNK_BYTES
from bot.sources.mbox import split_chunks

_TAIL_BYTES = 4096
_WRITE_PAUSE_SECONDS = 0.5  # seconds in which a writer that is at work writes more
_MAX_HOLD_SECONDS = 300  # seconds after which a last mail is taken as it stands
_WHOLE = re.compile(rb"\n\r?\n\Z")
_HAS_BODY = re.compile(rb"\n\r?\n\s*\S")


class LocalMailbox:
    """A local mailbox, never locked or written to. All that it holds at the first pull is backfill."""

    def __init__(self, clock: Clock, *, path: Path | str) -> None:
        self._clock = clock
        self._path = Path(path).expanduser()

    def check(self) -> None:
        try:
            if self._path.is_dir():
                _maildir_files(self._path)
            else:
                with self._path.open("rb") as file:
                    self._require_mbox(file)
        except OSError as error:
            raise self._unreadable(error) from error

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        try:
            if self._path.is_dir():
                unreadable: list[str] = []
                yield from batches(_maildir_mail(self._path, unseen, unreadable), polled=bool(bookmark))
                yield Batch(bookmark={"maildir": True}, missing=unreadable)
            else:
                yield from self._pull_mbox(bookmark, unseen)
        except OSError as error:
            raise self._unreadable(error) from error

    def _pull_mbox(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        """Yield new mail. The bookmark has where the last mail starts, the size, and a hash of the end."""
        if "mark" in bookmark and not _continues(self._path, bookmark):
            # Rotated or rewritten. Mail may have reached the old file since the last pull.
            for sibling in sorted(self._path.parent.iterdir()):
                if sibling.name.startswith(self._path.stem) and _continues(sibling, bookmark):
                    with sibling.open("rb") as file:
                        mails = _between(file, bookmark["offset"], _size(file))
                        yield from batches(unseen_mail(mails, content_id, unseen), polled=True)
            bookmark = {"offset": 0}
        with self._path.open("rb") as file:
            self._require_mbox(file)
            yield from self._pull_rest(file, bookmark, unseen)

    def _pull_rest(self, file: BinaryIO, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        size, now, offset = _size(file), self._clock.now().timestamp(), bookmark.get("offset", 0)
        idle = size == bookmark.get("size")
        if idle and not bookmark["held"]:
            yield Batch()
            return
        since = bookmark["since"] if idle else min(now, os.fstat(file.fileno()).st_mtime)
        polled = bookmark["polled"] if idle else bool(bookmark)
        mark, last, held = _tail_hash(file, size), b"", False

        def whole_mails() -> Iterator[bytes]:
            nonlocal last, held
            for mail in _between(file, offset, size):
                if last:
                    yield last
                last = mail
            held = bool(last) and now - since < _MAX_HOLD_SECONDS and not self._finished(file, size, last)
            if last and not held:
                yield last

        yield from batches(unseen_mail(whole_mails(), content_id, unseen), polled=polled)
        # The last mail is read again when the file grows: if it was not whole after all, it is then.
        place = {"offset": _start_of(last, file, offset, size), "size": size, "mark": mark}
        inode = os.fstat(file.fileno()).st_ino
        yield Batch(bookmark={**place, "inode": inode, "since": since, "held": held, "polled": polled})

    def _finished(self, file: BinaryIO, size: int, last: bytes) -> bool:
        """Return whether the last mail looks complete, and nothing is still writing it."""
        if not (_WHOLE.search(_before(file, size, 4)) and _HAS_BODY.search(last)):
            return False
        self._clock.sleep(_WRITE_PAUSE_SECONDS)
        return _size(file) == size and not self._path.with_name(f"{self._path.name}.lock").exists()

    def _require_mbox(self, file: BinaryIO) -> None:
        if not b"From ".startswith(file.read(64).lstrip()[:5]):
            raise SourceError(
                f"{self._path} is not a plain mbox.", "For a compressed or saved file, use `prdigest import`."
            )

    def _unreadable(self, error: OSError) -> SourceError:
        return SourceError(
            f"{error.filename or self._path} cannot be read: {error.strerror}.",
            "Name an mbox file, or a Maildir (the folder that holds cur/ and new/), that the bot may read.",
        )


def _size(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def _before(file: BinaryIO, end: int, count: int) -> bytes:
    start = file.seek(max(end - count, 0))
    return file.read(end - start)


def _tail_hash(file: BinaryIO, size: int) -> str:
    return hashlib.sha256(_before(file, size, _TAIL_BYTES)).hexdigest()[:32]


def _continues(path: Path, bookmark: Bookmark) -> bool:
    """Return whether this is the file that was last read, or a copy of it, perhaps longer."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        if not bookmark["size"]:
            return bool(os.fstat(file.fileno()).st_ino == bookmark["inode"])
        return bool(_tail_hash(file, bookmark["size"]) == bookmark["mark"])


def _between(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    file.seek(start)
    return split_chunks(iter(lambda: file.read(min(CHUNK_BYTES, end - file.tell())), b""))


def _start_of(last: bytes, file: BinaryIO, offset: int, size: int) -> int:
    """Return the offset of the last mail, or failing that, where reading began."""
    tail = _before(file, size, min(2 * len(last) + 8, size - offset))
    found = tail.rfind(b"\n" + b"\n".join(last.split(b"\n", 2)[:2]))
    return size - len(tail) + found + 1 if last and found >= 0 else offset


def _maildir_files(folder: Path) -> dict[str, Path]:
    """List mail by the part of its name that stays when it is read. new/ goes first: mail moves to cur/."""
    paths = [path for part in ("new", "cur") for path in (folder / part).iterdir()]
    return {path.name.partition(":")[0]: path for path in paths if not path.name.startswith(".")}


def _maildir_mail(folder: Path, unseen: UnseenFilter, unreadable: list[str]) -> Iterator[FetchedMail]:
    """Yield the new mail. A file that cannot be read is put in `unreadable`, and left for the next pull."""
    files = _maildir_files(folder)
    for name in unseen(sorted(files)) if files else ():
        if name in files and not files[name].exists():
            files = _maildir_files(folder)  # A mail client is at work.
        try:
            if name in files and files[name].is_file():
                with files[name].open("rb") as file:
                    yield FetchedMail(name, Record(file.read(limits.MAIL_BYTES + 1)))
        except OSError as error:
            unreadable.append(f"{name!a} ({error.strerror})")
