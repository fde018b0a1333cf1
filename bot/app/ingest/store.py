"""Stores what a source delivered."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import parse_all, refresh_some_statuses
from bot.model import Outcome, ParseResult, RecordFormat
from bot.sources.base import Batch, UnseenFilter
from bot.store import events, records, sources

NEWS_FOR = timedelta(days=1)  # of mail that was not polled


@dataclass(frozen=True, slots=True)
class IngestCounts:
    messages: int = 0
    events: int = 0
    duplicates: int = 0
    ignored: int = 0
    failed: int = 0
    noted: int = 0

    def __add__(self, other: "IngestCounts") -> "IngestCounts":
        return IngestCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def store_parsed(
    tx: Connection, source: int, parsed_records: Sequence[ParseResult], news_since: datetime | None
) -> IngestCounts:
    """Store the records that are not duplicates. Those dated after `news_since`, or all, count as news."""
    keys = list(map(records.key_of, parsed_records))
    seqs, first = records.seqs_by_key(tx, keys), records.last_seq(tx) + 1
    new: list[ParseResult] = []
    for key, parsed in zip(keys, parsed_records, strict=True):
        if key not in seqs:
            seqs[key] = first + len(new)
            new.append(parsed)
    news = [news_since is None or (parsed.at is not None and parsed.at > news_since) for parsed in new]
    records.add(tx, first, new, news)
    records.record_delivery(tx, source, seqs.values())
    events.add(tx, range(first, first + len(new)), new)
    sources.record_repos(
        tx, source, {r.repo for r in parsed_records if r.repo and r.record.format is not RecordFormat.GITHUB}
    )
    outcomes = [parsed.outcome for parsed in new]
    return IngestCounts(
        messages=len(parsed_records),
        events=sum(len(parsed.events) + len(parsed.commits) for parsed in new),
        duplicates=len(parsed_records) - len(new),
        ignored=outcomes.count(Outcome.IGNORED),
        failed=outcomes.count(Outcome.FAILED),
        noted=outcomes.count(Outcome.NOT_ABOUT_A_PR),
    )


def store_batch(
    ctx: Context, source: int, batch: Batch, *, news_since: datetime | None = None
) -> IngestCounts:
    """Store a batch with its bookmark and statuses in one transaction, so that a crash loses nothing."""
    parsed_records = parse_all(batch.records, ctx.aliases)
    recent = ctx.clock.now() - NEWS_FOR
    with ctx.db.write() as tx:
        counts = store_parsed(
            tx, source, parsed_records, None if batch.polled else min(recent, news_since or recent)
        )
        sources.advance(tx, source, batch.ids, batch.bookmark)
        refresh_some_statuses(tx, ctx.rules)
    return counts


def unseen_by(ctx: Context, source: int) -> UnseenFilter:
    """Return the filter by which a source skips mail that it has already delivered."""

    def unseen(ids: Sequence[str]) -> list[str]:
        with ctx.db.read() as tx:
            return sources.unseen(tx, source, ids)

    return unseen
