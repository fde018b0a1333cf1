"""A database of every released format opens whole.

Each dump was made by the release that introduced its format, and is never changed:
python -m tests.store.test_formats
"""

import re
import sqlite3
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.app.ingest.rebuild import rebuild_derived
from bot.store.schema import FORMATS
from tests.clocks import NOW, FakeClock
from tests.doubles.slack import text_of
from tests.mails import Pull, human
from tests.rig import rigged

DUMPS = Path(__file__).with_name("formats")
LEAK, DOCS = Pull(1, "Fix a leak"), Pull(2, "Document sinks")
BEFORE = NOW - timedelta(hours=2)
MAILS = LEAK.opened("cy", BEFORE), DOCS.closed("bo", BEFORE), DOCS.commit("bo", BEFORE), human(BEFORE)


@pytest.mark.parametrize("format_", FORMATS)
def test_it_opens_with_its_mail_its_cursors_its_outbox_and_what_people_set(format_, clock):
    with closing(sqlite3.connect("old.db")) as old:
        old.executescript((DUMPS / f"{format_}.sql").read_text())
    with rigged("old.db", clock) as rig:
        with rig.start().ctx.db.write() as tx:
            rebuild_derived(rig.ctx, tx)
        (overview,) = rig.post()
        assert "1 merged" in text_of(overview)
        assert "Merged" in rig.slash("status 2")
        assert "#1 Fix a leak" in rig.slash("mine")
        assert "#1 Fix a leak" in rig.slash("find leaks")
        assert "#1 Fix a leak" in rig.slash("snooze")
        assert "#1 Fix a leak" in rig.dm("follow")
        assert "Only: authors cy" in rig.slash("settings", channel="C0TEAM")
        (digest,) = rig.next_morning(*MAILS, LEAK.merged("bo", NOW))
        assert "1 merged · from 1 mail" in text_of(digest)


def dump():
    with tempfile.TemporaryDirectory() as folder, rigged(f"{folder}/new.db", FakeClock()) as rig:
        rig.start().mail(*MAILS)
        for command in ("iam cy", "daily", "snooze 1"):
            rig.slash(command)
        rig.dm("follow 1")
        for command in ("subscribe widget", "settings include author cy"):
            rig.slash(command, channel="C0TEAM")
        rig.queue()
        with closing(sqlite3.connect(rig.database)) as new, (DUMPS / f"{FORMATS[-1]}.sql").open("x") as file:
            file.writelines(f"{statement}\n" for statement in _statements(new))


def _statements(database):
    """Dump a database. Python's own dump of a full-text index cannot be read back."""
    *statements, commit = database.iterdump()
    yield from (one for one in statements if not re.match(r"[A-Z ]+['\"]?(search|sqlite_master)|PRAGMA", one))
    yield database.execute("SELECT sql || ';' FROM sqlite_master WHERE name = 'search'").fetchone()[0]
    for row in database.execute("SELECT quote(rowid), quote(words) FROM search"):
        yield f"INSERT INTO search (rowid, words) VALUES ({', '.join(row)});"
    yield commit


def test_a_database_of_the_first_format_gains_threads_from_the_mail_that_it_holds(clock):
    with closing(sqlite3.connect("old.db")) as old:
        old.executescript((DUMPS / "0001-with-a-review.sql").read_text())
    with rigged("old.db", clock) as rig:
        listed = rig.start().slash("threads 1")
    assert "1 of 2 threads probably open\nsrc/frob.py\n• bo: “Why a list?”" in listed


if __name__ == "__main__":
    dump()
