"""Keeps and searches the full-text index: FTS5 in SQLite, and a tsvector in PostgreSQL.

Both are given words that are split already, by `review/search_words.py`. An item's id begins with
the time of its last activity, so that both can read the latest matches first.
"""

import zlib
from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, count

from sqlalchemy import Connection, delete

from bot.model import Ref
from bot.review.search_text import SearchText
from bot.review.search_words import Term, index_words, word_endings
from bot.store.bulk import chunks, chunks_by_repo, fetch, placeholders, put, run
from bot.store.schema import indexed, to_epoch

_IDS_PER_SECOND = 1 << 24
_FEW_REPOS = 30
_MAX_BYTES = 900_000  # of one item's words, with four for each. PostgreSQL takes a megabyte.
_IN_TITLE, _REPO = "^", "@"  # before a word

_SQLITE = """
    SELECT repo, number FROM search CROSS JOIN indexed ON id = search.rowid
    WHERE search MATCH ? AND repo IN ({}) ORDER BY search.rowid DESC LIMIT ?
"""
_POSTGRES = """
    SELECT indexed.repo, number FROM (
        SELECT id FROM search WHERE words @@ CAST(? AS tsquery) AND repo = ANY(?) ORDER BY id DESC LIMIT ?
    ) AS latest JOIN indexed USING (id) ORDER BY id DESC
"""


def save(tx: Connection, texts: Iterable[SearchText]) -> None:
    """Index the items whose text has changed."""
    texts = list(texts)
    known = _known(tx, [text.ref for text in texts])
    checksums = {text.ref: zlib.crc32(f"{text.title}\n{text.paths}\n{text.body}".encode()) for text in texts}
    changed = [text for text in texts if known.get(text.ref, (0, None))[1] != checksums[text.ref]]
    is_sqlite = tx.dialect.name == "sqlite"
    if old_ids := sorted((known[text.ref][0],) for text in changed if text.ref in known):
        run(tx, f"DELETE FROM search WHERE {'rowid' if is_sqlite else 'id'} = ?", old_ids)
    rows = sorted(zip(_new_ids(tx, changed), changed, strict=True), key=lambda row: row[0])
    put(tx, indexed, [(*text.ref, id_, checksums[text.ref]) for id_, text in rows], existing="replace")
    if rows and is_sqlite:
        values = [(id_, f"{_REPO}{text.ref.repo} {_words(text)}") for id_, text in rows]
        run(tx, "INSERT INTO search (rowid, words) VALUES (?, ?)", values)
    elif rows:
        query = "INSERT INTO search VALUES (?, ?, array_to_tsvector(string_to_array(?, ' ')))"
        run(tx, query, [(id_, text.ref.repo, _words(text)) for id_, text in rows])


def clear(tx: Connection) -> None:
    tx.execute(delete(indexed))
    tx.exec_driver_sql("DELETE FROM search")


def matching(
    tx: Connection, repos: Collection[str], terms: Sequence[Term], limit: int, *, in_title: bool = False
) -> list[Ref]:
    """Return the items that have every term, the most recently active first."""
    if not (repos and terms):
        return []
    mark, is_sqlite = _IN_TITLE if in_title else "", tx.dialect.name == "sqlite"
    whole, beginning, either, both = (
        ('"{}"', '"{}"*', " OR ", " AND ") if is_sqlite else ("'{}'", "'{}':*", " | ", " & ")
    )
    choices = [
        [*([beginning.format(mark + start)] if start else []), *(whole.format(mark + form) for form in forms)]
        for start, forms in terms
    ]
    if is_sqlite and len(repos) <= _FEW_REPOS:  # It then skips the other repositories' matches unread.
        choices.append([whole.format(_REPO + repo) for repo in repos])
    query = both.join(f"({either.join(words)})" for words in choices)
    if is_sqlite:
        rows = fetch(tx, _SQLITE.format(placeholders(repos)), (query, *repos, limit))
    else:
        rows = fetch(tx, _POSTGRES, (query, list(repos), limit))
    return [Ref(*row) for row in rows]


def _words(text: SearchText) -> str:
    """Return an item's words. They hold no space, quote or backslash."""
    title = [_IN_TITLE + word for word in index_words(text.title)]
    others = [
        *word_endings(f"{text.title} {text.paths}"),
        *index_words(f"{text.title} {text.paths} {text.body}"),
    ]
    words = list(dict.fromkeys([*title, *others]))
    fitting = bisect(list(accumulate(len(word.encode()) + 4 for word in words)), _MAX_BYTES)
    return " ".join(words[:fitting])


def _known(tx: Connection, refs: Sequence[Ref]) -> dict[Ref, tuple[int, int]]:
    found: dict[Ref, tuple[int, int]] = {}
    for repo, numbers in chunks_by_repo(refs):
        query = "SELECT number, id, checksum FROM indexed WHERE repo = ? AND number IN "
        query += f"({placeholders(numbers)})"
        found |= {Ref(repo, n): (id_, checksum) for n, id_, checksum in fetch(tx, query, (repo, *numbers))}
    return found


def _new_ids(tx: Connection, texts: Sequence[SearchText]) -> list[int]:
    """Return an unused id for each: the second of its last activity, then a number from its name."""
    wanted = [
        (to_epoch(t.at) or 0) * _IDS_PER_SECOND + zlib.crc32(str(t.ref).encode()) % _IDS_PER_SECOND
        for t in texts
    ]
    query = "SELECT id FROM indexed WHERE id IN ({})"
    taken = {
        id_ for some in chunks(wanted) for (id_,) in fetch(tx, query.format(placeholders(some)), tuple(some))
    }
    ids = []
    for first in wanted:
        free = (
            n
            for n in count(first)
            if n not in taken and (n == first or not fetch(tx, query.format("?"), (n,)))
        )
        ids.append(next(free))
        taken.add(ids[-1])
    return ids
