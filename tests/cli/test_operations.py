import json
from datetime import timedelta
from pathlib import Path

import pytest

from bot.slack.manifest import SCOPES, manifest
from tests.clocks import NOW
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.slack import SlackDouble, text_of
from tests.mails import Pull, human

LEAK = Pull(1, "Fix a leak")
HOUR = timedelta(hours=1)


@pytest.fixture
def archive(clock):
    with PonyMailDouble(clock) as archive:
        archive.add("github@widget.apache.org", LEAK.opened("cy", NOW - HOUR))
        archive.add("commits@widget.apache.org", Pull(9).commit("bo", NOW - HOUR))
        archive.add("user@widget.apache.org", human(NOW - HOUR))
        yield archive


@pytest.fixture
def slack(prdigest, archive, clock, monkeypatch):
    """A workspace, and the config that `init` wrote for it."""
    options = "--archive-url", archive.url, "--channel", "C0REVIEWS", "--timezone", "berlin"
    assert json.loads(prdigest("init", "widget", *options).out) == manifest()
    with SlackDouble(clock) as slack:
        slack.scopes = set(SCOPES)
        append(f'[slack]\nurl = "{slack.url}"')
        monkeypatch.setenv("SLACK_BOT_TOKEN", slack.bot_token)
        monkeypatch.setenv("SLACK_APP_TOKEN", slack.app_token)
        yield slack


def append(toml):
    with Path("prdigest.toml").open("a") as config:
        config.write(f"\n{toml}\n")


@pytest.mark.usefixtures("on_both")
def test_init_pull_and_post_lead_to_a_first_digest(prdigest, archive, slack, clock):
    assert "waits until its mail has been pulled" in prdigest("post").err
    assert prdigest("pull").out.startswith("2 messages: 2 events")
    assert "#1 Fix a leak" in prdigest("post", "--dry-run").out
    assert slack.calls == []
    assert prdigest("post").out == "Sent 1 message.\n"
    archive.add("github@widget.apache.org", LEAK.merged("bo", clock.now()))
    prdigest("pull")
    assert "not due until Wed 2026-05-20 09:00 CEST" in prdigest("post").err
    prdigest("post", "--now")
    assert ["1 merged" in text_of(message) for message in slack.messages("C0REVIEWS")] == [False, True]


def test_init_overwrites_nothing(prdigest, archive, slack):
    assert "already exists" in prdigest("init", "widget", "--archive-url", archive.url, ok=False).err


def test_a_project_source_reads_all_its_lists_and_then_asks_each_once(prdigest, archive, clock):
    append(f'[[sources]]\nproject = "widget"\nurl = "{archive.url}"')
    archive.fail("5xx", on="source", times=None)
    archive.fail("5xx", on="mbox", times=None)
    prdigest("pull", ok=False)
    archive.heal()
    assert prdigest("pull", "--json").rows[0]["events"] == 2
    clock.advance(minutes=5)
    archive.requests.clear()
    assert (prdigest("pull", "--json").rows[0]["messages"], len(archive.requests)) == (0, 2)


def test_a_mistyped_list_is_an_error_and_holds_up_no_other(prdigest, archive):
    for name in ("githbu", "github"):
        append(f'[[sources]]\nlist = "{name}@widget.apache.org"\nurl = "{archive.url}"')
    ran = prdigest("pull", ok=False)
    assert "githbu@widget.apache.org" in ran.err
    assert ran.out.startswith("1 message: 1 event")


def test_the_same_mail_from_two_sources_is_one_event(prdigest, archive):
    comment = LEAK.comment("bo", NOW, "Please add a test.")
    archive.add("github@widget.apache.org", comment)
    Path("inbox/new").mkdir(parents=True)
    Path("inbox/cur").mkdir()
    Path("inbox/new/1").write_bytes(b"Received: by elsewhere\n" + comment.replace(b"\n", b"\r\n"))
    append(f'[[sources]]\nlist = "github@widget.apache.org"\nurl = "{archive.url}"')
    append('[[sources]]\ntype = "local"\npath = "inbox"')
    assert prdigest("pull", "--json").rows[0]["duplicates"] == 1
    assert prdigest("status", 1, "--json").rows[0]["comments"] == 1


def test_post_says_what_it_could_not_deliver_and_delivers_it_next_time(prdigest, slack):
    prdigest("pull")
    slack.kick("C0REVIEWS")
    assert "/invite" in prdigest("post", ok=False).err
    slack.invite("C0REVIEWS")
    prdigest("post")
    assert len(slack.messages("C0REVIEWS")) == 1


def test_doctor_finds_all_well_prints_the_next_times_and_posts_nothing(prdigest, slack):
    report = prdigest("doctor").out
    assert {line.split()[0] for line in report.splitlines()} == {"ok"}
    assert "next at Wed 20 May 09:00 CEST, Thu 21 May 09:00 CEST, Fri 22 May 09:00 CEST" in report
    assert slack.messages("C0REVIEWS") == []


def test_doctor_names_each_fault_with_its_fix(prdigest, archive, slack, monkeypatch):
    append(f'[[sources]]\nlist = "typo@widget.apache.org"\nurl = "{archive.url}"')
    slack.scopes.remove("im:write")
    slack.kick("C0REVIEWS")
    monkeypatch.setenv("SLACK_APP_TOKEN", "xapp-wrong-0123")
    report = prdigest("doctor", ok=False).out
    errors = [line for line in report.splitlines() if line.startswith("FAIL")]
    fixes = ["typo@widget", "im:write", "SLACK_APP_TOKEN", "/invite"]
    assert [fix in error for fix, error in zip(fixes, errors, strict=True)] == [True] * 4
    assert "xapp-wrong" not in report


def test_doctor_names_the_accounts_that_count_as_bots(prdigest, slack):
    welcome = "Thanks for the patch. Please say what was broken, and how you fixed it."
    prdigest.load(
        LEAK.opened("cy", NOW - HOUR),
        LEAK.comment("robin", NOW - HOUR + timedelta(seconds=4), welcome),
        LEAK.comment("robin", NOW, "## Coverage report"),
        LEAK.comment("widget-ci", NOW, "Build started."),
    )
    report = prdigest("doctor").out
    assert "widget-ci. List any person under rules.humans." in report
    assert "robin answers within seconds, so it counts as a bot." in report
