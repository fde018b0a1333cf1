"""Stores every delivered record, numbered in order."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, or_, select, update

from bot.model import MAX_AHEAD, Outcome, PagePosition, ParseResult, Record, RecordFormat, Ref
from bot.store import packs
from bot.store.bulk import chunks, fetch, placeholders, put, run
from bot.store.schema import deliveries, feeds, links, records, to_epoch

_PACK_BYTES = 1 << 20
_WORST_FIRST = (Outcome.IGNORED, Outcome.FAILED, Outcome.NOT_ABOUT_A_PR, Outcome.READ)


class StoredRecord(NamedTuple):
    seq: int
    record: Record


class KnownRecord(NamedTuple):
    seq: int
    outcome: Outcome  # IGNORED also if its text was lost

    def is_worse_than(self, parsed: ParseResult) -> bool:
        return _WORST_FIRST.index(self.outcome) < _WORST_FIRST.index(parsed.outcome)


class RecordSelection(NamedTuple):
    """The records that a digest covers."""

    seqs: frozenset[int]
    refs: frozenset[Ref]  # the items that they bear on
    mails: int


def last_seq(tx: Connection) -> int:
    return tx.scalar(select(func.max(records.c.seq))) or 0


def key_of(parsed: ParseResult) -> bytes:
    """Return a record's unique key. It starts with the time, so that an hour's mail shares index pages."""
    return (to_epoch(parsed.at) or 0).to_bytes(5, signed=True) + parsed.fingerprint[:11]


def by_key(tx: Connection, keys: Sequence[bytes]) -> dict[bytes, KnownRecord]:
    """Return the records that are already stored under these keys."""
    query = "SELECT fingerprint, seq, outcome, pack FROM records WHERE fingerprint IN ({}) ORDER BY seq"
    found = (fetch(tx, query.format(placeholders(chunk)), tuple(chunk)) for chunk in chunks(keys))
    return {
        bytes(key): KnownRecord(seq, Outcome.IGNORED if pack is None else Outcome(outcome))
        for rows in found
        for key, seq, outcome, pack in rows
    }


def add(tx: Connection, first_seq: int, parsed_records: Sequence[ParseResult], news: Sequence[bool]) -> None:
    rows, pack, size = [], first_seq, 0
    packed: dict[int, list[bytes]] = {}
    for seq, (parsed, is_news) in enumerate(zip(parsed_records, news, strict=True), first_seq):
        data, record_format, given_repo, page_position = parsed.record
        where: tuple[int | None, ...] = (None, None, None)
        if parsed.outcome is not Outcome.IGNORED:
            if size > _PACK_BYTES:
                pack, size = seq, 0
            where = (pack, size, len(data))
            packed.setdefault(pack, []).append(data)
            size += len(data)
        page, place = page_position or (None, None)
        rows.append(
            (seq, is_news, record_format.value, given_repo, page, place, *where, *_parse_columns(parsed))
        )
    packs.add(tx, {pack: b"".join(parts) for pack, parts in packed.items()})
    put(tx, records, rows)


def replace(tx: Connection, old: int, new: int) -> None:
    """Delete a record of which a better copy has been added."""
    tx.execute(update(deliveries).filter_by(seq=old).values(seq=new))
    tx.execute(delete(records).filter_by(seq=old))


def update_parse_results(tx: Connection, seqs: Sequence[int], parsed_records: Sequence[ParseResult]) -> None:
    """Replace the parser's findings after reading records again."""
    changes = ", ".join(f"{name} = ?" for name in _PARSE_COLUMNS)
    rows = [(*_parse_columns(parsed), seq) for seq, parsed in zip(seqs, parsed_records, strict=True)]
    run(tx, f"UPDATE records SET {changes} WHERE seq = ?", rows)


def stored_packs(tx: Connection, outcome: Outcome | None = None) -> Iterator[list[StoredRecord]]:
    """Yield the records whose text is intact, oldest first, a pack at a time."""
    query = select(records).where(records.c.pack.is_not(None)).order_by(records.c.seq).limit(2000)
    if outcome:
        query = query.where(records.c.outcome == outcome.value)
    after = 0
    while rows := tx.execute(query.where(records.c.seq > after)).all():
        for pack in dict.fromkeys(row.pack for row in rows):
            if (data := packs.read(tx, pack)) is not None:
                yield [StoredRecord(row.seq, _record(row, data)) for row in rows if row.pack == pack]
        after = rows[-1].seq


def count_by_outcome(tx: Connection) -> dict[str, int]:
    return dict(tx.execute(select(records.c.outcome, func.count()).group_by(records.c.outcome)).all())


def count_mails(tx: Connection, repos: Collection[str]) -> int:
    return tx.scalar(select(func.count()).where(_is_mail, records.c.repo.in_(repos))) or 0


def repos_after(tx: Connection, seq: int) -> list[str]:
    """Return the repositories whose items the records after this one are about."""
    query = select(records.c.repo).where(records.c.seq > seq, records.c.number.is_not(None))
    return sorted(set(tx.scalars(query)))


def news_after(tx: Connection, repos: Collection[str], seq: int) -> RecordSelection:
    # The repository is tested in Python, or the planner would walk its whole history instead of the range.
    return _select(tx, repos, records.c.seq > seq, records.c.news)


def news_among(tx: Connection, seqs: Collection[int]) -> set[int]:
    query = select(records.c.seq).where(records.c.news)
    return {seq for some in chunks(seqs) for seq in tx.scalars(query.where(records.c.seq.in_(some)))}


def dated(
    tx: Connection, repos: Collection[str], since: datetime, until: datetime, *, undated: bool = False
) -> RecordSelection:
    within = (records.c.at >= since) & (records.c.at < until)
    return _select(
        tx, repos, records.c.repo.in_(repos), or_(within, records.c.at.is_(None)) if undated else within
    )


def period(tx: Connection, repos: Collection[str], now: datetime) -> tuple[datetime, datetime] | None:
    """Return the dates of the first and the last record, leaving out any that is dated in the future."""
    dates = select(records.c.at).where(
        records.c.repo == feeds.c.repo,
        records.c.at < now + MAX_AHEAD,
        records.c.medium != RecordFormat.GITHUB_FACT.value,
    )
    # One step into the index for each repository, where min() and max() would read all its records.
    ends = (dates.order_by(order).limit(1).scalar_subquery() for order in (records.c.at, records.c.at.desc()))
    rows = tx.execute(select(*ends).select_from(feeds).where(feeds.c.repo.in_(repos)))
    times = [time for row in rows for time in row if time]
    return (min(times), max(times)) if times else None


_is_mail = records.c.medium.in_([medium.value for medium in RecordFormat if medium.is_mail])
_PARSE_COLUMNS = ("fingerprint", "outcome", "form", "at", "repo", "number")


def _parse_columns(parsed: ParseResult) -> tuple[Any, ...]:
    number = parsed.events[0].ref.number if parsed.events else None
    return (
        key_of(parsed),
        parsed.outcome.value,
        parsed.form,
        to_epoch(parsed.at),
        parsed.repo,
        number,
    )


def _record(row: Any, pack: bytes) -> Record:
    page_position = PagePosition(row.page, row.place) if row.page else None
    return Record(
        pack[row.start : row.start + row.size], RecordFormat(row.medium), row.given_repo, page_position
    )


def _select(tx: Connection, repos: Collection[str], *conditions: ColumnElement[bool]) -> RecordSelection:
    number = func.coalesce(records.c.number, links.c.number)
    query = select(records.c.seq, records.c.repo, number, _is_mail).outerjoin(
        links, links.c.seq == records.c.seq
    )
    wanted = set(repos)
    rows = [row for row in tx.execute(query.where(*conditions)) if row[1] in wanted]
    return RecordSelection(
        seqs=frozenset(seq for seq, _, _, _ in rows),
        refs=frozenset(Ref(repo, number) for _, repo, number, _ in rows if number is not None),
        mails=len({seq for seq, _, _, is_mail in rows if is_mail}),
    )
