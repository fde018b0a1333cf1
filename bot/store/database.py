"""Opens and migrates the database, and runs transactions.

Both databases take one writer at a time: SQLite by nature, PostgreSQL by an advisory lock. So sequence
numbers commit in order, and a write transaction may read and then write with no further locking.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.errors import StoreError
from bot.store.schema import FORMATS

_WRITE_LOCK = 0x7072_6401
_WAIT_SECONDS = 120
_PRAGMAS = (
    "page_size = 8192",  # long comments waste less of it; only a new file is affected
    "cache_size = -16000",  # kB: room for the pages that one batch changes
    "wal_autocheckpoint = 6000",  # pages: a few batches, or each index page would be copied for each
    "journal_size_limit = 67108864",  # or the log keeps the size of a rebuild's transaction
)


class Database:
    def __init__(self, location: str) -> None:
        """Open a file path or a URL, creating or migrating it as needed."""
        url = _url_of(location)
        self.path = Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None
        # The query may hold a password too.
        self.name = str(self.path) if self.path else url.set(query={}).render_as_string()
        self.engine = _engine_for(url)
        # SQLite's own waiting is by polling, which lets a backfill starve this process's other writers.
        self._writing = threading.Lock()
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Open a transaction that sees one consistent snapshot."""
        with self._transaction("BEGIN", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ") as tx:
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        lock = f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        with self._writing, self._transaction("BEGIN IMMEDIATE", lock) as tx:
            yield tx

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = " ".join(str(error.orig).split()).rstrip(".")
            check = "its folder exists, is writable and has room" if self.path else "the server is running"
            fix = f"Check PRDIGEST_DB or the `database` setting, and that {check}."
            raise StoreError(f"Cannot use the database {self.name}: {cause}.", fix) from None

    @contextmanager
    def _transaction(self, on_sqlite: str, on_postgres: str) -> Iterator[Connection]:
        with self._explained(), self.engine.begin() as tx:
            tx.exec_driver_sql(on_sqlite if self.path else on_postgres)
            yield tx

    def _migrate(self) -> None:
        with self.read() as tx:
            found = _format_of(tx)
        if found is not None and found not in FORMATS:
            raise StoreError(
                f"The database {self.name} has format {found}, from a newer release of prdigest.",
                "Upgrade prdigest, or restore a backup. The database was not changed.",
            )
        if self.path:
            with self._explained(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if found != FORMATS[-1]:
            with self.write() as tx:
                _upgrade(tx)


def back_up(location: str, target: Path) -> None:
    """Copy a live SQLite database. It bypasses `Database`, since a backup must not migrate it."""
    url = _url_of(location)
    if url.get_backend_name() != "sqlite":
        raise StoreError("`backup` copies SQLite databases only.", "Use pg_dump for PostgreSQL.")
    if not Path(str(url.database)).is_file():
        raise StoreError(
            f"There is no database at {url.database}.", "Check PRDIGEST_DB or the `database` setting."
        )
    if target.exists():
        raise StoreError(f"{target} already exists.", "Name a new file, or remove that one first.")
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(str(url.database), timeout=_WAIT_SECONDS)) as live:
            live.execute("VACUUM INTO ?", (str(partial),))
        partial.rename(target)
    except (sqlite3.Error, OSError) as error:
        fix = "Check that its folder exists, is writable and has room."
        raise StoreError(f"Cannot copy to {target}: {error}.", fix) from None


def _url_of(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    fix = "Give a file path, or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise StoreError("The database URL cannot be read.", fix) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("The database must be a SQLite file or PostgreSQL.", fix)
    return url


def _engine_for(url: URL) -> Engine:
    if url.get_backend_name() == "sqlite":
        # With no isolation level the driver leaves BEGIN to us, and so DDL is transactional too.
        options = {"timeout": _WAIT_SECONDS, "isolation_level": None}
        engine = create_engine(url, connect_args=options, max_overflow=-1)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    try:
        return create_engine(url, connect_args={"connect_timeout": 10}, pool_pre_ping=True, max_overflow=30)
    except ImportError:
        fix = 'Install it from the checkout: pip install ".[postgres]".'
        raise StoreError("The PostgreSQL driver is not installed.", fix) from None


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _format_of(tx: Connection) -> str | None:
    if not inspect(tx).has_table("alembic_version"):
        return None
    found: str | None = tx.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return found


def _upgrade(tx: Connection) -> None:
    # Importing Alembic takes longer than a whole status answer.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, "head")
