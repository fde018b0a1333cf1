"""A language model's readings, through the real Bolt app and HTTP client."""

import json

import pytest

from tests.doubles.language_model import LanguageModelDouble, completion
from tests.doubles.server import Answer
from tests.doubles.slack import text_of
from tests.mails import Pull

CACHE, DOCS = Pull(1, "Add a cache"), Pull(2, "Document sinks")
PICKED = "Points picked by tiny"


@pytest.fixture
def model(clock):
    with LanguageModelDouble(clock) as double:
        double.picks("bound its size", headline="Growth of the cache")
        yield double
        double.may_answer.set()


def reviewed(rig, pull=CACHE, minutes=30):
    review = pull.review(
        "bo", rig.ago(minutes=minutes), "Why a list?", "Add a test.", "Please bound its size."
    )
    return pull.opened("cy", rig.ago(hours=2)), review


@pytest.fixture
def bot(rig, model):
    rig.start(summaries=model.settings).mail(*reviewed(rig))
    return rig


def test_the_card_has_the_picked_quote_and_a_marked_headline_and_is_sent_once(bot):
    (card,) = bot.answered(bot.slack.slash("status 1")).responses
    assert "AI topic: Growth of the cache\n" in text_of(card)
    assert "bo: “Please bound its size.”" in text_of(card).partition(PICKED)[0]
    assert "Why a list?" not in text_of(card).partition(PICKED)[0]
    assert bot.health().model_usage == (1, 1, 100, 1, 0)


def test_it_waits_for_a_quiet_spell_and_no_answer_or_digest_calls_it(rig, model):
    rig.start(summaries=model.settings).mail(*reviewed(rig, minutes=5))
    rig.clock.advance(minutes=5)
    assert PICKED not in rig.slash("1") + rig.slash("digest") + rig.whole_text(*rig.post())
    assert model.requests == []
    rig.pull()
    assert PICKED in rig.slash("1")


def test_an_unchanged_review_costs_nothing_and_a_reading_lapses(bot, model):
    bot.clock.advance(days=1)
    bot.start(summaries=model.settings).pull()
    assert (PICKED in bot.slash("1"), len(model.requests)) == (True, 1)
    assert "picked by" not in bot.start(summaries=model.settings | {"model": "other"}).slash("1")
    assert "picked by" not in bot.start().slash("1")
    bot.start(summaries=model.settings).mail(CACHE.comment("cy", bot.ago(minutes=1), "Is a deque fine?"))
    assert "picked by" not in bot.slash("1")


def test_nothing_is_asked_about_what_has_ended_or_has_no_review(rig, model):
    mails = *reviewed(rig), CACHE.merged("bo", rig.ago(minutes=20)), DOCS.opened("cy", rig.ago(hours=2))
    rig.start(summaries=model.settings).mail(*mails)
    assert model.requests == []


@pytest.mark.parametrize("fault", ["429", "5xx", "html", "cut", "break", "reset", "stall", "drip"])
def test_with_a_broken_model_the_card_is_the_usual_one_until_it_works_again(rig, model, fault):
    rig.start().mail(*reviewed(rig))
    usual = rig.slash("1")
    model.fail(fault)
    rig.start(summaries=model.settings | {"timeout_seconds": 0.3}).pull()
    assert (rig.slash("1"), rig.problems()) == (usual, {})
    rig.start(summaries=model.settings).pull()
    assert PICKED in rig.slash("1")


def test_a_reply_that_cannot_be_used_is_paid_for_once_and_holds_up_no_other(rig, model):
    model.quirk = lambda asked, _: completion("\0No.") if CACHE.title in str(asked) else None
    rig.start(summaries=model.settings).mail(*reviewed(rig), *reviewed(rig, DOCS, minutes=40))
    rig.pull()
    assert (PICKED in rig.slash("1"), PICKED in rig.slash("2"), len(model.requests)) == (False, True, 2)


def test_a_review_that_breaks_the_server_goes_last(rig, model):
    model.quirk = lambda asked, _: Answer(b"Crashed", 500) if CACHE.title in str(asked) else None
    rig.start(summaries=model.settings).mail(*reviewed(rig), *reviewed(rig, DOCS, minutes=40))
    rig.clock.advance(minutes=5)
    rig.pull()
    assert PICKED in rig.slash("2")


def test_a_model_that_asks_for_a_pause_gets_it(rig, model):
    model.fail("429", retry_after=600)
    rig.start(summaries=model.settings).mail(*reviewed(rig))
    for is_picked in (False, True):
        rig.clock.advance(minutes=6)
        rig.pull()
        assert (PICKED in rig.slash("1")) is is_picked
    assert len(model.requests) == 2


def test_the_days_calls_go_to_the_latest_reviews(rig, model):
    rig.start(summaries=model.settings | {"calls_per_day": 1})
    rig.mail(*reviewed(rig, minutes=40), *reviewed(rig, DOCS))
    assert (PICKED in rig.slash("1"), PICKED in rig.slash("2")) == (False, True)
    rig.next_morning()
    assert PICKED in rig.slash("1")


def test_a_single_pull_starts_no_call_after_its_wait(rig, model):
    model.quirk = lambda *_: rig.clock.advance(seconds=31) and None
    rig.start(summaries=model.settings).mail(*reviewed(rig), *reviewed(rig, DOCS))
    assert len(model.requests) == 1


def test_a_private_repository_is_sent_only_if_the_config_names_it(rig, model):
    private = {"sources": [rig.source(private=True)], "access": [{"repos": ["*"], "everyone": True}]}
    rig.start(summaries=model.settings, **private).mail(*reviewed(rig))
    assert ("Add a cache" in rig.slash("1"), model.requests) == (True, [])
    rig.start(summaries=model.settings | {"send_private_repos": ["apache/widget"]}, **private).pull()
    assert PICKED in rig.slash("1")


def test_a_digests_row_has_the_headline_and_its_card_the_points(rig, model):
    rig.start(summaries=model.settings).mail(DOCS.opened("cy", rig.ago(hours=2)))
    rig.post()
    rig.clock.advance(hours=3)
    rig.mail(*reviewed(rig))
    (digest,) = rig.next_morning()
    assert "3 comments by bo · AI topic: Growth of the cache" in text_of(digest)
    assert PICKED in rig.thread_text(digest)


def test_cards_and_lists_agree_on_its_turn_as_the_key_is_turned_on_and_off(rig, model):
    model.picks(turn="reviewers")
    rig.start(summaries=model.settings).mail(*reviewed(rig))
    for read_turn in (False, True, False):
        rig.start(summaries=model.settings | {"read_turn": read_turn})
        assert ("Probably waiting on a reviewer · as a language model" in rig.slash("1")) is read_turn
        assert ("#1" in rig.slash("queue reviewers")) is read_turn
    assert len(model.requests) == 1


def test_a_followed_card_is_edited_when_its_reading_comes_and_its_thread_stays_quiet(rig, model):
    rig.start(summaries=model.settings).mail(*reviewed(rig, minutes=5))
    rig.slash("follow 1")
    rig.clock.advance(minutes=5)
    rig.pull()
    rig.send()
    (card,) = rig.slack.messages("C0REVIEWS")
    assert (PICKED in text_of(card), rig.thread_text(card)) == (True, "")


def test_a_reading_survives_a_rebuild(bot, model):
    bot.start(summaries=model.settings, rules={"aliases": {"apache/old": "apache/new"}}).pull()
    assert (PICKED in bot.slash("1"), len(model.requests)) == (True, 1)


def test_doctor_tries_the_model_with_the_key_and_none_of_the_projects_mail(bot, model, monkeypatch):
    monkeypatch.setenv("SUMMARIES_API_KEY", "sesame-12345")
    assert not [finding for finding in bot.findings() if "language model" in finding]
    assert model.requests[-1].headers["Authorization"] == "Bearer sesame-12345"
    assert CACHE.title not in json.loads(model.requests[-1].body)["messages"][-1]["content"]
    bot.start(summaries=model.settings | {"url": model.url})
    assert any("answered 404: “Not found”. Check summaries.model" in finding for finding in bot.findings())
