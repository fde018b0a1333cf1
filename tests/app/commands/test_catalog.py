"""What holds for every declared command."""

import re
from pathlib import Path

import pytest

from bot.app import commands
from bot.app.commands.catalog import usages
from tests.mails import Pull

WORDS = {"status": "1", "threads": "1", "reviewers": "1", "find": "leak", "mine": "ana"}
JSON_BY_FORMAT = ("digest", "changes", "report", "weekly")
READING = [name for name, usage in usages().items() if not usage.changes_something and name != "help"]


def named_in(text):
    return re.findall(r"(?m)^  - (?:Undo: )?`?(\w+)", text)


def test_help_shows_about_ten_and_leads_to_every_other(prdigest):
    main = named_in(prdigest("ask", "help").out)
    assert len(main) <= 11
    found = [name for one in main for name in named_in(prdigest("ask", "help", one).out)]
    assert (
        sorted(found) == sorted(named_in(prdigest("ask", "help all").out)) == sorted(set(usages()) - {"help"})
    )
    assert re.search(r"Undo: `?unfollow 1234", prdigest("ask", "help watch").out)


@pytest.mark.parametrize("topic", ["STALE", "`stale`", "/pr stale", "with stale?"])
def test_help_on_a_command_explains_it_and_does_not_run_it(prdigest, topic):
    assert named_in(prdigest("ask", "help", topic).out) == ["stale"]


@pytest.mark.parametrize("name", READING)
def test_every_form_of_an_answer_warns_of_a_source_that_is_behind(prdigest, clock, name):
    Path("prdigest.toml").write_text('[[sources]]\ntype = "local"\npath = "unread"\n')
    prdigest.load(Pull(1, "Fix a leak").opened("ana", clock.now()))
    typed, warning = [name, *WORDS.get(name, "").split()], "unread has not been read in full yet"
    assert warning in prdigest("ask", *typed).out
    assert warning in prdigest(*typed).out
    if name != "catchup":
        assert warning in prdigest(*typed, *(["-f", "json"] if name in JSON_BY_FORMAT else ["--json"])).err


def test_one_module_adds_a_command(prdigest, tmp_path, monkeypatch, request):
    (tmp_path / "ping.py").write_text(
        "from bot.app.commands.base import command\n"
        "from bot.commands.usage import Usage\n"
        "from bot.render.message import plain\n"
        "ping = command(Usage('ping', '', 'say pong', under='status'))(lambda asked: [plain('Pong.')])\n"
    )
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])
    usages.cache_clear()
    request.addfinalizer(usages.cache_clear)
    assert prdigest("ask", "ping").out == "Pong.\n"
    assert "ping" in named_in(prdigest("ask", "help status").out)
