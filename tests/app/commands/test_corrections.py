import pytest

from bot.app.ingest.rebuild import rebuild_derived
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL

LEAK = Pull(12, "Fix a leak")


@pytest.fixture
def bot(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=3)), LEAK.review("dee", rig.ago(days=2), "Why a list?"))
    return rig


def verdict(bot):
    return bot.slash("status 12").splitlines()[1]


def acts(bot, who, text):
    bot.clock.advance(minutes=10)
    bot.mail(LEAK.comment(who, bot.clock.now(), text))


@pytest.mark.parametrize(
    ("whose", "shown"),
    [
        ("reviewers", "Waiting on a reviewer · {} · since today"),
        ("committer", "Waiting on a committer · {} · since today"),
        ("@Dee", "Waiting on dee · {} · since today"),
        ("in widget to the author", "Waiting on cy · {} · since Sun 17 May (2 days)"),
        ("cy", "Waiting on cy · {} · since Sun 17 May (2 days)"),
    ],
)
def test_the_card_shows_the_turn_that_was_set_and_who_set_it(bot, whose, shown):
    bot.slash(f"turn 12 {whose}")
    assert verdict(bot).startswith(shown.format("set by ana in Slack"))


def test_a_turn_that_was_set_reaches_the_lists(bot):
    bot.slash("iam bo", user="U0BO")
    bot.slash("turn 12 bo")
    assert "#12" in bot.slash("queue reviewers")
    assert "#12" in bot.slash("mine", user="U0BO")


def test_a_person_ends_it_and_a_bot_or_late_mail_does_not(bot):
    bot.slash("turn 12 committer")
    acts(bot, "codecov[bot]", "Coverage fell.")
    bot.late_mail(LEAK.comment("dee", bot.ago(hours=5), "Please add a test."))
    assert "set by ana" in verdict(bot)
    acts(bot, "dee", "Please rebase.")
    assert verdict(bot).startswith("Probably waiting on cy")


def test_anybody_here_may_undo_a_turn(bot):
    before = verdict(bot)
    bot.slash("turn 12 committer")
    assert "bo reset #12 Fix a leak: probably waiting on cy." in bot.slash("turn 12 undo", user="U0BO")
    assert verdict(bot) == before
    assert "Nobody has set" in bot.slash("turn 12 undo")


def test_a_claim_waits_on_the_claimant_until_they_review(bot):
    bot.slash("iam bo", user="U0BO")
    bot.slash("claim 12", user="U0BO")
    assert verdict(bot).startswith("Probably waiting on cy")
    assert "Claimed by bo" in bot.slash("status 12")
    acts(bot, "cy", "Done.")
    assert verdict(bot).startswith("Waiting on bo · claimed by bo · since today")
    acts(bot, "bo", "LGTM")
    assert "laimed" not in bot.slash("status 12")


def test_only_its_claimant_takes_a_claim_back(bot):
    assert "iam" in bot.slash("claim 12")
    assert "You have not claimed" in bot.slash("unclaim 12", user="U0BO")
    assert "Claimed by ana" in bot.slash("status 12")
    bot.slash("unclaim 12")
    assert "laimed" not in bot.slash("status 12")


def test_the_author_cannot_claim_their_own(bot):
    bot.slash("iam cy")
    assert "your own pull request" in bot.slash("claim 12")


def test_both_survive_a_rebuild_and_a_rename(bot):
    bot.slash("turn 12 reviewers")
    bot.slash("claim 12", user="U0BO")
    with bot.ctx.db.write() as tx:
        rebuild_derived(bot.ctx, tx)
    bot.start(rules={"aliases": {"apache/widget": "apache/gadget"}})
    card = bot.slash("status 12")
    assert "set by ana" in card
    assert "Claimed by bo" in card


def test_a_cards_menu_corrects_it_in_front_of_everybody(bot):
    asked = bot.answered(bot.slack.mention("status 12"))
    (card,) = bot.slack.thread(CHANNEL, asked.ts)
    bot.answered(bot.slack.click(card, "It waits on reviewers", user="U0BO"))
    notice = bot.slack.thread(CHANNEL, asked.ts)[-1]
    assert text_of(notice).startswith("bo set #12 Fix a leak to waiting on a reviewer")
    bot.answered(bot.slack.click(notice, "Undo"))
    assert verdict(bot).startswith("Probably waiting on cy")


def test_a_guest_from_another_workspace_corrects_nothing(bot):
    before = bot.slash("status 12")
    for command in ("turn 12 committer", "claim 12"):
        assert "Only members of this workspace" in bot.mention(command, user="UXEVE")
    card = bot.slack.thread(CHANNEL, bot.answered(bot.slack.mention("status 12")).ts)[0]
    bot.answered(bot.slack.click(card, "I will review this", user="UXEVE"))
    assert bot.slash("status 12") == before


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("turn 12", "Whose turn is it?"),
        ("turn 12 bo and dee", "is not one turn or login"),
        ("turn 12 b?o", "is not a GitHub login"),
        ("turn author", "Which pull request?"),
        ("turn 12 merged", "“merged” is no turn, and no login that I have seen. Say author, reviewers"),
        ("turn 12 deee", "Did you mean dee?"),
        ("claim 12 for bo", "takes only a pull request"),
    ],
)
def test_what_is_refused(bot, command, error):
    assert error in bot.slash(command)


def test_an_ended_pull_request_has_no_turn_to_set(bot):
    bot.mail(LEAK.merged("dee", bot.clock.now()))
    assert "#12 has ended" in bot.slash("turn 12 author")
