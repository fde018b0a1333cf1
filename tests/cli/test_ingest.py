import gzip
import json
import random
import re
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from importlib.resources import files
from pathlib import Path

import pytest

from bot import parse
from bot.model import Outcome
from bot.parse import reader
from bot.sources.files import read_path
from bot.store.database import Database
from tests.clocks import NOW
from tests.mails import Pull, human, mail, mbox

pytestmark = pytest.mark.usefixtures("on_both")

LEAK = Pull(1, "Fix a leak")
HOUR = timedelta(hours=1)
WEEK = Path(str(files("bot.demo") / "week.mbox"))
STRANGE = mail("GitBox <git@apache.org>", "[PR] New [widget]", "ana frobbed PR #9 somehow\n", NOW)


def test_an_import_counts_each_kind_and_a_second_changes_nothing(prdigest):
    mails = LEAK.opened("cy", NOW), LEAK.review("bo", NOW, "One.", "Two."), human(NOW), STRANGE
    counts = {"messages": 4, "events": 3, "duplicates": 0, "ignored": 1, "failed": 1, "noted": 0}
    counts |= {"untitled": 0, "undated": 0, "list_digests": 0, "skipped": 0}
    assert prdigest.load(*mails) == counts
    assert prdigest.load(*mails) == dict.fromkeys(counts, 0) | {"messages": 4, "duplicates": 4}


def test_a_persons_mail_is_not_kept(prdigest, monkeypatch):
    prdigest.load(human(NOW), LEAK.opened("cy", NOW))
    read, seen = reader.read, []
    monkeypatch.setattr(reader, "read", lambda record: seen.append(record.data) or read(record))
    prdigest("rebuild")
    assert [b"release" in data for data in seen] == [False]


def test_order_splitting_and_rebuilding_change_nothing(prdigest, monkeypatch):
    mails = [record.data.partition(b"\n")[2] for record in read_path(WEEK)]
    random.Random(1).shuffle(mails)
    for start in range(0, len(mails), 20):
        prdigest.load(*mails[start : start + 30])
    mixed = prdigest("list", "--all", "--json").rows
    prdigest("rebuild")
    assert prdigest("list", "--all", "--json").rows == mixed
    monkeypatch.setenv("PRDIGEST_DB", "straight.db")
    prdigest("import", WEEK)
    assert prdigest("list", "--all", "--json").rows == mixed
    assert len(mixed) > 15


@pytest.mark.parametrize("order", [1, -1])
def test_a_commit_and_a_close_find_each_other_whichever_comes_first(prdigest, order):
    unnumbered = LEAK.commit("bo", NOW).replace(b" (#1)", b"")
    for one in [unnumbered, LEAK.closed("bo", NOW + HOUR / 2)][::order]:
        prdigest.load(one)
    assert [row["state"] for row in prdigest("list", "--all", "--json").rows] == ["probably-merged"]


def test_failed_mail_is_listed_and_a_release_that_reads_it_recovers_it(prdigest, monkeypatch):
    read = reader.read
    with monkeypatch.context() as older:
        older.setattr(parse, "VERSION", 0)
        older.setattr(reader, "read", lambda record: read(record)._replace(outcome=Outcome.FAILED, events=()))
        prdigest.load(LEAK.opened("cy", NOW))
        assert [row["number"] for row in prdigest("failed", "--json").rows] == [1]
        assert "cy opened a new pull request" in prdigest("failed", "--show", 1).out
    assert prdigest("status", 1, "--json").rows[0]["author"] == "cy"
    assert prdigest("failed").out == ""


def test_a_file_that_cannot_be_read_stops_no_other_and_what_was_read_is_kept(prdigest):
    many = [
        Pull(number).opened("cy", NOW, random.Random(number).randbytes(200).hex()) for number in range(2, 900)
    ]
    Path("cut.gz").write_bytes(gzip.compress(mbox(many))[:-2000])
    Path("good.mbox").write_bytes(mbox([LEAK.opened("cy", NOW)]))
    ran = prdigest("import", "missing.mbox", "cut.gz", "good.mbox", "--json", ok=False)
    assert "missing.mbox" in ran.err
    assert "cut.gz" in ran.err
    assert 800 < ran.rows[0]["events"] < 899
    assert prdigest("status", 1).out.startswith("#1 Fix a leak")


def test_mail_with_nothing_recognisable_says_so(prdigest):
    Path("dev.mbox").write_bytes(mbox([human(NOW)]))
    assert "None of it is GitHub or commit mail" in prdigest("import", "dev.mbox").err


def test_an_alias_joins_a_renamed_repository_even_after_the_fact(prdigest):
    prdigest.load(Pull(1, repo="apache/incubator-widget").opened("cy", NOW - HOUR), LEAK.merged("bo", NOW))
    assert len(prdigest("list", "--all", "--json").rows) == 2
    Path("own.toml").write_text('[rules.aliases]\n"apache/incubator-widget" = "apache/widget"')
    (row,) = prdigest("list", "--all", "--json", "--config", "own.toml").rows
    assert (row["repo"], row["author"], row["state"]) == ("apache/widget", "cy", "merged")
    assert prdigest("status", "incubator-widget#1", "--json").rows == [
        row
    ]  # with no config, it is remembered


def test_new_rules_renew_the_cached_status(prdigest):
    prdigest.load(LEAK.opened("cy", NOW - HOUR), LEAK.comment("checker", NOW, "Please fix the style."))
    assert prdigest("list", "--json").rows[0]["turn"] == "author"
    Path("prdigest.toml").write_text('[rules]\nbots = ["checker"]')
    assert prdigest("list", "--json").rows[0]["turn"] == "reviewers"


def test_the_operator_is_told_when_merges_are_being_missed(prdigest):
    Path("closes.mbox").write_bytes(mbox(Pull(number).closed("bo", NOW) for number in range(1, 12)))
    assert "add its commits@ list" in prdigest("import", "closes.mbox").err
    Path("commits.mbox").write_bytes(mbox([LEAK.commit("bo", NOW)]))
    assert prdigest("import", "commits.mbox").err == ""


def test_python_m_bot_imports_many_batches_as_it_would_one(prdigest, monkeypatch):
    padding = "Some words on the change. " * 200
    mails = []
    for number in range(1, 500):
        pull, at = Pull(number), NOW - 3 * number * HOUR
        mails += [pull.opened("cy", at, padding), pull.closed("bo", at + HOUR)]
        if number % 2:
            mails.append(pull.commit("bo", at + HOUR))
    Path("big.mbox").write_bytes(mbox(mails * 3))
    ran = subprocess.run(
        [sys.executable, "-m", "bot", "import", "big.mbox", "--json"], capture_output=True, check=True
    )
    counts = json.loads(ran.stdout)
    assert (counts["events"], counts["duplicates"]) == (len(mails), 2 * len(mails))
    shared = prdigest("list", "--all", "--json").rows
    monkeypatch.setenv("PRDIGEST_DB", "alone.db")
    prdigest.load(*mails)
    assert prdigest("list", "--all", "--json").rows == shared


@pytest.mark.parametrize("together", [False, True])
def test_a_readable_copy_replaces_one_that_was_ignored(prdigest, together):
    pull = Pull(12)
    whole = pull.commit("bo", NOW)
    stripped = b"List-Id: <commits.widget.apache.org>\n" + re.sub(rb"(?m)^X-Git.*\n", b"", whole)
    prdigest.load(pull.closed("bo", NOW), stripped, *[whole] * together)
    assert prdigest.load(whole, stripped)["duplicates"] == 1 + together
    assert prdigest("status", 12, "--json").rows[0]["state"] == "merged"


def test_closes_are_not_linked_with_every_commit_near_them(prdigest, database):
    closes = [Pull(number, f"Idea {number}").closed("bo", NOW) for number in range(1, 31)]
    prdigest.load(*closes, *(Pull(100 + n, f"Change {n}").commit("bo", NOW) for n in range(30)))
    with closing(Database(database)) as db, db.read() as tx:
        assert tx.exec_driver_sql("SELECT count(*) FROM links").scalar() == 30
