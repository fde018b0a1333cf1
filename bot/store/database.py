"""Opens and migrates the database, and runs transactions.

Both databases take one writer at a time: SQLite by nature, PostgreSQL by an advisory lock. So sequence
numbers commit in order, and a write transaction may read and then write with no further locking.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import count
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.errors import StoreError
from bot.store.explain import BusyError, busy, damaged, explain, not_utf8
from bot.store.schema import FORMATS

log = logging.getLogger(__name__)

_WRITE_LOCK = 0x7072_6401
_WAIT_SECONDS = 120
_TRY_SECONDS = 0.5  # SQLite cannot be interrupted while it waits, so it waits in short spells.
_SAY_WAITING_AFTER_TRIES = 6
_PRAGMAS = (
    "page_size = 8192",  # long comments waste less of it; only a new file is affected
    "cache_size = -16000",  # kB: room for the pages that one batch changes
    "wal_autocheckpoint = 6000",  # pages: a few batches, or each index page would be copied for each
    "journal_size_limit = 67108864",  # or the log keeps the size of a rebuild's transaction
)


class Database:
    def __init__(self, location: str) -> None:
        """Open a file path or a URL, creating or migrating it as needed."""
        url = url_of(location)
        self.path = Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None
        # The query may hold a password too.
        self.name = str(self.path) if self.path else url.set(query={}).render_as_string()
        self.engine = _engine_for(url)
        # SQLite's own waiting is by polling, which lets a backfill starve this process's other writers.
        self._writing = threading.Lock()
        self._wait_seconds: float = _WAIT_SECONDS
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Open a transaction that sees one consistent snapshot."""
        with self._explained(), self.engine.begin() as tx:
            tx.exec_driver_sql("BEGIN" if self.path else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Open the one write transaction, or raise BusyError if another lasts too long."""
        deadline = time.monotonic() + self._wait_seconds
        if not self._writing.acquire(timeout=self._wait_seconds):
            raise busy(self.name)
        try:
            with self._explained(), self.engine.begin() as tx:
                self._lock(tx, deadline)
                yield tx
        finally:
            self._writing.release()

    def waiting_at_most(self, seconds: float) -> "Database":
        """Return the same database, with a shorter wait for the write lock."""
        other = copy(self)
        other._wait_seconds = seconds
        return other

    def check_integrity(self) -> None:
        """Raise if a SQLite file is damaged, or a PostgreSQL database cannot hold all text."""
        with self.read() as tx:
            if not self.path:
                self._require_utf8(tx)
            elif (found := tx.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise damaged(self.name, str(found))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise explain(error.orig or error, self.name) from None

    def _lock(self, tx: Connection, deadline: float) -> None:
        if not self.path:
            tx.exec_driver_sql(
                f"SET LOCAL lock_timeout = {max(1, int((deadline - time.monotonic()) * 1000))}"
            )
            tx.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            return
        self._retry_while_busy(tx, "BEGIN IMMEDIATE", deadline)

    def _retry_while_busy(self, connection: Connection, sql: str, deadline: float) -> None:
        for tries in count(1):
            try:
                with self._explained():
                    connection.exec_driver_sql(sql)
                return
            except BusyError:
                if time.monotonic() > deadline:
                    raise
            if tries == _SAY_WAITING_AFTER_TRIES:
                log.info("Waiting for another process to finish writing to %s.", self.name)

    def _require_utf8(self, tx: Connection) -> None:
        if (encoding := tx.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            raise not_utf8(self.name, f"its encoding is {encoding}")

    def _migrate(self) -> None:
        with self.read() as tx:
            found = _format_of(tx)
            if found is None and not self.path:
                self._require_utf8(tx)  # An older one still opens, and `doctor` warns of it.
        if found is not None and found not in FORMATS:
            raise StoreError(
                f"The database {self.name} has format {found}, from a newer release of prdigest.",
                "Upgrade prdigest, or restore a backup. The database was not changed.",
            )
        if self.path:
            with self._explained(), self.engine.connect() as connection:
                self._retry_while_busy(
                    connection, "PRAGMA journal_mode = WAL", time.monotonic() + _WAIT_SECONDS
                )
        if found != FORMATS[-1]:
            with self.write() as tx:
                _upgrade(tx)


def url_of(location: str) -> URL:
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
        options = {"timeout": _TRY_SECONDS, "isolation_level": None}
        engine = create_engine(url, connect_args=options, max_overflow=-1)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    try:
        postgres_options = {"connect_timeout": 10, "client_encoding": "utf8"}
        return create_engine(url, connect_args=postgres_options, pool_pre_ping=True, max_overflow=30)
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
