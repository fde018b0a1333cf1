import pytest

from tests.mails import Pull

LEAK, CACHE = Pull(1, "[C++] Fix a leak"), Pull(2, "[R] Add a cache")


@pytest.fixture
def bot(rig):
    rig.start().mail(
        LEAK.opened("cy", rig.ago(days=3), "Frees the arena when a reader closes."),
        CACHE.opened("dee", rig.ago(days=2)),
        CACHE.review("bo", rig.ago(days=1), "This leaks a handle in io/pool.cc."),
    )
    return rig


def test_a_title_ranks_above_a_comment_whose_matching_words_are_shown(bot):
    first, second = bot.slash("find leak").splitlines()[1:3]
    assert first.startswith("• #1 ")
    assert second.endswith("bo: “This leaks a handle in io/pool.cc.”")


@pytest.mark.parametrize(
    ("words", "found"), [("arena closing", "#1"), ("pool.cc", "#2"), ("cache dee", "#2")]
)
def test_descriptions_paths_and_authors_are_searched(bot, words, found):
    assert bot.slash(f"find {words}").splitlines()[1].startswith(f"• {found} ")


@pytest.mark.parametrize("words", ['"leak', "leak*", "(leak)", "leak:", "!leak &"])
def test_a_databases_own_operators_are_just_text(bot, words):
    assert "#1 " in bot.slash(f"find {words}")


def test_a_new_comment_is_found(bot):
    assert "#1 " not in bot.slash("find valgrind")
    bot.mail(LEAK.comment("bo", bot.ago(minutes=1), "Does valgrind agree?"))
    assert "#1 " in bot.slash("find valgrind")


@pytest.mark.parametrize(
    ("command", "found"), [("queue C++", "#1"), ("queue dee", "#2"), ("queue unreviewed", "#1")]
)
def test_a_list_takes_a_component_a_person_or_a_need(bot, command, found):
    assert [row.split()[1] for row in bot.slash(command).splitlines() if row[0] == "•"] == [found]


def test_a_card_that_nobody_has_picked_up_suggests_reviewers(bot):
    bot.clock.advance(minutes=5)
    bot.mail(Pull(3, "[R] Size the cache").opened("dee", bot.ago(minutes=1)))
    assert "Could review: bo (1 by dee)" in bot.slash("3")
    assert "bo: lately reviewed 1 PR, of which 1 by dee" in bot.slash("reviewers 3")
    assert "Could review" not in bot.slash("2")
