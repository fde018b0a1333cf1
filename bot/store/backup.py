"""Copies a live SQLite database. It bypasses `Database`, since a backup must not migrate it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import StoreError
from bot.store.database import url_of
from bot.store.explain import explain
from bot.store.packs import is_intact


def back_up(location: str, target: Path) -> bool:
    """Write a copy that only its owner can read. Return whether any of its mail is damaged."""
    url = url_of(location)
    if url.get_backend_name() != "sqlite":
        raise StoreError("`backup` copies SQLite databases only.", "Use pg_dump for PostgreSQL.")
    source = str(url.database)
    if not Path(source).is_file():
        raise StoreError(f"There is no database at {source}.", "Check PRDIGEST_DB or the `database` setting.")
    if target.exists():
        raise StoreError(f"{target} already exists.", "Name a new file, or remove that one first.")
    partial = target.with_name(target.name + ".partial")
    fix = "Check that its folder exists, is writable and has room."
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(source)) as live:
            live.execute("VACUUM INTO ?", (str(partial),))
        partial.rename(target)
    except OSError as error:
        raise StoreError(f"Cannot copy to {target}: {error.strerror}.", fix) from None
    except sqlite3.Error as error:
        for leftover in (partial, partial.with_name(partial.name + "-journal")):
            leftover.unlink(missing_ok=True)
        if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise StoreError(f"Cannot copy to {target}: {error}.", fix) from None
        raise explain(error, source) from None
    return _has_damaged_mail(target)


def _has_damaged_mail(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as copy:
        if not copy.execute("SELECT 1 FROM pragma_table_info('packs') WHERE name = 'checksum'").fetchone():
            return False  # a format from before checksums
        return any(not is_intact(*row) for row in copy.execute("SELECT data, checksum FROM packs"))
