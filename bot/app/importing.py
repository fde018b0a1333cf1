"""Importing files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.app import deriving, ingest
from bot.app.context import Context
from bot.app.ingest import Tally
from bot.archive.files import read_path
from bot.errors import InputError
from bot.model import Record
from bot.store import sources

_BATCH_BYTES = 4 << 20
_BATCH_RECORDS = 2000


@dataclass(slots=True)
class Imported:
    tally: Tally = field(default_factory=Tally)
    faults: list[InputError] = field(default_factory=list)


def import_paths(
    ctx: Context,
    paths: Sequence[Path],
    *,
    repo: str | None = None,
    private: bool = False,
    on_progress: Callable[[Tally], None] = lambda _: None,
) -> Imported:
    """A file that cannot be read stops no other, and what was read of it is kept."""
    with ctx.db.write() as tx:
        source = sources.register(tx, "(private import)" if private else "(import)", private=private)
    result = Imported()
    for batch in _batches(_records(paths, repo, result.faults)):
        readings = deriving.read_all(batch, ctx.aliases)
        with ctx.db.write() as tx:
            result.tally += ingest.store(tx, source, readings, ctx.clock.now())
        on_progress(result.tally)
    deriving.judge_pending(ctx.db, ctx.rules)
    return result


def _records(paths: Sequence[Path], repo: str | None, faults: list[InputError]) -> Iterator[Record]:
    for path in paths:
        try:
            yield from read_path(path, repo=repo)
        except InputError as fault:
            faults.append(fault)


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(record.data)
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
