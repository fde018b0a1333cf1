import json
from datetime import timedelta
from pathlib import Path

import pytest

from tests.clocks import NOW
from tests.doubles.language_model import LanguageModelDouble
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.slack import text_of
from tests.mails import Pull

LEAK, OLD = Pull(1, "WIDGET-7: Fix a leak"), Pull(2, "Drop a flag")
DAY = timedelta(days=1)


@pytest.fixture
def loaded(prdigest, on_both):
    prdigest.load(
        OLD.opened("ana", NOW - 60 * DAY),
        OLD.review("bo", NOW - 59 * DAY, "Please add a test."),
        LEAK.opened("cy", NOW - DAY / 2),
        LEAK.review("bo", NOW - DAY / 4, "Please close it in a finally block."),
    )
    return prdigest


def test_status_keeps_its_contract(loaded):
    contract = {
        "repo": "apache/widget",
        "number": 1,
        "url": "https://github.com/apache/widget/pull/1",
        "kind": "pull",
        "title": "WIDGET-7: Fix a leak",
        "author": "cy",
        "state": "open",
        "turn": "author",
        "waiting_on": ["cy"],
        "waiting_since": "2026-05-19T03:00:00+00:00",
        "approved_by": [],
        "participants": ["bo", "cy"],
        "comments": 0,
        "review_comments": 1,
        "files": ["src/frob.py"],
    }
    for ref in ("1", "#1", "widget#1", contract["url"], "WIDGET-7"):
        (row,) = loaded("status", ref, "--json").rows
        assert contract.items() <= row.items()


def test_the_lists(loaded):
    def numbers(*arguments):
        return [row["number"] for row in loaded(*arguments, "--json").rows]

    assert (numbers("list"), numbers("list", "--all")) == ([1], [1, 2])
    assert (numbers("queue"), numbers("queue", "reviewers"), numbers("stale")) == ([1], [], [2])
    assert (numbers("find", "flag"), numbers("mine", "cy")) == ([2], [1])
    assert "#1 Fix a leak · probably for cy · bo commented, no reply seen · 6 hours" in loaded("queue").out


def test_a_digest_shows_status_as_of_its_end_in_every_format(loaded):
    def digest(form):
        return loaded("digest", "--until", "2026-03-21T09:00", "--since", "3d", "--format", form).out

    assert "oldest first\n  - #2 Drop a flag · by ana · 1 day" in digest("text")
    assert "- [\\#2](https://github.com/apache/widget/pull/2) Drop a flag" in digest("markdown")
    assert "• #2 Drop a flag" in text_of(json.loads(digest("blocks"))[0])
    data = json.loads(digest("json"))
    assert ([(w["number"], w["need"]) for w in data["waits"]], data["mails"]) == ([(2, "no-review-seen")], 1)
    assert data["other_waits"] == data["dormant"] == 0


def test_the_weekly_review_is_ready_to_paste(loaded):
    assert "| Opened | 1 | 0 |\n| Merged | 0 | 0 |" in loaded("weekly", "--format", "markdown").out
    assert "## Who reviewed, by number of PRs\n\nbo 1" in loaded("weekly", "--format", "markdown").out


def test_undated_input_has_a_digest_with_no_ages(prdigest):
    Path("page.txt").write_text(
        "cy opened a new pull request #3: Add a cache\n"
        "URL: https://github.com/apache/widget/pull/3\nSome words\n"
    )
    prdigest("import", "page.txt")
    assert prdigest("digest").out.splitlines() == [
        "widget · undated mail",
        "1 active: 1 for reviewers",
        "",
        "Nobody has it, oldest first",
        "  - #3 Add a cache · by cy  https://github.com/apache/widget/pull/3",
        "1 opened · from 1 mail",
    ]


def test_an_empty_period_says_where_the_mail_is(prdigest):
    prdigest.load(OLD.opened("ana", NOW - 60 * DAY))
    assert "runs from 2026-03-20 to 2026-03-20" in prdigest("digest").err


def test_a_newcomer_tries_it_with_no_config_and_is_left_with_no_files(prdigest, clock):
    with PonyMailDouble(clock) as archive:
        archive.add(
            "github@widget.apache.org", LEAK.opened("cy", NOW - DAY), LEAK.closed("bo", NOW - DAY / 2)
        )
        archive.add("commits@widget.apache.org", LEAK.commit("bo", NOW - DAY / 2))
        assert "1 merged" in prdigest("digest", "--project", "widget", "--archive-url", archive.url).out
        assert (
            "widget" in prdigest("digest", "--project", "widgte", "--archive-url", archive.url, ok=False).err
        )
    assert list(Path().iterdir()) == []


def test_the_demo_ends_in_a_digest_and_an_answer(prdigest):
    digest, answer = prdigest("demo").out.split("status of #398")
    assert all(label in digest for label in ("Approved", "first PR", "Overdue", "Can be closed", "6 merged"))
    assert "Probably waiting on ana" in answer


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["status", "99"], "I hold mail for apache/widget"),
        (["status", "soon"], "Give its number"),
        (["digest", "--since", "whenever"], "3d, two weeks"),
        (["digest", "--since", "2027-01-01"], "earlier start"),
        (["digest", "--repo", "gadget"], "Choose from apache/widget"),
        (["queue", "--subscription", "nope"], "There are none"),
        (["digest", "--repo", "widget", "--repo", "gadget"], "No mail has been seen for gadget"),
        (["digest", "today", "--since", "3d"], "not both"),
        (["status", "1", "2"], "no mail about #2"),
        (["find"], "Give words"),
        (["import", "in.mbox", "--repo", "widget"], "OWNER/NAME"),
        (["pull"], "prdigest init"),
        (["run"], "prdigest init"),
        (["post"], "SLACK_BOT_TOKEN"),
    ],
)
def test_bad_input_gets_its_fix(prdigest, arguments, fix):
    prdigest.load(LEAK.opened("cy", NOW))
    assert fix in prdigest(*arguments, ok=False).err


def test_threads_and_points_as_json(prdigest):
    prdigest.load(
        LEAK.opened("cy", NOW - 3 * DAY),
        LEAK.review("bo", NOW - 2 * DAY, "Why a `List<U>`?", path="a.py"),
        LEAK.review("bo", NOW - 2 * DAY, "Please sort these.", path="b.py"),
        LEAK.review("cy", NOW - DAY / 2, "Done", path="b.py"),
    )
    threads = prdigest("threads", "--json").rows
    assert threads == prdigest("threads", LEAK.number, "--json").rows
    assert {t["path"]: (t["state"], [c["by"] for c in t["comments"]]) for t in threads} == {
        "a.py": ("open", ["bo"]),
        "b.py": ("settled", ["bo", "cy"]),
    }
    assert "a.py\n  - bo: “Why a `List<U>`?”" in prdigest("threads").out
    (item,) = prdigest("status", LEAK.number, "since", "1d", "--json").rows
    assert [(p["by"], p["text"], p["path"]) for p in item["points"]] == [("bo", "Why a `List<U>`?", "a.py")]
    assert (item["open_threads"], item["settled_threads"], item["replaced_by"]) == (1, 1, None)
    assert item["news"] == {"answered_by": ["cy"], "answered": 1, "settled": 1, "newly_open": 0}


@pytest.mark.parametrize(
    ("arguments", "since", "until"),
    [
        (["between", "Feb", "1", "and", "Feb", "10"], "2026-02-01", "2026-02-11"),
        (["--since", "february", "--until", "mar 10"], "2026-02-01", "2026-03-10"),
        (["--since", "two weeks", "--until", "2026-03-15"], "2026-03-01", "2026-03-15"),
        (["--since", "today", "--until", "tomorrow"], "2026-05-19", "2026-05-20"),
    ],
)
def test_a_period_in_words(prdigest, arguments, since, until):
    prdigest.load(LEAK.opened("cy", NOW))
    (digest,) = prdigest(
        "digest", *arguments, "--repo", "https://github.com/apache/widget.git", "-f", "json"
    ).rows
    assert (digest["since"][:10], digest["until"][:10]) == (since, until)


def test_ask_names_the_command_and_changes_nothing(loaded):
    def ask(*words):
        return json.loads(loaded("ask", *words, "--json").out)

    mine = ask("anything waiting for me?", "--as", "cy")
    assert (mine["command"], "Fix a leak" in mine["text"]) == ("mine", True)
    assert ask("snooze 1")["text"].startswith("In Slack, that would run `snooze 1`")
    assert ask("snooze")["text"].count("Fix a leak") == 0
    assert ask("good morning")["command"] is None


def test_reviewers_changes_and_report_as_json(loaded):
    loaded.load(Pull(3, "Drop another flag").opened("ana", NOW - DAY), LEAK.merged("bo", NOW - DAY / 8))
    assert [one["login"] for one in json.loads(loaded("reviewers", "3", "--json").out)["reviewers"]] == ["bo"]
    assert [one["number"] for one in json.loads(loaded("changes", "--format", "json").out)["merged"]] == [1]
    figures = json.loads(loaded("report", "--since", "3d", "--format", "json").out)
    assert (figures["opened"], figures["merged"], figures["closed"]) == (2, 1, 0)


def test_status_waits_for_the_model_unless_offline(loaded):
    with LanguageModelDouble() as model:
        model.picks("lease close it", headline="Closing the file")
        Path("model.toml").write_text(f'[summaries]\nurl = "{model.url}/v1"\nmodel = "tiny"\n')
        asking = ("status", "1", "--config", "model.toml")
        assert "picked by" not in loaded(*asking, "--offline").out
        assert "Points picked by tiny" in loaded(*asking).out
        item = json.loads(loaded(*asking, "--json").out)
    sentence = {"text": "Closing the file", "urls": [item["quotes"][0]["url"]]}
    assert (item["picked_by"], item["model_summary"]) == ("tiny", {"model": "tiny", "sentences": [sentence]})
    assert len(model.requests) == 1
