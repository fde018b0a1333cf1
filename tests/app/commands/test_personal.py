import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull

OWN, THEIRS, OTHER = Pull(1, "Fix a leak"), Pull(2, "Add a cache"), Pull(3, "Drop a flag")


@pytest.fixture
def bot(rig):
    rig.start(subscriptions=[]).mail(
        OWN.opened("Ana", rig.ago(hours=5)),
        THEIRS.opened("cy", rig.ago(hours=5)),
        THEIRS.comment("cy", rig.ago(hours=4), "@Ana should this be bounded?"),
        OTHER.opened("cy", rig.ago(hours=5)),
    )
    return rig


def test_mine_needs_a_login_and_then_lists_what_concerns_it(bot):
    assert "“iam your-login”" in bot.slash("mine")
    bot.slash("iam @ana")
    assert bot.dm("mine").splitlines() == [
        "👀 To review (1)",
        "• #2 Add a cache · probably: cy asked, no reply seen · 4 hours",
        "📝 Your other PRs (1)",
        "• #1 Fix a leak · by you · probably waiting on a reviewer · 5 hours",
        "🙋 Nobody has this one yet",
        "• #3 Drop a flag · by cy · 5 hours",
        "[I will review this]",
    ]
    bot.slash("iam nobody")
    assert "“iam your-login”" in bot.slash("iam")


def test_the_home_tab_shows_the_same(bot):
    bot.answered(bot.slack.open_home())
    assert "/pr iam" in text_of(bot.slack.homes["U0ANA"])
    bot.slash("iam ana")
    bot.answered(bot.slack.open_home())
    home = bot.slack.homes["U0ANA"]
    assert all(row.removeprefix("• ") in text_of(home) for row in bot.slash("mine").splitlines())


def test_a_button_in_the_home_tab_answers_in_the_dm_and_refreshes_the_tab(bot):
    bot.slash("iam ana")
    bot.answered(bot.slack.open_home())
    bot.answered(bot.slack.click(bot.slack.homes["U0ANA"], "Snooze"))
    assert "#2 Add a cache" in text_of(bot.slack.messages("D0ANA")[-1])
    assert "#2 Add a cache" not in text_of(bot.slack.homes["U0ANA"])


def test_a_snooze_in_a_dm_hides_from_mine_and_from_no_channel(bot):
    bot.dm("iam ana")
    bot.dm("snooze 2")
    assert "#2" not in bot.slash("mine")
    assert "#2" in bot.slash("queue")


def test_the_daily_dm_is_opt_in_silent_when_empty_and_never_about_ones_own_acts(bot):
    def morning(*mails):
        return [text_of(message) for message in bot.next_morning(*mails, channel="D0ANA")]

    bot.slash("iam ana")
    assert morning(OWN.comment("bo", bot.clock.now(), "Please add a test.")) == []
    assert "Next: Thu 21 May 09:00 UTC" in bot.slash("daily every day 9:00")
    own_acts = (
        OWN.comment("Ana", bot.clock.now(), "Done."),
        THEIRS.comment("Ana", bot.clock.now(), "Yes, bound it."),
    )
    assert morning(*own_acts, OTHER.merged("bo", bot.clock.now())) == []
    (told,) = morning(OWN.merged("bo", bot.clock.now()))
    assert told.splitlines()[:2] == ["📬 New for you", "• #1 Fix a leak · merged"]
    bot.slash("daily off")
    assert morning(THEIRS.comment("cy", bot.clock.now(), "Done. @Ana is it right now?")) == []


def test_a_daily_dm_says_how_many_rows_it_leaves_out(rig):
    pulls = [Pull(number) for number in range(1, 19)]
    rig.start().mail(*(pull.opened("ana", rig.ago(hours=5)) for pull in pulls))
    for command in ("iam ana", "daily"):
        rig.slash(command)
    reviews = (pull.comment("bo", rig.clock.now(), f"Please add test {pull.number}.") for pull in pulls)
    assert "3 more" in text_of(rig.next_morning(*reviews, channel="U0ANA")[-1])
