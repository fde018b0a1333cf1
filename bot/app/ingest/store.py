"""Stores what a source delivered."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.counts import IngestCounts
from bot.app.ingest.derive import parse_all, refresh_some_statuses
from bot.app.ingest.github_states import changed_states
from bot.model import ParseResult, SourceState
from bot.sources.base import Batch, UnseenFilter
from bot.store import events, feeds, github, records, sources
from bot.store.feeds import Deliverer
from bot.store.records import KnownRecord

NEWS_FOR = timedelta(days=1)  # of mail that was not polled
_LATEST_ARRIVAL = timedelta(days=7)


def store_parsed(
    tx: Connection, by: Deliverer, parsed_records: Sequence[ParseResult], news_since: datetime | None
) -> IngestCounts:
    """Store the records that are not duplicates. Those dated after `news_since`, or all, count as news.

    A readable copy replaces one that was ignored, failed or was damaged on disk.
    """
    keys = list(map(records.key_of, parsed_records))
    known, first = records.by_key(tx, keys), records.last_seq(tx) + 1
    new: list[ParseResult] = []
    replaced: list[tuple[int, int]] = []
    for key, parsed in zip(keys, parsed_records, strict=True):
        stored = known.get(key)
        if stored is None or stored.is_worse_than(parsed):
            known[key] = KnownRecord(first + len(new), parsed.outcome)
            new.append(parsed)
            replaced += [(stored.seq, known[key].seq)] if stored else []
    news = [news_since is None or (parsed.at is not None and parsed.at > news_since) for parsed in new]
    records.add(tx, first, new, news)
    for old_seq, new_seq in replaced:
        records.replace(tx, old_seq, new_seq)
    feeds.record_delivery(tx, by, [stored.seq for stored in known.values()])
    events.add(tx, range(first, first + len(new)), new)
    return IngestCounts.of(parsed_records, new)


def store_batch(ctx: Context, source: SourceState, batch: Batch) -> IngestCounts:
    """Store a batch with its bookmark and statuses in one transaction, so that a crash loses nothing."""
    parsed_records, now = parse_all(batch.records, ctx.versions), ctx.clock.now()
    news_since = None if batch.polled else _news_since(source, now)
    with ctx.db.write() as tx:
        by = Deliverer(source.id, source.private or batch.private)
        counts = store_parsed(tx, by, parsed_records, news_since)
        if states := list(changed_states(ctx, tx, batch.states)):
            counts += store_parsed(tx, by, states, _news_since(source, now))
        github.save_names(tx, batch.names, now)
        sources.advance(tx, source.id, batch.ids, batch.bookmark)
        if batch.missing is not None:
            sources.record_missing(tx, source.id, batch.missing, now)
        refresh_some_statuses(ctx, tx)
    return counts


def unseen_by(ctx: Context, source: int) -> UnseenFilter:
    """Return the filter by which a source skips mail that it has already delivered."""

    def unseen(ids: Sequence[str]) -> list[str]:
        with ctx.db.read() as tx:
            return sources.unseen(tx, source, ids)

    return unseen


def _news_since(source: SourceState, now: datetime) -> datetime:
    """Return the date from which mail that a look-up or a backfill finds is news.

    A poll would have brought that mail, so finding it another way must not keep it out of the digest.
    """
    if source.pulled_at is None:
        return now - NEWS_FOR
    since = source.pulled_at - _LATEST_ARRIVAL
    return min(now - NEWS_FOR, max(since, source.watched_since or since))
