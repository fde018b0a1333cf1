"""Writes and reads many rows, the same way on both databases."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import islice
from typing import Any, Literal, TypeVar

from sqlalchemy import Connection, CursorResult, Table

from bot.model import Ref, numbers_by_repo

T = TypeVar("T")


def chunks(values: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """Split values into lists. The default size stays under the 999 parameters that older SQLite allows."""
    rest = iter(values)
    while chunk := list(islice(rest, size)):
        yield chunk


def chunks_by_repo(refs: Iterable[Ref], size: int = 900) -> Iterator[tuple[str, list[int]]]:
    """Yield each repository with its items' numbers, in order of ref and at most `size` at a time."""
    for repo, numbers in numbers_by_repo(sorted(refs)).items():
        for some in chunks(numbers, size):
            yield repo, some


def placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))


def run(tx: Connection, sql: str, values: tuple[Any, ...] | list[tuple[Any, ...]]) -> CursorResult[Any]:
    """Execute SQL on the driver, since SQLAlchemy's work on each row would double an import's time."""
    return tx.exec_driver_sql(sql if tx.dialect.name == "sqlite" else sql.replace("?", "%s"), values)


def fetch(tx: Connection, sql: str, values: tuple[Any, ...]) -> Sequence[Sequence[Any]]:
    return run(tx, sql, values).all()


def put(
    tx: Connection,
    table: Table,
    rows: Sequence[tuple[Any, ...]],
    *,
    existing: Literal["keep", "replace"] | None = None,
    columns: Sequence[str] = (),
) -> None:
    """Insert tuples in the order of `columns`, or else of the table's, with times as epochs."""
    if not rows:
        return
    columns = columns or table.columns.keys()
    names = ", ".join(f'"{name}"' for name in columns)
    sql = f"INSERT INTO {table.name} ({names}) VALUES ({placeholders(columns)})"
    if existing == "keep":
        sql += " ON CONFLICT DO NOTHING"
    elif existing == "replace":
        key = ", ".join(f'"{column.name}"' for column in table.primary_key)
        rest = ", ".join(f'"{c.name}" = excluded."{c.name}"' for c in table.columns if not c.primary_key)
        sql += f" ON CONFLICT ({key}) DO UPDATE SET {rest}"
    run(tx, sql, list(rows))
