"""Packs the mail that a source finds into batches that are quick to store."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot import limits
from bot.errors import SourceError
from bot.model import Record
from bot.sources.base import Batch, Bookmark, UnseenFilter

BATCH_RECORDS = 200


class FetchedMail(NamedTuple):
    id: str | None  # None where the bookmark alone keeps the place
    record: Record | None  # None for mail that is gone or not wanted, and need not be asked for again
    bookmark: Bookmark | None = None  # true once this mail and all before it are stored
    progress: tuple[int, int] | None = None
    slow: bool = False  # it cost a request of its own


def batches(mails: Iterable[FetchedMail], *, polled: bool) -> Iterator[Batch]:
    """Group mail into batches. If the source fails midway, yield what it had found before raising."""
    held: list[FetchedMail] = []
    size = weight = 0
    try:
        for mail in mails:
            held.append(mail)
            size += len(mail.record.data) if mail.record else 0
            weight += 10 if mail.slow else 1
            if weight >= BATCH_RECORDS or size >= limits.MAIL_BYTES:
                yield _packed(held, polled)
                held, size, weight = [], 0, 0
    except SourceError:
        if held:
            yield _packed(held, polled)
        raise
    if held:
        yield _packed(held, polled)


def _packed(held: list[FetchedMail], polled: bool) -> Batch:
    return Batch(
        records=[mail.record for mail in held if mail.record],
        ids=list(dict.fromkeys(mail.id for mail in held if mail.id is not None)),
        bookmark=held[-1].bookmark,
        polled=polled,
        progress=held[-1].progress,
    )


def unseen_mail(
    mails: Iterable[bytes], name: Callable[[bytes], str], unseen: UnseenFilter
) -> Iterator[FetchedMail]:
    """Yield the mail whose id is new. If reading fails midway, yield what came before, then raise."""
    held: dict[str, bytes] = {}

    def release() -> list[FetchedMail]:
        fresh = [FetchedMail(one, Record(held[one])) for one in unseen(list(held))] if held else []
        held.clear()
        return fresh

    size = 0
    try:
        for mail in mails:
            held[name(mail)] = mail
            size += len(mail)
            if len(held) >= BATCH_RECORDS or size >= limits.MAIL_BYTES:
                yield from release()
                size = 0
    except SourceError:
        yield from release()
        raise
    yield from release()


def content_id(mail: bytes) -> str:
    """Return an id for mail whose source gives it none."""
    return "sha:" + hashlib.sha256(mail.rstrip()).hexdigest()[:32]
