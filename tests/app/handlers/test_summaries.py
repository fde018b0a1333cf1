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


def test_a_card_says_what_it_does_where_the_talk_stands_and_what_is_new(bot):
    assert bot.slash("status 12 since yesterday").splitlines()[:6] == [
        "#12 Add L1 norm · by cy · opened Thu 14 May",
        "Adds ord=1 to the norm of a tensor.",
        "Probably waiting on cy · dee commented, no reply seen · since today",
        f"norm.cc · bo: “{OVERFLOW}” on x = 1 ↗ · Fri 15 May · no reply",
        f"api.h · dee: “{SPARSE}” on x = 1 ↗ · no reply",
        "Since yesterday: cy 2 comments, dee 1",
    ]


def test_threads_lists_the_open_ones_by_file_and_a_cards_button_asks_for_it(bot):
    listed = bot.slash("threads 12")
    assert listed.splitlines()[:7] == [
        "#12 Add L1 norm · 3 of 4 threads probably open",
        "src/api.h",
        f"• dee: “{SPARSE}” on x = 1 ↗ · for cy",
        "src/norm.cc",
        f"• bo: “{OVERFLOW}” on x = 1 ↗ · no reply here, but cy has acted since",
        "test/norm.py",
        f"• bo: “{EMPTY}” on x = 1 ↗ · cy will do",
    ]
    (card,) = bot.answered(bot.slack.slash("status 12")).responses
    (reply,) = bot.answered(bot.slack.click(card, "Threads")).responses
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


def test_the_card_of_a_merge_after_a_debate_has_the_decision(bot):
    decision = "Let's keep the dense kind only, and warn about sparse input."
    now = bot.clock.now()
    talk = NORM.comment("cy", now, "Sparse input is a lot of work."), NORM.comment("dee", now, decision)
    bot.mail(*talk, NORM.merged("bo", now))
    assert f"dee: “{decision}”" in bot.slash("12")


def test_a_row_of_the_digest_opens_its_card_from_the_menu(bot):
    bot.mail(Pull(13, "Print scalars").opened("ana", bot.ago(days=2)))
    (digest,) = bot.post()
    assert "• #13 Print scalars · by ana · 2 days · ask dee?" in text_of(digest)
    (reply,) = bot.answered(bot.slack.click(digest, "#13 Print scalars")).responses
    assert text_of(reply).startswith("#13 Print scalars · by ana")
    (queue,) = bot.answered(bot.slack.click(digest, "Queue")).responses
    # Each is shown in the channel, under the digest, and not in its thread or in its place.
    assert [(one.get("thread_ts"), one["replace_original"]) for one in (reply, queue)] == [(None, False)] * 2


@pytest.mark.parametrize(("setting", "has_card"), [("on", True), ("off", False)])
def test_a_subscription_can_turn_its_cards_off(bot, setting, has_card):
    bot.slash("subscribe widget", channel="C0TEAM")
    bot.slash(f"settings cards {setting}", channel="C0TEAM")
    (digest,) = bot.post("C0TEAM")
    assert "Under discussion\n• #12" in text_of(digest)
    assert (SPARSE in bot.whole_text(digest, "C0TEAM")) == has_card


@pytest.mark.parametrize(
    ("words", "is_quoted"),
    [("Nice!\n\nLGTM", False), ("LGTM. The new kernel is a good deal easier to follow than the old.", True)],
)
def test_a_card_names_an_approval_in_words_only_beside_those_words(rig, words, is_quoted):
    rig.start().mail(
        NORM.opened("cy", rig.ago(hours=9)),
        NORM.comment("bo", rig.ago(minutes=70), words),
        NORM.review("dee", rig.ago(hours=1), OVERFLOW, path="src/norm.cc"),
    )
    card = rig.slash("status 12")
    assert ("bo: “" in card, "Approved by bo (in words)" in card) == (is_quoted, is_quoted)
