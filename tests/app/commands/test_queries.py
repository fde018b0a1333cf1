import pytest

from bot import limits
from tests.doubles.slack import links_of, text_of
from tests.mails import Pull
from tests.rig import CHANNEL

LEAK, SITE = Pull(12, "WIDGET-7: Fix a leak"), Pull(12, "Fix a link", "apache/widget-site")


@pytest.fixture
def bot(rig):
    rig.start().mail(
        LEAK.opened("cy", rig.ago(days=3), "Closes the handle on error."),
        LEAK.review("bo", rig.ago(days=2), "Please close it in a finally block."),
        LEAK.comment("codecov[bot]", rig.ago(days=2), "Coverage fell."),
    )
    return rig


def test_a_slash_reply_is_for_the_asker_alone(bot):
    (reply,) = bot.answered(bot.slack.slash("status 12")).responses
    assert text_of(reply).splitlines() == [
        "#12 WIDGET-7: Fix a leak · by cy · opened Sat 16 May",
        "Closes the handle on error.",
        "Probably waiting on cy · bo commented, no reply seen · since Sun 17 May (2 days)",
        "frob.py · bo: “Please close it in a finally block.” on x = 1 ↗ · no reply",
        "• Sat 16 May · cy opened",
        "Mail checked under a minute ago",
        "[Nudge] [Assign…] [Threads] [Follow] [Snooze]",
    ]
    assert all(url.startswith("https://github.com/apache/widget/pull/12") for url in links_of(reply))
    assert (reply["response_type"], bot.slack.messages(CHANNEL)) == ("ephemeral", [])


def test_a_mention_is_answered_in_its_thread_and_a_dm_in_place(bot):
    assert "Probably waiting on cy" in bot.mention("status of #12")
    (question,) = bot.slack.messages(CHANNEL)
    assert "Probably waiting on cy" in bot.mention("what's up with 12?", thread_ts=question["ts"])
    assert "Probably waiting on cy" in bot.dm("12")


def test_the_commands_name_is_configurable(bot):
    bot.start(slack={"command": "/review"})
    assert "Start with /review" in bot.slash("help", command="/review")


def test_a_redelivered_event_is_acted_on_once(bot):
    asked = bot.answered(bot.slack.mention("status 12"))
    bot.start().answered(asked.redeliver())
    assert len(bot.slack.thread(CHANNEL, asked.ts)) == 1


def test_edits_and_other_bots_are_acknowledged_and_not_answered(bot):
    dm = {"type": "message", "channel": "D0ANA", "channel_type": "im", "text": "status 12", "ts": "1.1"}
    bot.slack.event(**dm, user="U0OTHER", bot_id="B0OTHER")
    bot.slack.event(**dm, subtype="message_changed", message={"user": "U0ANA"})
    bot.slack.event(type="reaction_added", user="U0ANA")
    bot.start().send()
    assert bot.slack.messages("D0ANA") == []


def test_the_subscription_picks_the_repository_and_elsewhere_the_live_one_wins(bot):
    bot.late_mail(SITE.opened("ana", bot.ago(days=5)), LEAK.merged("bo", bot.ago(hours=1)))
    assert bot.slash("12").startswith("#12 WIDGET-7")
    elsewhere = bot.slash("12", channel="C0TEAM")
    assert elsewhere.startswith("widget-site#12 Fix a link")
    assert "Same number elsewhere\n• widget#12 Fix a leak · by cy · merged · today" in elsewhere
    for spelling in ("widget-site#12", "https://github.com/apache/widget-site/pull/12", "12 in widget-site"):
        assert bot.slash(spelling).startswith("widget-site#12 Fix a link")


def test_a_jira_key_lists_its_pull_requests_and_is_never_a_number(bot):
    bot.mail(Pull(7, "WIDGET-70: Other").opened("ana", bot.ago(hours=1)))
    assert bot.slash("status WIDGET-7") == bot.slash("status 12")
    bot.mail(Pull(8, "WIDGET-7: Follow up").opened("ana", bot.ago(hours=1)))
    assert bot.slash("status WIDGET-7").splitlines()[0] == "🔎 Matching “WIDGET-7” (2)"


def test_an_unknown_number_says_what_has_been_seen_and_since_when(bot):
    reply = bot.slash("status 12 99")
    assert "Probably waiting on cy" in reply
    assert "no mail about #99. I hold mail for apache/widget from 16 May 2026 to 17 May 2026." in reply


def test_a_digest_on_demand_moves_no_cursor(bot):
    bot.post()
    bot.mail(LEAK.merged("bo", bot.ago(minutes=5)))
    assert "1 merged · 1 opened · since Tue 12 May" in bot.slash("digest week")
    assert "1 merged" in text_of(bot.next_morning()[0])


def test_a_long_queue_is_capped_and_paged(bot):
    bot.late_mail(*(Pull(100 + hours).opened("ana", bot.ago(hours=hours)) for hours in range(1, 21)))
    (first,) = bot.answered(bot.slack.slash("queue")).responses
    assert text_of(first).splitlines()[:2] == [
        "👀 Needs a reviewer (20)",
        "• #120 Fix the frobnicator · no review seen · 21 hours",
    ]
    assert "Page 1 of 2 · Further on: needs its author (1)" in text_of(first)
    (second,) = bot.answered(bot.slack.click(first, "Next page")).responses
    assert text_of(second) == bot.slash("queue page 2")
    assert text_of(second).endswith(
        "#12 Fix a leak · probably for cy · bo commented, no reply seen · 2 days\nPage 2 of 2"
    )
    assert "Needs a reviewer" not in bot.slash("queue authors")


def test_stale_and_find(bot):
    assert bot.slash("stale") == "Nothing has been silent for 14 days."
    assert "#12 Fix a leak · probably waiting on cy · silent 2 days" in bot.slash("stale 2d")
    for words in ("LEAK fix", "@cy", "widget-7", "src/frob"):
        assert "#12" in bot.slash(f"find {words}")
    assert bot.slash("find leak zebra%") == "Nothing matches “leak zebra%”."


def test_bots_pull_requests_are_counted_and_not_listed(bot):
    bot.mail(Pull(13, "Bump a library").opened("dependabot[bot]", bot.clock.now()))
    queue = bot.slash("queue")
    assert "Bump" not in queue
    assert queue.endswith("1 bot PR")


def test_a_typo_gets_a_suggestion(bot):
    assert bot.dm("qeue") == "I am not sure what you mean. Did you mean “queue”?\n[queue]"
    assert (
        bot.dm("queue reviwer")
        == "“reviwer” is not a queue, or a component, login or team that I know. Did you mean “reviewers”?"
    )


def test_one_user_cannot_flood_the_bot(bot):
    for _ in range(limits.QUESTIONS_PER_MINUTE):
        bot.slash("help")
    assert "questions in a minute" in bot.slash("status 12")
    assert "Probably waiting on cy" in bot.slash("status 12", user="U0BO")
    bot.clock.advance(seconds=61)
    assert "Probably waiting on cy" in bot.slash("status 12")
