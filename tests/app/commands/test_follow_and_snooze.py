import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL

LEAK = Pull(12, "Fix a leak")


@pytest.fixture
def bot(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=50)))
    return rig


def later(bot, *mails):
    bot.clock.advance(minutes=5)
    bot.mail(*mails)
    bot.send()


def test_a_followed_card_is_edited_in_place_and_ends_with_its_pull_request(bot):
    assert bot.slash("follow 12").startswith("Following #12")
    assert bot.slash("follow 12").endswith("followed here already.")
    later(bot, LEAK.comment("codecov[bot]", bot.clock.now(), "Coverage fell."))
    (card,) = bot.slack.messages(CHANNEL)
    assert "no review seen" in text_of(card)
    assert bot.thread_text(card) == ""

    later(bot, LEAK.review("bo", bot.clock.now(), "Please add a test.", "And a comment."))
    (card,) = bot.slack.messages(CHANNEL)
    assert "Probably waiting on cy" in text_of(card)
    (batch,) = bot.slack.thread(CHANNEL, card["ts"])
    assert text_of(batch).startswith(
        "• today · bo left 2 code comments: Please add a test.\nProbably waiting on cy"
    )

    later(bot.start(), LEAK.merged("bo", bot.clock.now()))
    later(bot, LEAK.comment("cy", bot.clock.now(), "Thanks!"))
    (card,) = bot.slack.messages(CHANNEL)
    assert "Merged by bo" in text_of(card)
    assert bot.thread_text(card).endswith("No longer followed")
    assert bot.slash("follow") == "Nothing is followed here."


def test_the_cards_buttons_follow_and_unfollow(bot):
    (answer,) = bot.answered(bot.slack.slash("12")).responses
    bot.answered(bot.slack.click(answer, "Follow"))
    assert bot.slash("follow") == "Followed here\n• #12 Fix a leak"
    bot.answered(bot.slack.click(bot.slack.messages(CHANNEL)[0], "Unfollow"))
    later(bot, LEAK.merged("bo", bot.clock.now()))
    (card,) = bot.slack.messages(CHANNEL)
    assert (text_of(card).splitlines()[-1], bot.thread_text(card)) == ("No longer followed", "")


def test_a_follow_can_live_in_an_existing_thread_or_a_dm(bot):
    topic = bot.answered(bot.slack.mention("help"))
    bot.mention("follow 12", thread_ts=topic.ts)
    bot.dm("follow 12")
    later(bot, LEAK.comment("bo", bot.clock.now(), "Please add a test."))
    assert len(bot.slack.messages(CHANNEL)) == 1
    assert "bo commented" in bot.thread_text({"ts": topic.ts})
    assert "bo commented" in bot.thread_text(bot.slack.messages("D0ANA")[-1], "D0ANA")


def test_deleting_the_card_ends_the_follow(bot):
    bot.slash("follow 12")
    bot.slack.delete(CHANNEL, bot.slack.messages(CHANNEL)[0]["ts"])
    later(bot, LEAK.comment("bo", bot.clock.now(), "Please add a test."))
    later(bot)
    assert (bot.slack.messages(CHANNEL), bot.slash("follow")) == ([], "Nothing is followed here.")


def test_a_snooze_hides_a_wait_here_until_its_period_ends(bot):
    bot.post()
    assert bot.slash("snooze #12 2d").startswith("ana snoozed #12 Fix a leak until Thu 21 May")
    assert bot.slash("queue") == "Nothing is waiting.\n1 snoozed"
    assert "#12" in bot.slash("queue", channel="C0TEAM")
    assert bot.slash("snooze") == "Snoozed here\n• #12 Fix a leak · by ana until Thu 21 May"
    status = bot.slash("12")
    assert "no review seen" in status
    assert "Snoozed here by ana" in status
    assert bot.next_morning() == []  # though its wait has passed three days
    bot.clock.advance(days=2)
    assert "#12" in bot.slash("queue")


def test_a_human_ends_a_snooze_even_by_late_mail_and_a_bot_does_not(bot):
    bot.slash("snooze 12")
    later(bot, LEAK.comment("codecov[bot]", bot.clock.now(), "Coverage fell."))
    assert "#12" not in bot.slash("queue")
    bot.late_mail(LEAK.comment("cy", bot.ago(hours=9), "Could somebody take a look?"))
    assert "#12" in bot.slash("queue")


def test_snoozing_by_button_is_shown_in_the_thread_and_can_be_undone(bot):
    asked = bot.answered(bot.slack.mention("12"))
    bot.answered(bot.slack.click(bot.slack.thread(CHANNEL, asked.ts)[0], "Snooze", user="U0BO"))
    notice = bot.slack.thread(CHANNEL, asked.ts)[-1]
    assert text_of(notice).startswith("bo snoozed #12")
    bot.answered(bot.slack.click(notice, "Undo"))
    assert "#12" in bot.slash("queue")
