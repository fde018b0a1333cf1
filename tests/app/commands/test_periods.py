"""`catchup`, `changes` and `report`, through the real Bolt app."""

import pytest

from tests.doubles.slack import links_of, text_of
from tests.mails import Pull

MINE, REVIEWED, OTHER = Pull(1, "[C++] Fix a leak"), Pull(2, "[R] Add a cache"), Pull(3, "[R] Read CSV")


@pytest.fixture
def bot(rig):
    rig.start().mail(
        MINE.opened("ana", rig.ago(days=20)),
        REVIEWED.opened("cy", rig.ago(days=20)),
        REVIEWED.comment("ana", rig.ago(days=19), "Please add a test."),
        OTHER.opened("dee", rig.ago(days=4)),
        MINE.comment("bo", rig.ago(days=3), "Could you free it earlier?"),
        REVIEWED.merged("bo", rig.ago(days=2)),
        OTHER.merged("bo", rig.ago(days=1)),
    )
    return rig


def test_a_catch_up_puts_what_is_yours_first(bot):
    bot.slash("iam ana")
    text = bot.dm("catchup")
    places = [text.index(part) for part in ("Waiting on you", "#1 ", "you reviewed", "#2 ", "#3 ")]
    assert places == sorted(places)


def test_a_catch_up_starts_where_the_last_ended_and_still_has_late_mail(bot):
    bot.slash("iam ana")
    bot.dm("catchup")
    late = Pull(4, "Drop the old reader")
    bot.late_mail(late.opened("cy", bot.ago(hours=3)), late.merged("bo", bot.ago(hours=2)))
    again = bot.dm("catchup")
    assert "Drop the old reader" in again
    assert "Read CSV" not in again
    assert "Read CSV" in bot.dm("catchup", user="U0BO")


def test_release_notes_group_by_component_and_set_reverts_and_bots_apart(bot):
    revert, bump = Pull(4, 'Revert "Add a flag"'), Pull(5, "Bump frob")
    now = bot.ago(minutes=1)
    bot.mail(revert.merged("bo", now), bump.opened("dependabot[bot]", now), bump.merged("bo", now))
    assert bot.slash("changes").splitlines()[2:] == [
        "R (2)",
        "• #2 [R] Add a cache · by cy",
        "• #3 [R] Read CSV · by dee",
        "Reverted, and reverts (1)",
        '• #4 Revert "Add a flag"',
        "By bots (1)",
        "dependabot[bot]: #5",
    ]
    assert "Add a cache" not in bot.slash("changes dee")


def test_long_release_notes_are_paged_and_leave_nothing_out(rig):
    rig.start().mail(*(Pull(number).merged("bo", rig.ago(hours=number)) for number in range(1, 41)))
    first = rig.answered(rig.slack.slash("changes")).responses
    second = rig.answered(rig.slack.click(first[-1], "Next page")).responses
    assert len({link for page in (*first, *second) for link in links_of(page)}) == 40


def test_release_notes_for_one_branch(rig):
    at = rig.ago(days=1)
    rig.start().mail(
        *(MINE.closed("bo", at), MINE.commit("bo", at), OTHER.closed("bo", at)),
        OTHER.commit("bo", at, branch="branch-2.0"),
    )
    text = rig.slash("changes on branch-2.0")
    assert "Read CSV" in text
    assert "Fix a leak" not in text


def test_a_report_has_a_chart_and_does_without_if_slack_refuses_it(bot):
    assert "[chart: " in bot.mention("report")
    bot.slack.fail("invalid_blocks")
    asked = bot.answered(bot.slack.mention("report"))
    (reply,) = bot.slack.thread("C0REVIEWS", asked.ts)
    assert "Merged: 2 (before: 0)" in text_of(reply)
    assert "Merged: 0 → " in text_of(reply)
    assert "[chart: " not in text_of(reply)


@pytest.mark.parametrize("command", ["changes", "report"])
def test_a_period_from_before_the_backfill_carries_a_warning(bot, command):
    assert "has not all been read" in bot.slash(f"{command} 200d")
