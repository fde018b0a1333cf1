"""The leader lock: only its holder pulls and sends, and it is freed when that process dies."""

import fcntl
import threading
from contextlib import suppress
from typing import IO, Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.errors import StoreError
from bot.store.database import Database

_LEASE_LOCK = 0x7072_6402
# So that the server notices within a minute when the holder's machine vanishes.
_KEEPALIVES = "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"


class Lease(Protocol):
    def hold(self) -> bool:
        """Take the lease if it is free, and say whether this process has it."""

    def release(self) -> None: ...


def lease_on(db: Database) -> Lease:
    return _FileLease(db) if db.path else _AdvisoryLease(db)


class _FileLease:
    def __init__(self, db: Database) -> None:
        try:
            self._file: IO[str] = open(f"{db.path}.lock", "a")  # noqa: PTH123, SIM115
        except OSError as error:
            fix = "Make the database's folder writable."
            raise StoreError(f"Cannot open {db.path}.lock: {error.strerror}.", fix) from None

    def hold(self) -> bool:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, ValueError):  # another process has it, or it was released
            return False
        return True

    def release(self) -> None:
        self._file.close()


class _AdvisoryLease:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._session: Connection | None = None
        self._held = False
        self._lock = threading.RLock()

    def hold(self) -> bool:
        with self._lock:
            try:
                if self._session is None:
                    self._session = self._db.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
                    self._session.exec_driver_sql(_KEEPALIVES)
                # The lock lasts as long as its session, so a session that answers still has it.
                ask = "SELECT true" if self._held else f"SELECT pg_try_advisory_lock({_LEASE_LOCK})"
                self._held = bool(self._session.exec_driver_sql(ask).scalar())
            except DBAPIError:
                self.release()
            return self._held

    def release(self) -> None:
        with self._lock:
            if self._session is not None:
                with suppress(DBAPIError):
                    self._session.invalidate()  # back in the pool, it would keep the lock
                    self._session.close()
            self._session, self._held = None, False
