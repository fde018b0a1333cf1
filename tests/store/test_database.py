import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config as AlembicConfig
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.app.ingest.store import store_parsed
from bot.errors import StoreError
from bot.model import Record
from bot.parse.reader import read
from bot.store import records, schema
from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.feeds import Deliverer
from tests.clocks import NOW
from tests.mails import Pull


def store(db, *numbers):
    with db.write() as tx:
        store_parsed(
            tx,
            Deliverer(1, False),
            [read(Record(Pull(number).opened("cy", NOW))) for number in numbers],
            NOW,
        )


def head(db):
    with db.read() as tx:
        return records.last_seq(tx)


def test_the_migrations_make_todays_tables(database):
    with closing(Database(database)) as db, db.read() as tx:
        # The full-text index is each database's own, so the schema does not describe it.
        options = {
            "include_name": lambda name, kind, parents: kind != "table" or not name.startswith("search")
        }
        assert compare_metadata(MigrationContext.configure(tx, opts=options), schema.metadata) == []


def test_every_migration_is_a_known_format():
    config = AlembicConfig()
    config.set_main_option("script_location", "bot.store:migrations")
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    assert tuple(reversed(revisions)) == schema.FORMATS


def test_a_database_from_a_newer_release_is_refused_untouched(database):
    with closing(Database(database)) as db, db.write() as tx:
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = db.path and db.path.read_bytes()
    for _ in range(2):
        with pytest.raises(StoreError, match=r"format 9999, from a newer release.*Upgrade") as refusal:
            Database(database)
    assert "sesame" not in str(refusal.value)
    assert before == (db.path and db.path.read_bytes())


def test_sequence_numbers_commit_in_order(database):
    """Or a digest could move its cursor past a record that is yet to appear."""

    def write(first):
        with closing(Database(database)) as db:
            for number in range(first, first + 40, 2):
                store(db, number, number + 1)

    writers = [threading.Thread(target=write, args=(first,)) for first in (100, 200, 300)]
    for writer in writers:
        writer.start()
    with closing(Database(database)) as db:
        while any(writer.is_alive() for writer in writers):
            with db.read() as tx:
                assert records.last_seq(tx) == records.count_mails(tx, ["apache/widget"])
        assert head(db) == 120


def test_a_failed_transaction_leaves_nothing(database):
    def fail_halfway(db):
        with db.write() as tx:
            store_parsed(tx, Deliverer(1, False), [read(Record(Pull(1).opened("cy", NOW)))], NOW)
            raise KeyboardInterrupt

    with closing(Database(database)) as db:
        with pytest.raises(KeyboardInterrupt):
            fail_halfway(db)
        assert head(db) == 0


def test_a_backup_of_a_live_database_holds_what_was_committed():
    with closing(Database("live.db")) as db:
        store(db, 1, 2)
        with db.write() as tx:
            tx.exec_driver_sql("DELETE FROM records")
            back_up("live.db", Path("copy.db"))
    with closing(Database("copy.db")) as copy, closing(sqlite3.connect("copy.db")) as raw:
        assert (head(copy), raw.execute("PRAGMA integrity_check").fetchone()) == (2, ("ok",))
    with pytest.raises(StoreError, match="already exists"):
        back_up("live.db", Path("copy.db"))


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("no/such/folder.db", "unable to open"),
        ("notes.txt", "not a database"),
        ("mysql://ana:sesame@127.0.0.1/x", "SQLite file or PostgreSQL"),
        ("postgresql://ana:sesame@127.0.0.1:port/x", "cannot be read"),
        ("postgresql://ana:sesame@/x?host=/no/such/folder&password=sesame", "server is running"),
    ],
)
def test_an_unusable_database_is_explained_without_its_password(location, cause):
    Path("notes.txt").write_text("These are somebody's notes, and they are long enough to be read.")
    with pytest.raises(StoreError, match=cause) as refusal:
        Database(location)
    assert "sesame" not in str(refusal.value)
