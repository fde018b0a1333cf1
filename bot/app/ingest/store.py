"""Storing what a source delivered."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import parse_all, refresh_some_statuses
from bot.model import Medium, Outcome, Reading
from bot.sources.base import Batch, Unseen
from bot.store import events, records, sources

NEWS_FOR = timedelta(days=1)  # of mail that was not polled


@dataclass(frozen=True, slots=True)
class Tally:
    messages: int = 0
    events: int = 0
    duplicates: int = 0
    ignored: int = 0
    failed: int = 0
    noted: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def store_parsed(
    tx: Connection, source: int, readings: Sequence[Reading], news_since: datetime | None
) -> Tally:
    """With no `news_since`, all that is new is news, whatever its date."""
    keys = list(map(records.key_of, readings))
    seqs, first = records.known(tx, keys), records.head(tx) + 1
    new: list[Reading] = []
    for key, reading in zip(keys, readings, strict=True):
        if key not in seqs:
            seqs[key] = first + len(new)
            new.append(reading)
    news = [news_since is None or (it.at is not None and it.at > news_since) for it in new]
    records.add(tx, first, new, news)
    records.credit(tx, source, seqs.values())
    events.add(tx, range(first, first + len(new)), new)
    sources.fed(tx, source, {r.repo for r in readings if r.repo and r.record.medium is not Medium.GITHUB})
    outcomes = [reading.outcome for reading in new]
    return Tally(
        messages=len(readings),
        events=sum(len(reading.events) + len(reading.commits) for reading in new),
        duplicates=len(readings) - len(new),
        ignored=outcomes.count(Outcome.IGNORED),
        failed=outcomes.count(Outcome.FAILED),
        noted=outcomes.count(Outcome.NOTED),
    )


def store_batch(ctx: Context, source: int, batch: Batch, *, owed_since: datetime | None = None) -> Tally:
    """Records, bookmark and statuses in one transaction: a crash can neither lose mail nor half-tell it."""
    readings = parse_all(batch.records, ctx.aliases)
    recent = ctx.clock.now() - NEWS_FOR
    with ctx.db.write() as tx:
        tally = store_parsed(
            tx, source, readings, None if batch.polled else min(recent, owed_since or recent)
        )
        sources.advance(tx, source, batch.ids, batch.bookmark)
        refresh_some_statuses(tx, ctx.rules)
    return tally


def unseen_by(ctx: Context, source: int) -> Unseen:
    def unseen(ids: Sequence[str]) -> list[str]:
        with ctx.db.read() as tx:
            return sources.unseen(tx, source, ids)

    return unseen
