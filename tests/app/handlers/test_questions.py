"""Plain questions, threads, JIRA keys and link previews, through the real Bolt app."""

import pytest

from bot.slack.manifest import UNFURL_SCOPES
from tests.doubles.slack import text_of
from tests.mails import Pull

LEAK, CACHE = Pull(1, "WIDGET-7: Fix a leak"), Pull(2, "Add a cache")
URL = "https://github.com/apache/widget/pull/1"


@pytest.fixture
def bot(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=5)), CACHE.opened("dee", rig.ago(hours=4)))
    return rig


def test_the_reply_says_what_a_question_was_taken_for(bot):
    assert bot.slash("how is 2 coming along?").startswith("Taken as: status 2\n#2 Add a cache")


def test_an_order_in_plain_words_waits_for_a_click(bot):
    asked = bot.answered(bot.slack.mention("keep an eye on 2 for me"))
    (offer,) = bot.slack.thread("C0REVIEWS", asked.ts)
    assert "Nothing has been changed" in text_of(offer)
    assert "Add a cache" not in bot.slash("follow")
    bot.answered(bot.slack.click(offer, "follow 2"))
    assert "Add a cache" in bot.slash("follow")


@pytest.mark.parametrize(("typed", "fix"), [("qeue", "“queue”"), ("sing", "“help”")])
def test_what_is_not_understood_gets_a_suggestion(bot, typed, fix):
    assert fix in bot.slash(typed)


def test_no_number_is_needed_under_a_link_or_a_card(bot):
    linked = bot.answered(bot.slack.mention(f"status <{URL}>"))
    assert "Fix a leak" in bot.mention("who should review this?", thread_ts=linked.ts)
    under_a_card = bot.answered(bot.slack.mention("status 2"))
    assert "Add a cache" in bot.mention("threads", thread_ts=under_a_card.ts)


def test_a_thread_about_two_pull_requests_needs_a_number(bot):
    both = bot.answered(bot.slack.mention(f"status <{URL}> <{URL[:-1]}2>"))
    assert "Which pull request?" in bot.mention("threads", thread_ts=both.ts)


def test_a_jira_key_gives_the_card_even_from_before_the_backfill(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=400)), CACHE.opened("dee", rig.ago(hours=4)))
    assert "[Follow]" in rig.slash("WIDGET-7")
    assert "Reviewers for #1" in rig.slash("reviewers WIDGET-7")


def paste(bot):
    links = [{"url": URL}, {"url": "https://github.com/other/thing/pull/1"}]
    bot.slack.scopes |= set(UNFURL_SCOPES)
    bot.answered(
        bot.slack.event(type="link_shared", user="U0ANA", channel="C0REVIEWS", message_ts="1.2", links=links)
    )
    return {url: text_of(preview) for url, preview in bot.slack.unfurls.items()}


def test_links_are_previewed_only_if_the_config_says_so(bot):
    assert paste(bot) == {}
    previews = paste(bot.start(slack={"unfurl": True}))
    assert list(previews) == [URL]
    assert "Fix a leak" in previews[URL]


@pytest.mark.parametrize(
    "asked", ["snooze 2?", "claim 2?", "any news on 2 since monday", "remind me of 2 since monday"]
)
def test_a_question_changes_nothing_and_one_about_the_past_offers_no_snooze(bot, asked):
    said = bot.slash(asked)
    assert ("Did you mean" in said) if asked.endswith("?") else ("snooze 2" not in said)
    assert bot.slash("snooze") == "Nothing is snoozed here."
    assert "claimed" not in bot.slash("2")


@pytest.mark.parametrize(
    ("words", "snoozed", "until"),
    [
        ("1 2", 2, "Tue 26 May"),
        ("#1, WIDGET-7 and 2 for 2 weeks", 2, "Tue 2 Jun"),
        ("1 2 weeks", 1, "Tue 2 Jun"),
        ("1 2 3 days", 2, "Fri 22 May"),
        ("1 2 jun", 1, "Tue 2 Jun"),
        ("1 2 jun 5", 2, "Fri 5 Jun"),
        ("1 99 2 friday", 2, "Fri 22 May"),
    ],
)
def test_a_command_takes_several_pull_requests(bot, words, snoozed, until):
    assert ("no mail about #99" in bot.slash(f"snooze {words}")) == ("99" in words)
    assert bot.slash("snooze").count(f"until {until}") == snoozed


def test_so_do_the_others(bot):
    assert bot.slash("assign 1 2 @bo-2").count("to bo-2") == 2
    assert bot.slash("follow 1 and 2").count("Following") == 2
    assert bot.slash("turn 1 2 author").count("until somebody acts") == 2
    assert "at most 10" in bot.slash("claim " + " ".join(map(str, range(1, 12))))


@pytest.mark.parametrize(
    ("question", "command"),
    [("PRs by cy", "mine cy author:cy"), ("what needs a review from cy?", "mine cy")],
)
def test_by_names_an_author_unless_somebody_is_waited_on(bot, question, command):
    assert bot.slash(question).startswith(f"Taken as: {command}\n")
