"""Keeps and searches the full-text index: FTS5 in SQLite, and a tsvector in PostgreSQL.

An item's id begins with the time of its last activity, so that both can read the latest matches first.
"""

import zlib
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from sqlalchemy import Connection, delete

from bot.model import Ref
from bot.review.search_text import SearchText, terms_of
from bot.store.bulk import chunks, fetch, placeholders, put, run
from bot.store.schema import indexed, to_epoch

RANKED = 2000  # of the latest matches

_IDS_PER_SECOND = 1 << 24
_FEW_REPOS = 30
_MIN_PREFIX = 4

_SQLITE = """
    SELECT indexed.repo, number FROM (
        SELECT rowid AS id, bm25(search, 10, 1, 0) AS score FROM search WHERE search MATCH ?
        ORDER BY rowid DESC LIMIT ?
    ) AS latest JOIN indexed USING (id) ORDER BY score, id DESC
"""
_POSTGRES = """
    SELECT indexed.repo, number FROM (
        SELECT id, words FROM search WHERE words @@ to_tsquery('english', ?) AND repo = ANY(?)
        ORDER BY id DESC LIMIT ?
    ) AS latest JOIN indexed USING (id)
    ORDER BY ts_rank('{0.1, 0, 0, 1}', words, to_tsquery('english', ?), 1) DESC, id DESC
"""


def save(tx: Connection, texts: Iterable[SearchText]) -> None:
    """Index the items whose text has changed."""
    texts = list(texts)
    known = _known(tx, [text.ref for text in texts])
    checksums = {text.ref: zlib.crc32(f"{text.title}\n{text.body}".encode()) for text in texts}
    changed = [text for text in texts if known.get(text.ref, (0, None))[1] != checksums[text.ref]]
    is_sqlite = tx.dialect.name == "sqlite"
    if old_ids := sorted((known[text.ref][0],) for text in changed if text.ref in known):
        run(tx, f"DELETE FROM search WHERE {'rowid' if is_sqlite else 'id'} = ?", old_ids)
    rows = sorted(zip(_new_ids(tx, changed), changed, strict=True), key=lambda row: row[0])
    put(tx, indexed, [(*text.ref, id_, checksums[text.ref]) for id_, text in rows], existing="replace")
    if rows and is_sqlite:
        values = [(id_, text.title, text.body, _repo_word(text.ref.repo)) for id_, text in rows]
        run(tx, "INSERT INTO search (rowid, title, body, repo) VALUES (?, ?, ?, ?)", values)
    elif rows:
        words = "setweight(to_tsvector('english', ?), 'A') || to_tsvector('english', ?)"
        values = [(id_, text.ref.repo, _spaced(text.title), _spaced(text.body)) for id_, text in rows]
        run(tx, f"INSERT INTO search VALUES (?, ?, {words})", values)


def clear(tx: Connection) -> None:
    tx.execute(delete(indexed))
    tx.exec_driver_sql("DELETE FROM search")


def matching(tx: Connection, repos: Collection[str], terms: Sequence[str]) -> list[Ref]:
    """Return the items that have every term, best first. A term must be only letters and digits."""
    if not (repos and terms):
        return []
    if tx.dialect.name == "sqlite":
        query = " ".join(f'"{term}"{"*" if len(term) >= _MIN_PREFIX else ""}' for term in terms)
        query = f"{{title body}}: ({query})"
        if len(repos) <= _FEW_REPOS:  # With more, most matches are wanted, and the rest are dropped below.
            query += f" AND repo: ({' OR '.join(map(_repo_word, repos))})"
        rows = fetch(tx, _SQLITE, (query, RANKED))
    else:
        query = " & ".join(f"{term}{':*' if len(term) >= _MIN_PREFIX else ''}" for term in terms)
        rows = fetch(tx, _POSTGRES, (query, list(repos), RANKED, query))
    wanted = set(repos)
    return [Ref(repo, number) for repo, number in rows if repo in wanted]


def _known(tx: Connection, refs: Sequence[Ref]) -> dict[Ref, tuple[int, int]]:
    found: dict[Ref, tuple[int, int]] = {}
    for repo in {ref.repo for ref in refs}:
        for numbers in chunks(ref.number for ref in refs if ref.repo == repo):
            query = "SELECT number, id, checksum FROM indexed WHERE repo = ? AND number IN "
            query += f"({placeholders(numbers)})"
            found |= {
                Ref(repo, n): (id_, checksum) for n, id_, checksum in fetch(tx, query, (repo, *numbers))
            }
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


def _repo_word(repo: str) -> str:
    return f"r{zlib.crc32(repo.encode())}"


def _spaced(text: str) -> str:
    """Split at every sign, as SQLite does. PostgreSQL would keep a path whole, and drop <Tags>."""
    return " ".join(terms_of(text))
