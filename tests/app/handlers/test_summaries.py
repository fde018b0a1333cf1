import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull

NORM = Pull(12, "Add `L1` norm")
OVERFLOW = "This could overflow for int8 input, so use a wider type."
SPARSE = "Should this cover the sparse kind of input as well?"
EMPTY = "Please add a test for the case of an empty axis here."


@pytest.fixture
def bot(rig):
    rig.start().mail(
        NORM.opened("cy", rig.ago(days=5), "This PR adds `ord=1` to the norm of a tensor."),
        NORM.review("bo", rig.ago(days=4), OVERFLOW, path="src/norm.cc"),
        NORM.review("bo", rig.ago(days=4), EMPTY, path="test/norm.py"),
        NORM.review("bo", rig.ago(days=4), "Please sort these.", path="src/all.h"),
        NORM.review("cy", rig.ago(hours=9), "Done", path="src/all.h"),
        NORM.review("cy", rig.ago(hours=9), "Will do.", path="test/norm.py"),
        NORM.review("dee", rig.ago(hours=2), SPARSE, path="src/api.h"),
    )
    return rig


def test_a_card_says_what_it_does_what_is_open_and_what_is_new(bot):
    assert bot.slash("status 12 since yesterday").splitlines()[:7] == [
        "#12 Add L1 norm · by cy · opened Thu 14 May",
        "Adds ord=1 to the norm of a tensor.",
        "Probably waiting on cy · dee commented, no reply seen · since today · 3 of 4 threads open",
        f"api.h · dee: “{SPARSE}” ↗",
        f"norm.cc · bo: “{OVERFLOW}” ↗",
        f"norm.py · bo: “{EMPTY}” ↗ · cy will do",
        "Since yesterday: cy answered 2 threads · 1 thread settled · 1 thread newly open",
    ]


def test_threads_lists_the_open_ones_by_file_and_a_cards_button_asks_for_it(bot):
    listed = bot.slash("threads 12")
    assert listed.splitlines()[:7] == [
        "#12 Add L1 norm · 3 of 4 threads open",
        "src/api.h",
        f"• dee: “{SPARSE}” ↗ · for cy",
        "src/norm.cc",
        f"• bo: “{OVERFLOW}” ↗ · for cy",
        "test/norm.py",
        f"• bo: “{EMPTY}” ↗ · cy will do · for cy",
    ]
    (card,) = bot.answered(bot.slack.slash("status 12")).responses
    (reply,) = bot.answered(bot.slack.click(card, "Open threads")).responses
    assert text_of(reply) == listed


def test_a_period_that_is_not_understood_is_refused(bot):
    assert "whenever" in bot.slash("status 12 since whenever")


def test_a_digest_says_that_a_pull_request_was_replaced_when_the_other_merges(bot):
    redo = Pull(14, NORM.title)
    bot.mail(redo.opened("bo", bot.ago(hours=1)), NORM.comment("bo", bot.ago(hours=1), "See #14."))
    bot.post()
    (digest,) = bot.next_morning(redo.merged("dee", bot.clock.now()))
    assert "Can be closed\n• #12 Add L1 norm · replaced by #14, merged yesterday" in text_of(digest)
    assert "#12" not in bot.slash("queue")


def test_a_merge_after_a_debate_gets_a_card_with_the_decision(bot):
    bot.post()
    decision = "Let's keep the dense kind only, and warn about sparse input."
    now = bot.clock.now()
    talk = NORM.comment("cy", now, "Sparse input is a lot of work."), NORM.comment("dee", now, decision)
    (digest,) = bot.next_morning(*talk, NORM.merged("bo", now))
    assert f"after 8 comments\nDecided · dee: “{decision}”" in bot.thread_text(digest)
