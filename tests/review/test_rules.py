import re
from pathlib import Path

import pytest

from bot.errors import ConfigError
from bot.model import CheckResult, State, Turn
from bot.review import Rules
from bot.review.idioms.bots import BOT_IDIOMS, BOTS
from bot.review.idioms.dialects import DIALECTS
from bot.review.rules import IDIOMS, compiled_rows
from bot.review.sentences import read_sentence
from bot.verbs import Verb
from tests.review import idiom_examples
from tests.review.events import RULES, commit, event, opens, says, status, summary

ROWS = [(table, row) for table in idiom_examples.IDIOMS for row in idiom_examples.IDIOMS[table]]


def test_every_row_has_an_example_and_a_near_miss():
    # A dialect is tested as a whole, in test_dialects.py.
    assert set(ROWS) == {(table, row) for table in IDIOMS for row in IDIOMS[table] if row not in DIALECTS}
    assert idiom_examples.BOTS.keys() == BOTS.keys()


@pytest.mark.parametrize(("table", "row"), ROWS)
def test_an_idiom_matches_its_example_and_its_table_leaves_the_near_miss(table, row):
    as_seen = str.lower if table in BOT_IDIOMS else lambda text: read_sentence(text).plain
    example, near_miss = map(as_seen, idiom_examples.IDIOMS[table][row])
    assert compiled_rows([IDIOMS[table][row]]).search(example)
    assert not RULES.find(table, near_miss)


@pytest.mark.parametrize("row", idiom_examples.BOTS)
def test_a_bot_is_told_from_a_person(row):
    bot, person = idiom_examples.BOTS[row]
    assert re.fullmatch(BOTS[row], bot.lower())
    assert RULES.is_bot(bot)
    assert not RULES.is_bot(person)


def test_config_names_bots_and_humans_in_any_case():
    rules = Rules(bots=["Marvin"], humans=["cy-BOT"])
    assert rules.is_bot("marvin")
    assert not rules.is_bot("Cy-bot")


def test_config_adds_an_approval():
    rules = Rules(idioms={"approval": [r"\bPasst\b"]})
    assert status(opens(), says("bo", "Passt."), rules=rules).turn is Turn.COMMITTER
    assert status(opens(), says("bo", "Passt?"), rules=rules).approved_by == ()


def test_config_adds_a_command():
    rules = Rules(idioms={"command": ["^kick the tyres$"]})
    assert status(opens(), says("bo", "Kick the tyres"), rules=rules).participants == ("ana",)


def test_config_adds_a_ci_verdict_whose_group_names_the_check():
    rules = Rules(bots=["marvin"], idioms={"ci_failed": [r"stage (\w+) is red"]})
    check = summary(opens(), says("marvin", "Stage lint is red. Stage docs is red."), rules=rules).ci
    assert (check.result, check.failing) == (CheckResult.FAILED, "lint, docs")


def test_config_adds_a_main_branch():
    steps = opens(), event(Verb.CLOSED, at=50)
    landing = [commit("Count (#12)", branch="next")]
    assert status(*steps, commits=landing).state is State.CLOSED
    assert status(*steps, commits=landing, rules=Rules(main_branches=["next"])).state is State.MERGED


@pytest.mark.parametrize(
    ("table", "pattern", "said"),
    [("aproval", "x", "approval"), ("approval", "(", "bad pattern"), ("approval", "x*", "every comment")],
)
def test_a_bad_idiom_names_its_key(table, pattern, said):
    with pytest.raises(ConfigError, match=rf"rules\.idioms\.{table} .*{said}"):
        Rules(idioms={table: [pattern]})


def test_a_runaway_pattern_counts_as_no_match():
    rules = Rules(bots=["marvin"], idioms={"approval": ["(a|aa)+$"], "ci_failed": ["(a|aa)+$"]})
    hostile = "-1 overall " + "a" * 80 + "!"
    found = summary(opens(), says("bo", hostile), says("marvin", hostile), rules=rules)
    assert found.approved_by == ()
    assert found.ci.failing == ""


def test_the_docs_name_every_table():
    page = (Path(__file__).parents[2] / "docs" / "status.md").read_text(encoding="utf-8")
    assert [table for table in IDIOMS if f"`{table}`" not in page] == []


@pytest.mark.parametrize(
    "text", ["This looks **good**!", "I tried `--out <prefix>` locally. LGTM, will merge."]
)
def test_markup_hides_no_approval(text):
    assert status(opens(), says("bo", text)).approved_by == ("bo",)


def test_the_keys_that_have_no_built_in_rows_still_work():
    rules = Rules(idioms={"offer": ["ich kann"], "closing": ["schliesse"]})
    assert status(opens(), says("ana", "Ich kann das machen."), rules=rules).turn is Turn.AUTHOR
    assert status(opens(), says("bo", "LGTM. Ich schliesse es."), rules=rules).approved_by == ()
