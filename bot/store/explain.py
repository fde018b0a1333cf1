"""Turns an error of SQLite or PostgreSQL into a message with its cause and its fix."""

from bot.errors import StoreError

# SQLite's error names, and PostgreSQL's SQLSTATE codes.
_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")
_FULL = ("SQLITE_FULL", "53100")
_DAMAGED = ("SQLITE_CORRUPT", "XX001", "XX002")
_READ_ONLY = ("SQLITE_READONLY", "25006", "42501")
_NOT_UTF8 = ("22P05", "22021")


class BusyError(StoreError):
    """Another writer holds the lock."""


def explain(error: BaseException, database: str) -> StoreError:
    detail = " ".join(str(error).split()).rstrip(".")
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(_BUSY):
        return busy(database)
    if code.startswith(_DAMAGED):
        return damaged(database, detail)
    if detail.startswith("Could not decode to UTF-8"):  # The rest quotes the stored text.
        return damaged(database, "some of its text is not UTF-8")
    if code.startswith(_NOT_UTF8):
        return not_utf8(database, detail.partition(" CONTEXT:")[0])
    if code.startswith(_FULL):
        fix = "Free some space on its disk."
    elif code.startswith(_READ_ONLY):
        fix = "Give this user the right to write to it, and check that its disk is not read-only."
    elif code.startswith("SQLITE_IOERR"):
        fix = "Check that its disk is not full or failing."
    elif code.startswith("SQLITE_NOTADB"):
        fix = "Check PRDIGEST_DB or the `database` setting. If they are right, restore a backup."
    elif code.startswith("SQLITE"):
        fix = "Check PRDIGEST_DB or the `database` setting, and that its folder exists and is writable."
    else:
        fix = "Check PRDIGEST_DB or the `database` setting, and that the server is running."
    return StoreError(f"Cannot use the database {database}: {detail}.", fix)


def busy(database: str) -> BusyError:
    return BusyError(
        f"The database {database} is locked by another writer.",
        "Wait for any import or rebuild to end, or close the program that holds it.",
    )


def damaged(database: str, detail: str) -> StoreError:
    return StoreError(
        f"The database {database} is corrupt: {' '.join(detail.split())}.",
        "Restore a backup, as docs/operations.md describes.",
    )


def not_utf8(database: str, detail: str) -> StoreError:
    return StoreError(
        f"The database {database} is not UTF-8, and cannot hold all mail: {detail}.",
        "Make one with `createdb --encoding UTF8 --template template0`, and move any data with pg_dump.",
    )
