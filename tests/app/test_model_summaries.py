"""A language model's summaries, through the real Bolt app and HTTP client."""

import pytest

from tests.doubles.language_model import LanguageModelDouble
from tests.doubles.slack import links_of, text_of
from tests.doubles.slack.reading import pings_of
from tests.doubles.slack.waiting import wait_for
from tests.mails import Pull

CACHE = Pull(1, "Add a cache")
SUMMARY = "AI summary (tiny): In the review: please bound its size."


@pytest.fixture
def model(clock):
    with LanguageModelDouble(clock) as double:
        yield double
        double.may_answer.set()


def review(rig, pull=CACHE):
    at = rig.ago(minutes=5)
    return pull.review("bo", at, "Why a list?", "Please add a test.", "Please bound its size.")


@pytest.fixture
def bot(rig, model):
    rig.start(summaries=model.settings).mail(CACHE.opened("cy", rig.ago(hours=2)), review(rig))
    return rig


def card_after_the_model(bot, text="status 1"):
    """Ask, and wait for both the reply and the end of the call."""
    asked = bot.answered(bot.answered(bot.slack.mention(text)))
    (card,) = bot.slack.thread("C0REVIEWS", asked.ts)
    return card


def test_the_card_comes_at_once_and_is_edited_when_the_summary_comes(bot, model):
    model.may_answer.clear()
    asked = bot.answered(bot.slack.mention("status 1"))
    (card,) = bot.slack.thread("C0REVIEWS", asked.ts)
    quoted, links = text_of(card), links_of(card)
    bot.slash("snooze 1")  # The call holds no lock.
    model.may_answer.set()
    bot.answered(asked)
    (card,) = bot.slack.thread("C0REVIEWS", asked.ts)
    assert text_of(card).replace(f"{SUMMARY} ↗\n", "") == quoted != text_of(card)
    assert len(links_of(card)) == len(links) + 1


def test_a_slash_reply_is_replaced_but_never_a_clicked_message(bot):
    card, update = bot.answered(bot.answered(bot.slack.slash("status 1"))).responses
    assert (update["replace_original"], SUMMARY in text_of(update)) == (True, True)
    bot.mail(CACHE.comment("cy", bot.ago(minutes=1), "Is a deque fine?"))
    (offer,) = bot.answered(bot.slack.slash("stauts")).responses
    offer["blocks"][-1]["elements"][0]["value"] = "status 1"
    card, extra = bot.answered(bot.answered(bot.slack.click(offer, "status"))).responses
    assert (extra["replace_original"], "deque" in text_of(extra), "AI summary" in text_of(card)) == (
        False,
        True,
        False,
    )


def test_an_unchanged_pull_request_costs_nothing_and_a_stale_summary_is_not_shown(bot, model):
    card_after_the_model(bot)
    assert SUMMARY in bot.start(summaries=model.settings).slash("1")
    assert len(model.requests) == 1
    model.may_answer.clear()
    assert "AI summary" not in bot.start(summaries=model.settings | {"model": "other"}).slash("1")
    bot.start(summaries=model.settings).mail(CACHE.comment("cy", bot.ago(minutes=1), "Is a deque fine?"))
    assert "AI summary" not in bot.slash("1")


@pytest.mark.parametrize("fault", ["429", "5xx", "html", "cut", "break", "reset", "stall", "drip", None])
def test_with_a_broken_model_the_card_is_the_quoted_one(bot, model, fault):
    quoted = bot.start().mention("status 1")
    bot.start(summaries=model.settings | {"timeout_seconds": 0.3})
    if fault:
        model.fail(fault)
    else:
        model.content = '{"sentences": [{"text": "Bound its si'
    assert text_of(card_after_the_model(bot)) == quoted


def test_a_model_that_asks_for_a_pause_gets_it(bot, model):
    model.fail("429", retry_after=600)
    card_after_the_model(bot)
    bot.clock.advance(minutes=5)
    assert "AI summary" not in text_of(card_after_the_model(bot))
    bot.clock.advance(minutes=6)
    assert SUMMARY in text_of(card_after_the_model(bot))
    assert len(model.requests) == 2


def test_only_supported_sentences_are_shown_and_they_ping_nobody(bot, model):
    bot.mail(CACHE.comment("cy", bot.ago(minutes=1), "Should I tell @channel about the limit?"))
    model.says(
        ("Mallory wants a test.", [3]),
        ("A test is wanted.", [9]),
        ("Tell <!channel> or @channel the limit.", [4]),
    )
    card = card_after_the_model(bot)
    assert "(tiny): Tell <!channel> or @channel the limit. ↗\n" in text_of(card)
    assert pings_of(card) == []
    assert bot.health().model_usage == (1, 1, 100, 1, 2)


def test_the_days_calls_are_capped(bot, model):
    bot.start(summaries=model.settings | {"calls_per_day": 1})
    card_after_the_model(bot)
    bot.mail(CACHE.comment("cy", bot.ago(minutes=1), "Is a deque fine?"))
    assert "AI summary" not in text_of(card_after_the_model(bot))
    bot.clock.advance(days=1)
    assert "AI summary" in text_of(card_after_the_model(bot))


def test_a_private_repository_is_sent_only_if_the_config_names_it(rig, model):
    private = {"sources": [rig.source(private=True)], "access": [{"repos": ["*"], "everyone": True}]}
    rig.start(summaries=model.settings, **private).mail(CACHE.opened("cy", rig.ago(hours=2)), review(rig))
    assert "Add a cache" in rig.slash("1")
    rig.post()
    assert model.requests == []
    rig.start(summaries=model.settings | {"send_private_repos": ["apache/widget"]}, **private)
    assert SUMMARY in text_of(card_after_the_model(rig))


def digest_of_a_review(rig, summaries):
    rig.start(summaries=summaries).mail(CACHE.opened("cy", rig.ago(hours=2)))
    rig.post()
    rig.clock.advance(hours=1)
    rig.mail(review(rig))
    (digest,) = rig.next_morning()
    return rig.thread_text(digest)


def test_a_digests_cards_have_summaries(rig, model):
    assert SUMMARY in digest_of_a_review(rig, model.settings)


def test_a_digest_goes_out_while_the_model_still_stalls(rig, model):
    model.may_answer.clear()
    text = digest_of_a_review(rig, model.settings | {"wait_seconds": 0.2})
    assert "Please bound its size." in text
    assert "AI summary" not in text


def test_a_catch_up_summarises_its_busiest_rows(bot):
    bot.slash("iam cy")
    assert "AI summary of #1 (tiny): In the review" in text_of(card_after_the_model(bot, "catchup"))


def test_a_followed_card_gets_its_summary_and_so_does_its_last_edit(bot):
    def card_has(words):
        bot.pull()
        bot.send()
        return words in text_of(bot.slack.messages("C0REVIEWS")[0])

    bot.slash("follow 1")
    wait_for(lambda: card_has(SUMMARY))
    at = bot.ago(minutes=1)
    bot.mail(CACHE.comment("bo", at, "The size can be bounded later."), CACHE.merged("bo", at))
    wait_for(lambda: card_has("Merged") and card_has("AI summary"))


def test_doctor_tries_the_model_with_the_key(bot, model, monkeypatch):
    monkeypatch.setenv("SUMMARIES_API_KEY", "sesame-12345")
    assert not [finding for finding in bot.findings() if "language model" in finding]
    assert model.requests[-1].headers["Authorization"] == "Bearer sesame-12345"
    bot.start(summaries=model.settings | {"url": model.url})
    assert any("answered 404. Check summaries.model" in finding for finding in bot.findings())
