"""Packs the mail that a source finds into batches that are quick to store."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from bot import limits
from bot.archive.source import Batch, Bookmark, Unseen
from bot.errors import SourceError
from bot.model import Record

BATCH_RECORDS = 200
_Item = TypeVar("_Item")


class Found(NamedTuple):
    id: str | None  # None where the bookmark alone keeps the place
    record: Record | None  # None for mail that is gone or not wanted, and need not be asked for again
    bookmark: Bookmark | None = None  # true once this mail and all before it are stored
    progress: tuple[int, int] | None = None
    slow: bool = False  # it cost a request of its own


def batches(mails: Iterable[Found], *, polled: bool) -> Iterator[Batch]:
    """If the source fails midway, what it had found is handed over before the fault."""
    held: list[Found] = []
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


def _packed(held: list[Found], polled: bool) -> Batch:
    return Batch(
        records=[mail.record for mail in held if mail.record],
        ids=list(dict.fromkeys(mail.id for mail in held if mail.id is not None)),
        bookmark=held[-1].bookmark,
        polled=polled,
        progress=held[-1].progress,
    )


def chunks(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def new_by_content(mails: Iterable[bytes], unseen: Unseen) -> Iterator[Found]:
    """The unseen mail of an export that gives it no ids."""
    for chunk in chunks(mails, 20):  # few, because each may be large
        named = {"sha:" + hashlib.sha256(mail.rstrip()).hexdigest()[:32]: mail for mail in chunk}
        for name in unseen(list(named)):
            yield Found(name, Record(named[name]))
