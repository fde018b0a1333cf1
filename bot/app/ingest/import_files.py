"""Importing files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path

from bot.app.context import Context
from bot.app.ingest.crew import Crew, Hand
from bot.app.ingest.derive import judged, parse_all, refresh_statuses
from bot.app.ingest.store import NEWS_FOR, IngestCounts, store_parsed
from bot.errors import InputError
from bot.model import Record, Ref
from bot.sources.files import read_path
from bot.store import records, sources, status_cache, versions

_FIRST_BATCH_BYTES = 2 << 20
_LARGEST_BATCH_BYTES = 5 << 20
_LEAST_RECORD_BYTES = 1024  # what even an empty one costs in memory
_BATCH_ITEMS = 150
_WORTH_A_CREW = 3  # batches


@dataclass(slots=True)
class ImportResult:
    counts: IngestCounts = field(default_factory=IngestCounts)
    errors: list[InputError] = field(default_factory=list)


def import_paths(
    ctx: Context,
    paths: Sequence[Path],
    *,
    repo: str | None = None,
    private: bool = False,
    on_progress: Callable[[IngestCounts], None] = lambda _: None,
) -> ImportResult:
    """A file that cannot be read stops no other, and what was read of it is kept."""
    with ctx.db.write() as tx:
        source = sources.register(tx, "(private import)" if private else "(import)", private=private)
    result = ImportResult()
    batches = _batches(_read(paths, repo, result.errors))
    ahead = list(islice(batches, _WORTH_A_CREW))
    with Crew(ctx, alone=len(ahead) < _WORTH_A_CREW) as crew:
        for counts in crew.each(partial(_store, source), chain(ahead, batches)):
            result.counts += counts
            on_progress(result.counts)
        for _ in crew.each(_judge, _unjudged(ctx)):
            pass
    refresh_statuses(ctx.db, ctx.rules)
    return result


def _store(source: int, hand: Hand, batch: list[Record]) -> IngestCounts:
    parsed_records = parse_all(batch, hand.ctx.aliases)
    with hand.write() as tx:
        return store_parsed(tx, source, parsed_records, hand.ctx.clock.now() - NEWS_FOR)


def _judge(hand: Hand, refs: list[Ref]) -> None:
    """Judging is slow, so it is done outside the write lock, and thrown away if mail came meanwhile."""
    with hand.ctx.db.read() as tx:
        basis = records.last_seq(tx), versions.get(tx)
        rows = judged(tx, refs, hand.ctx.rules)
    with hand.write() as tx:
        if basis == (records.last_seq(tx), versions.get(tx)):
            status_cache.save(tx, refs, rows)


def _unjudged(ctx: Context) -> Iterator[list[Ref]]:
    last = None
    while True:
        with ctx.db.read() as tx:
            refs = status_cache.outdated_refs(tx, _BATCH_ITEMS, after=last)
        if not refs:
            return
        yield refs
        last = refs[-1]


def _read(paths: Sequence[Path], repo: str | None, errors: list[InputError]) -> Iterator[Record]:
    for path in paths:
        try:
            yield from read_path(path, repo=repo)
        except InputError as error:
            errors.append(error)


def _batches(read: Iterable[Record]) -> Iterator[list[Record]]:
    """They grow, since each commit rewrites a page of every index for every repository that it touches."""
    batch, size, limit = [], 0, _FIRST_BATCH_BYTES
    for record in read:
        batch.append(record)
        size += max(len(record.data), _LEAST_RECORD_BYTES)
        if size >= limit:
            yield batch
            batch, size, limit = [], 0, min(limit + limit // 100, _LARGEST_BATCH_BYTES)
    if batch:
        yield batch
