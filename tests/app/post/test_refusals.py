"""Whatever error Slack answers with, no news is lost."""

import pytest

from tests.doubles.slack import text_of
from tests.doubles.slack.error_codes import errors_of
from tests.mails import Pull
from tests.rig import CHANNEL

LEAK = Pull(1, "Fix a leak")


@pytest.fixture
def bot(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=1)))
    rig.post()
    return rig


def send_for_a_while(bot):
    for _ in range(3):
        bot.send()
        bot.clock.advance(minutes=3)


def merge(bot, number):
    return Pull(number, f"Change {number}.").merged("bo", bot.clock.now())


def channel_text(bot):
    return "\n".join(map(bot.whole_text, bot.slack.messages(CHANNEL)))


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_digest_arrives_once_after_any_one_error(bot):
    for number, code in enumerate(errors_of("chat.postMessage"), 2):
        bot.slack.fail(code)
        bot.next_morning(merge(bot, number))
        send_for_a_while(bot)
        assert (channel_text(bot).count(f"Change {number}."), bot.problems()) == (1, {}), code


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_follow_outlives_any_one_error_in_an_edit(bot):
    bot.slash("follow 1")
    for number, code in enumerate(errors_of("chat.update")):
        bot.slack.fail(code, "chat.update")
        bot.clock.advance(minutes=1)
        bot.mail(LEAK.comment("bo", bot.clock.now(), f"Please add a test for case {number}."))
        send_for_a_while(bot)
        card = bot.slack.messages(CHANNEL)[-1]
        assert f"case {number}." in text_of(card), code
        assert f"case {number}." in bot.thread_text(card), code


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_dm_arrives_after_any_one_error_in_opening_it(bot):
    for number, code in enumerate(errors_of("conversations.open"), 1):
        bot.slack.fail(code, "conversations.open")
        bot.slash("follow 1", user=f"U0N{number}", channel="D0ELSEWHERE")
        send_for_a_while(bot)
        assert (bot.slack.faults_fired, len(bot.slack.messages(f"D0N{number}"))) == (number, 1), code


def test_a_refusal_that_passes_by_itself_is_waited_out_and_reported(bot):
    bot.slack.fail("message_limit_exceeded", times=5)
    assert bot.next_morning(merge(bot, 2)) == []
    send_for_a_while(bot)
    assert "message_limit_exceeded" in bot.problems()[f"outbox {CHANNEL}"]
    send_for_a_while(bot)
    bot.pull()
    assert ("Change 2." in channel_text(bot), bot.problems()) == (True, {})


@pytest.mark.parametrize("parts_sent", [0, 1])
def test_the_news_of_a_post_that_is_given_up_goes_into_the_next(bot, parts_sent):
    bot.slack.fail("an_error_not_yet_invented", times=2, after=parts_sent)
    bot.next_morning(merge(bot, 2))
    send_for_a_while(bot)
    assert bot.problems()[f"outbox {CHANNEL}"].startswith("A post was given up. Slack answered an_error")
    assert bot.post() == []
    (digest,) = bot.next_morning(merge(bot, 3))
    assert "2 merged · since Tue 19 May" in text_of(digest)


def test_an_edit_that_keeps_failing_is_posted_afresh(bot):
    bot.slash("follow 1")
    bot.slack.fail("update_failed", "chat.update", times=2)
    bot.mail(LEAK.comment("bo", bot.clock.now(), "Please add a test for the empty file."))
    send_for_a_while(bot)
    bot.mail(LEAK.merged("bo", bot.clock.now()))
    bot.send()
    _, _, card = bot.slack.messages(CHANNEL)
    assert "Merged by bo Tue 19 May" in text_of(card)


def test_a_slash_reply_whose_blocks_are_refused_comes_as_text(bot):
    bot.slack.fail("invalid_blocks", "response_url")
    assert "#1 Fix a leak" in bot.slash("status 1")


def test_a_follow_in_a_group_dm_is_declined(bot):
    bot.slack.add_channel("C0TRIO", "mpdm-ana--bo--cy-1", group_dm=True)
    assert "group DM" in bot.slash("follow 1", channel="C0TRIO")
    bot.slack.fail("drop-before-accept")  # and its history cannot be searched
    assert "group DM" in bot.mention("follow 1", channel="C0TRIO")


def test_one_round_on_a_clock_that_is_far_ahead_stops_no_later_digest(bot):
    right_time = bot.clock.now()
    bot.clock.advance(days=60)
    bot.mail(merge(bot, 2))
    bot.slack.fail("500")
    bot.queue()
    bot.sender.step()
    bot.clock.time = right_time
    bot.slack.post_interval = 0
    bot.send()
    (digest,) = bot.next_morning(merge(bot, 3))
    assert "Change 3." in bot.thread_text(digest)
