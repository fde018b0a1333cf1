"""A database that release 940be3e was using opens whole, and its next posts neither repeat nor drop news.

It has a public and a private list, two subscriptions, a daily DM, a follow and a snooze. Wednesday's digests
are queued and unsent, and #4 has merged since.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL

SECRET_LIST = "private@vault.example.org"


def restore(name, database):
    kind = "postgres" if "://" in database else "sqlite"
    dump = (Path(__file__).with_name("formats") / f"{name}.{kind}.sql").read_text()
    if kind == "sqlite":
        Path(database).unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(dump)
    else:
        with psycopg.connect(database) as connection:
            connection.execute(dump)


@pytest.fixture
def old(rig, database):
    restore("0001-in-use", database)
    rig.clock.advance(days=1, hours=1)
    return rig


def start(rig, **settings):
    access = [{"repos": ["acme/*"], "channels": ["C0TEAM"]}]
    sources = [rig.source(), rig.source(SECRET_LIST, private=True)]
    return rig.start(**{"sources": sources, "access": access} | settings)


def merged_in(rig, messages, channel=CHANNEL):
    texts = (rig.whole_text(message, channel) for message in messages)
    return [sorted(set(re.findall(r"• (#\d+)", text.partition("Merged\n")[2]))) for text in texts]


def test_everything_survives(old):
    start(old).send()
    assert merged_in(old, old.slack.messages(CHANNEL)) == [["#5"]]
    assert "Patch the exploit" in text_of(old.slack.messages("C0TEAM")[0])
    assert "no mail about" in old.slash("acme/vault#7")
    assert "#3 Add a sink" in old.slash("snooze")
    assert "#1 Fix a leak" in old.slash("mine")
    assert merged_in(old, old.next_morning(Pull(1, "Fix a leak").merged("bo", old.clock.now()))) == [
        ["#1", "#4"]
    ]
    card, daily_dm = map(text_of, old.slack.messages("U0ANA"))
    assert ("Merged by bo" in card, "#1 Fix a leak" in daily_dm) == (True, True)
    assert old.problems() == {}


def test_its_private_mail_and_queued_posts_stay_private_if_the_config_changes_too(old):
    start(old, sources=[old.source(), old.source(SECRET_LIST, private=False)], access=[]).send()
    (digest,) = old.post("C0TEAM")
    assert merged_in(old, [digest], "C0TEAM") == [["#4", "#5"]]
    assert old.slack.messages("C0TEAM") == [digest]


def test_questions_are_answered_before_its_mail_has_been_read_again(old):
    start(old, update=False)
    assert "#1 Fix a leak" in old.slash("queue")
    assert "Merged by bo" in old.slash("status 2")
    assert "no mail about" in old.slash("acme/vault#7")
