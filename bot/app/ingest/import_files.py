"""`prdigest import`: stores the mail in files and folders."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.app.context import Context
from bot.app.ingest.counts import IngestCounts
from bot.app.ingest.derive import find_bots_and_templates, parse_all, refresh_statuses
from bot.app.ingest.store import NEWS_FOR, store_parsed
from bot.errors import InputError
from bot.model import Record
from bot.sources.files import read_path
from bot.store import records, sources
from bot.store.feeds import Deliverer

_BATCH_BYTES = 5 << 20  # Large, since each commit rewrites a page of every index for every repository.
_MIN_RECORD_BYTES = 1024  # what even an empty record costs in memory


@dataclass(slots=True)
class ImportResult:
    counts: IngestCounts = field(default_factory=IngestCounts)
    errors: list[InputError] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # why, for each file in a folder


def import_paths(
    ctx: Context,
    paths: Sequence[Path],
    *,
    repo: str | None = None,
    private: bool = False,
    on_progress: Callable[[IngestCounts], None] = lambda _: None,
) -> ImportResult:
    """Store every record in the paths, then compute the statuses.

    A file that cannot be read stops no other, and what was read of it is kept.
    """
    with ctx.db.write() as tx:
        source = sources.register(tx, "(private import)" if private else "(import)", private=private)
        last_seq = records.last_seq(tx)
    result = ImportResult()
    for batch in _batches(_read(paths, repo, result)):
        parsed = parse_all(batch, ctx.versions)
        with ctx.db.write() as tx:
            result.counts += store_parsed(tx, Deliverer(source, private), parsed, ctx.clock.now() - NEWS_FOR)
        on_progress(result.counts)
    result.counts += IngestCounts(skipped=len(result.skipped) + len(result.errors))
    find_bots_and_templates(ctx, last_seq)
    refresh_statuses(ctx)
    return result


def _read(paths: Sequence[Path], repo: str | None, result: ImportResult) -> Iterator[Record]:
    for path in paths:
        try:
            yield from read_path(path, repo=repo, on_skip=result.skipped.append)
        except InputError as error:
            result.errors.append(error)


def _batches(mails: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in mails:
        batch.append(record)
        size += max(len(record.data), _MIN_RECORD_BYTES)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
