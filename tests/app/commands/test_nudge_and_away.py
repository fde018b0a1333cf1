import pytest

from tests.doubles.slack import buttons_of, text_of
from tests.mails import Pull

LEAK, DOCS = Pull(12, "Fix a leak"), Pull(13, "Document sinks")
PEOPLE = {"bo": "U0BO", "cy": "U0CY"}


@pytest.fixture
def bot(rig):
    rig.start(people=PEOPLE).mail(
        LEAK.opened("cy", rig.ago(days=3)),
        LEAK.review("bo", rig.ago(days=2), "Please add a test."),
        DOCS.opened("dee", rig.ago(days=1)),
    )
    rig.post()
    return rig


def test_a_person_is_reminded_once_in_24_hours_however_many_ask(bot):
    assert "ana reminded cy of #12" in bot.slash("nudge 12")
    bot.clock.advance(hours=23)
    assert "cy was reminded 23 hours ago" in bot.start(people=PEOPLE).slash("nudge 12", user="U0BO")
    (dm,) = bot.dms("U0CY")
    assert "Probably waiting on cy" in text_of(dm)
    assert list(buttons_of(dm)) == ["It waits on reviewers"]
    bot.clock.advance(hours=1)
    bot.slash("nudge 12", user="U0BO")
    assert len(bot.dms("U0CY")) == 2


def test_undo_edits_the_reminder_and_allows_no_second_one(bot):
    bot.slash("nudge 12")
    assert "You have reminded nobody" in bot.slash("nudge 12 undo", user="U0BO")
    bot.slash("nudge 12 undo")
    bot.slash("nudge 12")
    (dm,) = bot.dms("U0CY")
    assert text_of(dm).startswith("ana took back a reminder of #12")


def test_for_somebody_not_in_slack_it_gives_words_to_paste(bot):
    bot.mail(DOCS.review("bo", bot.ago(minutes=1), "Please fix the link."))
    assert "paste this:\n@dee are you still planning" in bot.slash("nudge 13")


def test_with_nobody_to_remind_it_says_so(bot):
    said = bot.slash("nudge 13")
    assert ("nobody else to remind" in said, "[Assign bo]" in said) == (True, True)
    assert "nobody else to remind" in bot.slash("nudge 12", user="U0CY")
    assert "does not wait on bo" in bot.slash("nudge 12 bo")
    assert (bot.dms("U0BO"), bot.dms("U0CY")) == ([], [])


def test_away_holds_every_dm_and_brings_one_catch_up(bot):
    for command in ("daily", "follow 12"):
        bot.dm(command, user="U0BO")
    before = bot.dms("U0BO")
    assert "Assign bo" in bot.slash("reviewers 13")
    (offer,) = bot.answered(bot.slack.slash("I'm on holiday until May 26", user="U0BO")).responses
    bot.answered(bot.slack.click(offer, "away until may 26", user="U0BO"))
    assert "Assign bo" not in bot.slash("reviewers 13")
    for command in ("assign 13 bo", "nudge 13", "status 13", "mine bo"):
        assert "bo is away until Tue 26 May" in bot.slash(command)
    bot.next_morning(LEAK.review("cy", bot.ago(hours=-1), "I have added one for the empty file."))
    assert bot.dms("U0BO") == before
    assert bot.thread_text(before[-1], "D0BO") == ""
    for _ in range(2):
        bot.next_morning(days=6)
    catch_up, *later = bot.dms("U0BO")[len(before) :]
    assert "ana asks you to review #13 Document sinks · waiting on you" in text_of(catch_up)
    assert "#12 Fix a leak" in text_of(catch_up)
    assert [dm["text"] for dm in later] == ["2 PRs for you to look at"]  # the daily DM, six days after


def test_away_off_ends_it_at_once(bot):
    bot.slash("away 2 weeks", user="U0BO")
    bot.slash("assign 13 bo")
    for _ in range(2):
        bot.slash("away off", user="U0BO")
    (dm,) = bot.dms("U0BO")
    assert "Welcome back" in text_of(dm)
    assert "You are not away" in bot.slash("away", user="U0BO")


def test_time_away_that_has_not_begun_holds_nothing(bot):
    assert "from Mon 25 May until Mon 1 Jun" in bot.slash("away next week", user="U0BO")
    bot.slash("assign 13 bo")
    assert len(bot.dms("U0BO")) == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("until Oct 5", "away until Mon 5 Oct"),
        ("for 2 weeks", "away until Tue 2 Jun"),
        ("today", "away until Wed 20 May"),
        ("Jun 1 to Jun 5", "from Mon 1 Jun until Sat 6 Jun"),
        ("May 18 to May 25", "away until Tue 26 May"),
        ("until yesterday", "is in the past"),
        ("3 years", "at most a year"),
        ("banana", "is not a time"),
    ],
)
def test_how_long(bot, words, said):
    assert said in bot.slash(f"away {words}")
