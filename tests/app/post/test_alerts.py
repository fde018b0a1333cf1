"""Alerts from mail, and mentions in a digest. tests/app/github has the alerts that need GitHub."""

import pytest

from bot.app.ingest.rebuild import rebuild_derived
from tests.doubles.slack import text_of
from tests.doubles.slack.reading import pings_of
from tests.mails import Pull
from tests.rig import CHANNEL, SUBSCRIPTION

LEAK, DOCS = Pull(12, "Fix a leak"), Pull(13, "Document sinks")
PEOPLE = {"bo": "U0BO", "cy": "U0CY"}
ANSWER = "It has to keep the order of the keys."


@pytest.fixture
def bot(rig):
    pulls = [
        (p.opened("cy", rig.ago(days=3)), p.review("bo", rig.ago(days=2), "Why a list?"))
        for p in (LEAK, DOCS)
    ]
    rig.start(people=PEOPLE).mail(*pulls[0], *pulls[1])
    rig.post()
    return rig


def writes(bot, who, text, pull=LEAK, **later):
    bot.clock.advance(**later or {"minutes": 10})
    bot.mail(pull.review(who, bot.clock.now(), text))


def test_an_answer_is_told_as_just_that_and_once_for_a_round(bot):
    writes(bot, "cy", ANSWER)
    (dm,) = bot.dms("U0BO")
    assert text_of(dm).startswith(f"cy answered your review of #12 Fix a leak\ncy: “{ANSWER}”")
    writes(bot, "cy", "And a set would be no quicker.")
    with bot.start(people=PEOPLE).ctx.db.write() as tx:
        rebuild_derived(bot.ctx, tx)
    assert len(bot.dms("U0BO")) == 1
    writes(bot, "bo", "Could a dict do?")
    writes(bot, "cy", "It could, so it is one now.")
    assert (len(bot.dms("U0BO")), bot.dms("U0CY")) == (2, [])  # That it is cy's turn is only a guess.


@pytest.mark.parametrize(
    "steps",
    [
        [("cy", "Thanks!")],
        [("dee", "I wondered about that too.")],
        [("bo", "LGTM"), ("cy", "I have squashed the commits.")],
        [("cy", "@dee do you know why CI is red?")],
        [("cy", ANSWER), ("bo", "I see, but please say so in a comment.")],
    ],
)
def test_what_is_no_answer_or_is_out_of_date_is_not_told(bot, steps):
    for who, text in steps:
        bot.clock.advance(hours=1)
        bot.mail(LEAK.comment(who, bot.clock.now(), text))
    assert bot.dms("U0BO") == []


def test_a_reply_to_somebody_else_or_one_that_is_mailed_again_is_not_told(bot):
    writes(bot, "cy", "@dee is a list all right with you?")
    assert bot.dms("U0BO") == []
    writes(bot, "cy", ANSWER)
    assert len(bot.dms("U0BO")) == 1
    writes(bot, "bo", "Could a dict do?")
    writes(bot, "cy", ANSWER, hours=20)
    assert len(bot.dms("U0BO")) == 1


def test_a_member_who_has_left_gets_no_pile_of_them_and_after_a_week_none(bot):
    bot.slack.fail("user_disabled", "conversations.open", times=99)
    for pull in (LEAK, DOCS):
        writes(bot, "cy", ANSWER, pull)
        bot.post()
    assert bot.health().waiting_posts == 1
    bot.next_morning(days=8)
    bot.next_morning(days=2)
    assert (bot.problems(), "Alerts are off" in bot.slash("alerts", user="U0BO")) == ({}, True)


def test_a_burst_is_one_dm_and_waits_for_the_end_of_a_pull(bot):
    for pull in (LEAK, DOCS):
        bot.alerter.run(between_pulls=True)
        bot.clock.advance(seconds=5)
        bot.mail(pull.review("cy", bot.clock.now(), ANSWER))
    for _ in range(2):
        bot.alerter.run(between_pulls=True)
    bot.send()
    (dm,) = bot.slack.messages("D0BO")
    assert dm["text"] == "cy answered your review of #12 Fix a leak, and 1 more"


def test_a_backfill_is_not_told_even_if_it_is_fresh(rig):
    rig.start(people=PEOPLE).post()
    rig.mail(
        LEAK.opened("cy", rig.ago(hours=3)),
        LEAK.review("bo", rig.ago(hours=2), "Why a list?"),
        LEAK.review("cy", rig.ago(hours=1), ANSWER),
    )
    assert rig.dms("U0BO") == []


def test_they_keep_to_working_hours_but_a_member_does_not(bot):
    bot.slack.scopes.add("users:read")
    bot.slack.time_zones["U0BO"] = "America/Los_Angeles"
    writes(bot, "cy", ANSWER, hours=2)
    assert bot.dms("U0BO") == []
    bot.slash("assign 13 bo")
    bot.clock.time = bot.clock.now().replace(hour=15, minute=59)
    assert len(bot.dms("U0BO")) == 1
    bot.clock.advance(minutes=1)
    assert len(bot.dms("U0BO")) == 2
    writes(bot, "cy", ANSWER, DOCS, days=4)  # a Saturday
    assert len(bot.dms("U0BO")) == 2


def test_iam_offers_them_and_each_can_stop_them(bot):
    bot.start().clock.advance(minutes=1)
    (offer,) = bot.answered(bot.slack.slash("iam bo", user="U0BO")).responses
    writes(bot, "cy", ANSWER)
    bot.answered(bot.slack.click(offer, "Turn on alerts", user="U0BO"))
    writes(bot, "cy", ANSWER, DOCS)
    (dm,) = bot.dms("U0BO")
    assert "#12" not in text_of(dm)
    bot.answered(bot.slack.click(dm, "Stop alerts", user="U0BO"))
    bot.start(people=PEOPLE)
    writes(bot, "cy", "One more thing about the list.", days=2)
    assert len(bot.dms("U0BO")) == 1


def test_a_repository_that_they_may_not_see_causes_none(rig):
    rig.start(people=PEOPLE, sources=[rig.source(private=True)])
    rig.mail(LEAK.opened("cy", rig.ago(days=3)), LEAK.review("bo", rig.ago(days=2), "Why a list?"))
    rig.post()
    writes(rig, "cy", ANSWER)
    assert rig.dms("U0BO") == []


def overdue_digest(bot, **settings):
    """#12 is bo's by a guess, and #13 by ana's word."""
    bot.start(people=PEOPLE, subscriptions=[SUBSCRIPTION | settings])
    writes(bot, "cy", ANSWER)
    bot.slash("assign 13 bo")
    (digest,) = bot.next_morning(days=4)
    assert "Overdue\n• #12" in text_of(digest)
    return digest


def test_a_digest_mentions_only_a_known_wait_and_in_its_last_reply(bot):
    digest = overdue_digest(bot, mentions=True)
    last = bot.slack.thread(CHANNEL, digest["ts"])[-1]
    assert text_of(last).endswith("• @U0BO · #13 Document sinks (3 days)")
    assert pings_of(last) == bot.slack.pings == ["@U0BO"]
    bot.slack.pings.clear()
    bot.mention("digest")  # One on demand mentions nobody, which the fixture checks.


def test_a_digest_mentions_nobody_by_default_or_who_is_away(bot):
    overdue_digest(bot)
    bot.start(people=PEOPLE, subscriptions=[SUBSCRIPTION | {"mentions": True, "name": "new"}])
    bot.slash("away 2 weeks", user="U0BO")
    (overview,) = bot.post()
    assert ("#13" in text_of(overview), bot.slack.pings) == (True, [])


@pytest.mark.parametrize(
    ("who", "command", "user", "said"),
    [
        ("cy", "r? @bo", "U0BO", "cy requested your review of #12"),
        ("bo", "@rustbot author", "U0CY", "bo handed back #12"),
    ],
)
def test_a_command_in_mail_is_a_fact(bot, who, command, user, said):
    if user == "U0CY":  # It must first have left the author.
        writes(bot, "cy", ANSWER)
    bot.clock.advance(hours=1)
    bot.mail(LEAK.comment(who, bot.clock.now(), command))
    (dm,) = bot.dms(user)
    assert text_of(dm).startswith(said)
