"""A locked, full, corrupt or wrongly encoded database gets a message that names the cause."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import parse, review
from tests.clocks import NOW
from tests.mails import Pull, mbox

LEAK = Pull(1, "Fix a leak")


@pytest.fixture
def filled(prdigest, monkeypatch):
    Path("prdigest.toml").write_text("")
    monkeypatch.setattr("bot.store.database._TRY_SECONDS", 0.01)
    prdigest.load(LEAK.opened("cy", NOW))
    with closing(sqlite3.connect("prdigest.db", isolation_level=None)) as connection:
        yield connection


def test_locked(prdigest, filled, monkeypatch):
    for name in ("bot.store.database._WAIT_SECONDS", "bot.app.operations.doctor._WAIT_SECONDS"):
        monkeypatch.setattr(name, 0.2)
    monkeypatch.setattr("bot.app.startup.WAIT_BEFORE_AN_ANSWER", 0)
    filled.execute("BEGIN IMMEDIATE")
    refused = prdigest("import", "in.mbox", ok=False).err
    assert "Waiting for another process" in refused
    assert "is locked by another writer" in refused
    assert "FAIL  database: The database" in prdigest("doctor", ok=False).out
    monkeypatch.setattr(parse, "VERSION", parse.VERSION + 1)
    assert "Fix a leak" in prdigest("queue").out


@pytest.mark.parametrize("command", ["status", "threads"])
def test_a_card_does_not_wait_to_update_other_statuses(prdigest, filled, command):
    filled.execute("INSERT INTO unjudged SELECT repo, number FROM items")
    filled.execute("BEGIN IMMEDIATE")
    shown = prdigest(command, 1)
    assert "Fix a leak" in shown.out
    assert shown.err == ""


def test_full(prdigest, filled, monkeypatch):
    monkeypatch.setattr("bot.store.database._PRAGMAS", ("max_page_count = 1",))
    Path("more.mbox").write_bytes(mbox(LEAK.comment("bo", NOW, f"Number {n}. " * 500) for n in range(50)))
    assert "disk is full. Free some space" in prdigest("import", "more.mbox", ok=False).err
    assert "Fix a leak" in prdigest("status", 1).out


def test_corrupt(prdigest, filled):
    (page,) = filled.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'").fetchone()
    (size,) = filled.execute("PRAGMA page_size").fetchone()
    filled.close()
    with Path("prdigest.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    for said in (prdigest(*command, ok=False) for command in (["status", 1], ["doctor"], ["backup", "copy"])):
        assert "is corrupt" in said.out + said.err
        assert "Restore a backup" in said.out + said.err


def test_a_flipped_bit_in_the_mail_is_found_and_another_copy_mends_it(prdigest, filled):
    (data,) = filled.execute("SELECT data FROM packs").fetchone()
    filled.execute("UPDATE packs SET data = ?", (data[:50] + bytes([data[50] ^ 1]) + data[51:],))
    assert "1 stored mail damaged on disk" in prdigest("doctor", ok=False).out
    assert "Some stored mail is damaged" in prdigest("backup", "copy", ok=False).err
    assert "1 mail had been damaged" in prdigest("rebuild").err
    assert "Fix a leak" in prdigest("queue").out
    assert prdigest.load(LEAK.opened("cy", NOW))["duplicates"] == 0
    assert "ok    database" in prdigest("doctor", ok=False).out


def test_a_backup_is_for_its_owner_alone(prdigest, filled):
    prdigest("backup", "copy")
    assert Path("copy").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgres_database_that_is_not_utf8(prdigest, postgres_server, monkeypatch, encoding):
    monkeypatch.setenv("PRDIGEST_DB", postgres_server.new_database(encoding))
    assert (
        f"is not UTF-8, and cannot hold all mail: its encoding is {encoding}"
        in prdigest("queue", ok=False).err
    )


def test_an_error_of_the_operating_system(prdigest, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "no-such-folder")
    assert "No such file or directory. Check that the path exists" in prdigest("demo", ok=False).err


def test_a_change_to_the_review_rules_alone_parses_no_mail(prdigest, filled, monkeypatch):
    filled.execute("DELETE FROM packs")
    filled.execute("UPDATE items SET status = replace(status, 'Fix a leak', 'An old verdict')")
    monkeypatch.setattr(review, "VERSION", review.VERSION + 1)
    listed = prdigest("queue")
    assert ("Fix a leak" in listed.out, listed.err) == (True, "")
