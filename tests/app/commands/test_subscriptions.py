import pytest

from bot.app.ingest.import_files import import_paths
from tests.doubles.slack import text_of
from tests.mails import Pull, mbox

TEAM = {"channel": "C0TEAM"}
LEAK, SITE = Pull(1, "[IO] Fix a leak"), Pull(2, "Fix a link", "apache/widget-site")


@pytest.fixture
def bot(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=3)), SITE.opened("ana", rig.ago(hours=2)))
    return rig


def test_subscribing_shows_the_next_time_and_opens_with_an_overview(bot):
    assert bot.slash("subscribe widget weekdays 12:30 Europe/Berlin", **TEAM).splitlines()[1:5] == [
        "This channel's digest",
        "• Repositories: apache/widget",
        "• Schedule: weekdays 12:30 Europe/Berlin",
        "• Next digest: Tue 19 May 12:30 CEST",
    ]
    (overview,) = bot.start().post("C0TEAM")
    assert "#1" in text_of(overview)
    assert "#2" not in text_of(overview)
    bot.mail(LEAK.merged("bo", bot.clock.now()))
    assert bot.post("C0TEAM") == []
    bot.clock.advance(minutes=90)
    assert "1 merged" in text_of(bot.post("C0TEAM")[0])


def test_repositories_are_added_and_removed_and_the_last_ends_it(bot):
    bot.slash("subscribe widget", **TEAM)
    assert "apache/widget, apache/widget-site" in bot.mention("subscribe widget-site", **TEAM)
    assert "Repositories: apache/widget-site\n" in bot.slash("unsubscribe widget", **TEAM)
    assert bot.slash("unsubscribe", **TEAM) == "Unsubscribed."
    assert bot.post("C0TEAM") == []
    assert "no subscription" in bot.slash("settings", **TEAM)


def test_filters_set_from_slack_shape_the_digest_and_the_queue(bot):
    bot.slash("subscribe all", **TEAM)
    assert "Only: components io" in bot.slash("settings include component io", **TEAM)
    for shown in (text_of(bot.post("C0TEAM")[0]), bot.slash("queue", **TEAM)):
        assert "Fix a leak" in shown
        assert "Fix a link" not in shown
    bot.slash("settings clear", **TEAM)
    assert "Fix a link" in bot.slash("queue", **TEAM)


def test_a_new_schedule_owes_no_slot_from_earlier_today(bot):
    bot.slash("subscribe widget daily 8:00", **TEAM)
    bot.post("C0TEAM")
    bot.clock.advance(hours=5)
    bot.mail(LEAK.merged("bo", bot.clock.now()))
    bot.slash("settings holidays 2026-05-20", **TEAM)
    assert "Next digest: Thu 21 May 11:00 UTC" in bot.slash("settings schedule 11am", **TEAM)
    assert bot.post("C0TEAM") == []


def test_only_a_configured_source_can_be_chosen(bot, tmp_path):
    (tmp_path / "in.mbox").write_bytes(mbox([Pull(1, repo="apache/gadget").opened("cy", bot.ago(hours=1))]))
    import_paths(bot.ctx, [tmp_path / "in.mbox"])
    assert bot.slash("subscribe apache/gadget", **TEAM).startswith("None of my sources carries")
    assert bot.slash("subscribe widgte", **TEAM).endswith("Did you mean “widget”?")
    assert "Choose from apache/widget, apache/widget-site" in bot.slash("subscribe daily", **TEAM)


def test_the_config_files_subscription_is_shown_and_stays_as_it_is(bot):
    for change in ("unsubscribe", "settings wip on"):
        assert "set in the bot's config file" in bot.slash(change)
    assert bot.slash("settings").startswith("widget (from the config file)")


def test_config_can_restrict_who_changes_a_channel(bot):
    bot.start(slack={"editors": ["U0BO"], "channel_editors": {"C0TEAM": ["U0CY"]}})
    assert bot.slash("subscribe widget", user="U0ANA").startswith("You may not")
    assert bot.slash("subscribe widget", user="U0BO", **TEAM).startswith("You may not")
    assert bot.slash("subscribe widget", user="U0CY", **TEAM).startswith("Subscribed")
    assert bot.slash("settings wip on", user="U0ANA", **TEAM).startswith("You may not")
    assert bot.slash("settings", user="U0ANA", **TEAM).startswith("This channel's digest")


def test_a_place_that_the_bot_cannot_post_in_is_refused_with_the_fix(bot):
    bot.slack.kick("C0TEAM")
    assert "/invite" in bot.slash("subscribe widget", **TEAM)
    assert "/invite" in bot.slash("follow 1", **TEAM)
    assert "“daily”" in bot.dm("subscribe widget")
