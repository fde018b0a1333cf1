"""What people type in Slack is taken as they meant it, or refused: no word is dropped in silence."""

import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import SUBSCRIPTION

GEARS, DRAFT, SITE = (
    Pull(12, "[C++] Oil the gears"),
    Pull(13, "[WIP] Paint it"),
    Pull(12, "New logo", "apache/widget-site"),
)


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "test.db")


def started(rig, **settings):
    rig.start(**{"subscriptions": []} | settings)
    at = rig.ago(hours=3)
    rig.mail(
        GEARS.opened("ana", at),
        DRAFT.opened("bo", at),
        SITE.opened("cy", at),
        Pull(14, "Bump it").opened("dependabot[bot]", at),
    )
    return rig


def test_a_schedule_is_confirmed_with_its_next_time(rig):
    reply = started(rig).slash("subscribe *widget* GMT+2 monday to friday at noon")
    assert "Repositories: apache/widget\n" in reply
    assert "weekdays 12:00 UTC+02:00" in reply
    assert "Next digest: Tue 19 May 12:00 UTC+02:00" in reply
    assert "Tue 19 May 09:00 EDT" in rig.slash("settings schedule 9 a.m. EST")
    assert "widget-site" in rig.slash("subscribe `widget-site` New York")
    assert "Repositories: apache/widget\n" in rig.slash(
        "unsubscribe <https://github.com/apache/widget-site.git>"
    )
    assert "Did you mean “widget”" in rig.slash("subscribe widgit weekdays")


def test_a_filter_that_matches_nothing_or_everything_is_pointed_out(rig):
    started(rig).slash("subscribe widget")
    for sound in ("exclude title [WIP]", "exclude author @dependabot"):
        assert "The filter" not in rig.slash(f"settings {sound}")
    assert rig.findings() == []
    assert "include component “Rust” matches none of the latest 3" in rig.slash(
        "settings include component [Rust]"
    )
    reply = rig.slash("settings exclude title .")
    assert "“.” matches all of the latest 3 pull requests, so it hides everything" in reply
    assert "“Rust” matches" not in reply
    assert [finding.split("The filter ")[1].split(" of ")[0] for finding in rig.findings()] == [
        "include component “Rust” matches none",
        "exclude title “.” matches all",
    ]


def test_filters_that_only_together_hide_everything_are_pointed_out(rig):
    started(rig).slash("subscribe widget")
    rig.slash("settings include component C++")
    assert "Together, the filters hide all" in rig.slash("settings include author bo")


@pytest.mark.parametrize(
    "command", ["status", "threads", "follow", "unfollow", "snooze", "unsnooze", "claim", "unclaim"]
)
def test_every_command_reads_the_repository_and_drops_no_word(rig, command):
    started(rig)
    assert "New logo" in rig.slash(f"{command} 12 in widget-site")
    assert "no mail about sprocket#12" in rig.slash(f"{command} 12 in sprocket")
    assert "“sideways”" in rig.slash(f"{command} 12 sideways")


def test_periods_in_words(rig):
    started(rig)
    assert "until Wed 20 May 00:00 UTC" in rig.slash("snooze 12 tomorrow")
    assert "until Tue 2 Jun" in rig.slash("snooze 12 for two weeks in widget-site")
    assert "opened" in rig.slash("digest this week")
    assert "opened" not in rig.slash("digest between May 1 and May 10")
    assert "seven days" in rig.slash("weekly 3 months")
    assert "18 days" in rig.slash("stale since may 1")


def test_a_member_who_is_mentioned_stands_for_their_login(rig):
    started(rig)
    assert "You are ana on GitHub" in rig.slash("iam <@U0ANA|ana>")
    rig.slash("iam cy", user="U0BO")
    assert "New logo" in rig.slash("mine <@U0BO|bo>")
    assert "Other PRs by ana" in rig.slash("mine @ana", user="U0BO")
    assert "Bump it" in rig.slash("mine dependabot")
    assert "waiting on cy" in rig.mention("turn 12 <@U0BO>")
    assert "don't know that member" in rig.mention("turn 12 <@U0DEE>")
    assert "without the @" in rig.mention("iam <@U0DEE>", user="U0DEE")


def test_whoever_snoozes_by_mention_is_named_if_the_app_may_ask(rig):
    started(rig)
    assert "member U0ANA snoozed" in rig.mention("snooze 12")
    rig.slack.scopes.add("users:read")
    assert "ana snoozed" in rig.mention("snooze 12")


def test_a_channel_in_the_config_may_be_a_name_and_keeps_its_id_when_renamed(rig):
    started(
        rig, subscriptions=[SUBSCRIPTION | {"channel": "#team"}], slack={"channel_editors": {"#reviews": []}}
    )
    assert rig.post("C0TEAM") == []
    assert "needs the scopes channels:read" in rig.slash("subscribe widget")

    rig.slack.scopes |= {"channels:read", "groups:read"}
    rig.slack.page_size = 1
    assert "You may not" in rig.slash("subscribe widget")
    assert "Oil the gears" in text_of(rig.post("C0TEAM")[0])

    rig.slack.channels["C0TEAM"].name = "old-team"
    rig.slack.add_channel("C0NEW", "team")
    rig.slash("subscribe widget")
    assert rig.next_morning(GEARS.merged("bo", rig.ago(minutes=1)), channel="C0TEAM")
