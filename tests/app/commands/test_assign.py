"""`assign`, `unclaim` and `turn`, with the DMs that they cause."""

import pytest

from bot.app.ingest.rebuild import rebuild_derived
from tests.doubles.slack import buttons_of, text_of
from tests.mails import Pull

LEAK, OLD = Pull(12, "Fix a leak"), Pull(9, "Keep the order")
PEOPLE = {"bo": "U0BO", "cy": "U0CY", "eli": "U0ELI"}


@pytest.fixture
def bot(rig):
    rig.start(people=PEOPLE).mail(
        OLD.opened("cy", rig.ago(days=60)),
        OLD.review("eli", rig.ago(days=59), "Why a list?"),
        LEAK.opened("cy", rig.ago(days=3)),
    )
    return rig


def verdict(bot):
    return bot.slash("status 12").splitlines()[1]


def headlines(bot, user):
    return [text_of(dm).splitlines()[0] for dm in bot.dms(user)]


def press(bot, message, label, user="U0ANA"):
    return bot.answered(bot.slack.click(message, label, user=user)).responses


def acts(bot, who, text):
    bot.clock.advance(minutes=10)
    bot.mail(LEAK.comment(who, bot.clock.now(), text))


def test_the_reviewer_gets_the_card_once_and_the_asker_hears_a_yes_once(bot):
    bot.answered(bot.answered(bot.slack.slash("assign 12 to @BO")).redeliver())
    assert "assigned to bo already" in bot.slash("assign 12 bo", user="U0DEE")
    (dm,) = bot.dms("U0BO")
    assert "ana asks you to review #12:\n#12 Fix a leak · by cy" in text_of(dm)
    assert verdict(bot).startswith("Waiting on bo · assigned by ana · since today")
    for _ in range(2):
        press(bot, dm, "I'll take it", "U0BO")
    assert headlines(bot, "U0ANA") == ["bo will review #12 Fix a leak."]


def test_presses_at_the_same_moment_send_one_dm(bot):
    for command, user in [("assign 12 bo", "U0ANA"), ("claim 12", "U0BO"), ("unclaim 12", "U0BO")]:
        with bot.ctx.db.write():  # They queue up behind this lock.
            asked = [bot.slack.slash(command, user=user) for _ in range(3)]
        for one in asked:
            bot.answered(one)
    assert (len(bot.dms("U0BO")), len(bot.dms("U0ANA"))) == (1, 2)


def test_not_me_is_heard_and_can_be_undone(bot):
    bot.slash("assign 12 bo")
    (dm,) = bot.dms("U0BO")
    press(bot, dm, "Not me", "U0BO")
    assert verdict(bot).startswith("Probably waiting on a reviewer")
    assert "#12" not in bot.slash("mine", user="U0BO")
    press(bot, bot.slack.thread("D0BO", dm["ts"])[-1], "Undo", "U0BO")
    assert verdict(bot).startswith("Waiting on bo · assigned by ana")
    assert headlines(bot, "U0ANA") == ["bo will not review #12 Fix a leak.", "bo is back on #12 Fix a leak."]


def test_somebody_who_said_no_can_still_say_yes_or_be_asked_again(bot):
    for command, user in [("assign 12 bo", "U0ANA"), ("unclaim 12", "U0BO"), ("claim 12", "U0BO")]:
        bot.slash(command, user=user)
    assert headlines(bot, "U0ANA")[-1] == "bo will review #12 Fix a leak."
    bot.slash("unclaim 12", user="U0BO")
    bot.slash("assign 12 bo", user="U0DEE")
    assert verdict(bot).startswith("Waiting on bo · assigned by dee")
    assert "Claimed" not in bot.slash("status 12")


def test_it_outlasts_everything_but_their_review(bot):
    bot.slash("assign 12 bo")
    for who, text in [
        ("cy", "I'll add a test."),
        ("dee", "Please rebase."),
        ("bo", "I'll take a look on Monday."),
    ]:
        acts(bot, who, text)
        assert verdict(bot).startswith("Waiting on bo · assigned by ana")
    with bot.ctx.db.write() as tx:
        rebuild_derived(bot.ctx, tx)
    assert verdict(bot).startswith("Waiting on bo · assigned by ana")
    acts(bot, "bo", "Please close the file too.")
    assert verdict(bot).startswith("Probably waiting on cy")


def test_a_suggestion_is_one_press_away_and_undo_gives_it_back(bot):
    bot.slash("assign 12 bo")
    bot.slash("claim 12", user="U0BO")
    (choice,) = bot.answered(bot.slack.slash("assign 12")).responses
    (done,) = press(bot, choice, "Assign eli")
    assert (verdict(bot).startswith("Waiting on eli ·"), len(bot.dms("U0ELI"))) == (True, 1)
    assert headlines(bot, "U0BO")[-1] == "ana no longer needs you to review #12 Fix a leak."
    (done,) = press(bot, done, "Undo")
    assert verdict(bot).startswith("Waiting on bo ·")
    assert "back from bo" in bot.slash("assign 12 nobody")
    assert "assigned to nobody" in bot.slash("assign 12 nobody")


def test_a_member_with_no_login_can_be_asked_and_later_say_who_they_are(bot):
    (offer,) = bot.answered(bot.slack.slash("hand 12 over to <@U0FAY|fay>")).responses
    press(bot, offer, "assign 12 @fay")
    assert verdict(bot).startswith("Waiting on a reviewer · assigned to fay by ana")
    assert "ana reminded fay" in bot.slash("nudge 12")
    assert len(bot.dms("U0FAY")) == 2
    bot.slash("iam fay-codes", user="U0FAY")
    assert "#12 Fix a leak · assigned by ana" in bot.slash("mine", user="U0FAY")


def test_to_oneself_it_sends_nothing(bot):
    assert "bo assigned #12 Fix a leak to bo." in bot.slash("assign 12 me", user="U0BO")
    assert bot.dms("U0BO") == []


def test_a_dormant_pull_request_comes_back_into_the_lists(bot):
    bot.slash("snooze 9 mine", user="U0BO")
    bot.slash("assign 9 bo")
    assert ("#9" in bot.slash("mine", user="U0BO"), "#9" in bot.slash("queue reviewers")) == (True, True)
    bot.clock.advance(days=3, hours=1)
    assert "Overdue\n• #9 Keep the order · for bo · assigned by ana · 3 days" in bot.slash("digest")


def test_a_person_named_by_turn_is_told_too(bot):
    for _ in range(2):
        bot.slash("turn 12 bo")
    (dm,) = bot.dms("U0BO")
    press(bot, dm, "Not me", "U0BO")
    assert headlines(bot, "U0ANA") == ["bo will not review #12 Fix a leak."]
    assert verdict(bot).startswith("Probably waiting on a reviewer")


def test_anybody_can_take_themselves_off_a_guess_until_they_are_asked_anew(bot):
    acts(bot, "cy", "@bo could you look at this?")
    (offer,) = bot.answered(bot.slack.slash("take me off 12", user="U0BO")).responses
    press(bot, offer, "unclaim 12", "U0BO")
    for who, text in [("cy", "Rebased."), ("bo", "Sorry, not my area.")]:
        acts(bot, who, text)
        assert "#12" not in bot.slash("mine", user="U0BO")
    acts(bot, "cy", "@bo could you at least check the locking?")
    assert verdict(bot).startswith("Probably waiting on bo")


def test_already_ended_takes_it_out_of_the_lists_until_undone(bot):
    bot.slash("turn 9 ended")
    assert "#9" not in bot.slash("stale")
    (card,) = bot.answered(bot.slack.slash("status 9")).responses
    assert "Ended today: ana said so in Slack" in text_of(card)
    press(bot, card, "Not ended", "U0BO")
    assert "#9" in bot.slash("stale")


def test_a_login_that_two_members_claim_reaches_neither(bot):
    bot.slash("iam dee", user="U0DEE")
    assert "another member says so too" in bot.slash("iam DEE", user="U0EVE")
    assert "Several members say that they are" in bot.slash("assign 12 dee")
    assert "does not wait on you" in bot.slash("unclaim 12", user="U0EVE")
    assert "Another member" in bot.slash("alerts on", user="U0EVE")
    assert (bot.dms("U0DEE"), bot.dms("U0EVE")) == ([], [])
    assert any("Several members say that they are dee" in finding for finding in bot.findings())
    bot.start(people={"Dee": "U0DEE"}).slash("nudge 12")
    assert (len(bot.dms("U0DEE")), bot.dms("U0EVE")) == (1, [])
    assert "another member is dee" in bot.slash("iam dee", user="U0EVE")
    assert "You are Dee on GitHub, as my config says" in bot.slash("iam eve", user="U0DEE")


def test_nothing_reaches_somebody_who_may_not_see_the_repository(rig):
    access = [{"repos": ["*"], "channels": ["C0REVIEWS"]}]
    rig.start(people=PEOPLE, sources=[rig.source(private=True)], access=access)
    rig.mail(LEAK.opened("cy", rig.ago(days=3)))
    for command in ("assign 12 bo", "nudge 12", "turn 12 bo"):
        assert "bo may not see this repository" in rig.slash(command)
    assert rig.dms("U0BO") == []


@pytest.mark.parametrize("command", ["assign 12 bo", "turn 12 bo", "nudge 9"])
def test_a_guest_from_another_workspace_causes_no_dm(bot, command):
    assert "Only members of this workspace" in bot.mention(command, user="UXEVE")
    assert (bot.dms("U0BO"), bot.dms("U0CY")) == ([], [])


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("assign 12 elli", "Did you mean eli? If it is right, write it as @elli."),
        ("assign 12 @zed", "I don't know zed in Slack. To ask on GitHub, paste this:\n@zed could you"),
        ("assign 12 cy", "cy wrote that pull request"),
        ("assign 12 <@U0CY|cy>", "cy wrote that pull request"),
        ("assign 12 @dependabot[bot]", "is a bot"),
        ("assign 12 bo eli", "one person"),
        ("unclaim 12 undo", "You have not taken yourself off"),
    ],
)
def test_what_is_said_instead_of_a_dm(bot, command, said):
    assert said in bot.slash(command)


@pytest.mark.parametrize("listing", ["queue", "stale 2d", "mine bo", "digest", "find leak"])
def test_any_row_can_be_acted_on_in_two_presses(bot, listing):
    bot.slash("assign 12 bo")
    bot.clock.advance(days=4)
    (rows,) = bot.answered(bot.slack.slash(listing)).responses
    (card,) = press(bot, rows, "#12 Fix a leak")
    assert {"I will review this", "Assign…", "Nudge", "Snooze", "Already ended"} <= buttons_of(card).keys()


@pytest.mark.parametrize(
    ("user", "offered"),
    [
        ("U0BO", {"I will review this", "Not me"}),
        ("U0CY", {"Nudge"}),
        ("U0ELI", {"I will review this", "Nudge"}),
    ],
)
def test_a_card_offers_only_what_makes_sense_for_its_reader(bot, user, offered):
    bot.slash("assign 12 bo")
    (card,) = bot.answered(bot.slack.slash("status 12", user=user)).responses
    assert buttons_of(card).keys() & {"I will review this", "Not me", "Nudge"} == offered


def test_a_row_of_mine_is_snoozed_there_and_not_for_the_channel(bot):
    bot.slash("assign 12 bo")
    (rows,) = bot.answered(bot.slack.slash("mine", user="U0BO")).responses
    (card,) = press(bot, rows, "#12 Fix a leak", "U0BO")
    (done,) = press(bot, card, "Snooze", "U0BO")
    assert ("#12" in bot.slash("mine", user="U0BO"), "#12" in bot.slash("queue")) == (False, True)
    press(bot, done, "Undo", "U0BO")
    assert "#12" in bot.slash("mine", user="U0BO")


def test_home_has_the_actions_under_each_row(bot):
    bot.slash("assign 12 bo")
    bot.answered(bot.slack.open_home("U0BO"))
    press(bot, bot.slack.homes["U0BO"], "Not me", "U0BO")
    assert "#12" not in text_of(bot.slack.homes["U0BO"])
