"""What is derived may change only with its VERSION, or stored databases would keep the old results."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from importlib.resources import files

import pytest

from bot import parse, review
from bot.app.ingest.import_files import import_paths
from bot.app.startup import open_context
from bot.config.settings import Config
from bot.verbs import TRAITS, Verb
from tests.clocks import FakeClock
from tests.parse.samples import SAMPLES
from tests.review.events import opens, says, status
from tests.review.language_model.replies import history_of, prompt_of
from tests.review.test_talk import TABLES, steps_of
from tests.review.test_turn import STORIES
from tests.store.test_upgrade import restore

# After a change of results, raise the VERSION and put it here with the new hash. Only a change to the inputs
# below may give an old VERSION another hash.
PARSE = {10: "1d7aa8449d08ef24"}
REVIEW = {12: "5ef7807dbd581630"}


@pytest.fixture(scope="module")
def derived(tmp_path_factory):
    """Return a table's rows, from every form of mail, the demo's week and replies of both GitHub APIs."""
    path = str(tmp_path_factory.mktemp("versions") / "test.db")
    restore("0006-with-github", path)
    with open_context(Config(database=path), FakeClock()) as ctx:
        import_paths(ctx, [*SAMPLES, files("bot.demo") / "week.mbox"])
    with closing(sqlite3.connect(path)) as db:
        yield lambda table: sorted(map(repr, db.execute(f"SELECT * FROM {table}")))


def hashed(*results):
    return sha256(repr(results).encode()).hexdigest()[:16]


def test_the_parser(derived):
    assert {parse.VERSION: hashed(*map(derived, ("events", "commits", "links", "related", "tags")))} == PARSE


def test_the_review(derived):
    talk = [steps_of(line) for text in TABLES.values() for line in text.strip().splitlines()]
    statuses = [status(opens(), *steps) for steps in [*talk, *(story[0] for story in STORIES.values())]]
    prompt = prompt_of(history_of(says("bo", "Please add a test.")))  # A turn may rest on a reply to it.
    assert {
        review.VERSION: hashed(statuses, prompt.key("tiny"), *map(derived, ("items", "reviews", "accounts")))
    } == REVIEW


def test_every_verb_has_a_row_in_the_table():
    assert set(TRAITS) == set(Verb)
