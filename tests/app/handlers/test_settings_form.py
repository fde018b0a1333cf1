import pytest

from bot.commands.settings_form import CHECKBOXES
from bot.store import preferences
from tests.doubles.slack import text_of
from tests.mails import Pull

HERE = {"channel": "C0TEAM"}
ENTRIES = {
    "Repositories": "widget",
    "Schedule": "mon-thu 10:30 Berlin",
    "Team": "pay",
    "Only these components": "C++, Python",
    "Not these authors": "@renovate",
    "Response target": "one working day",
    "Working days": "mon-thu",
    "Holidays": "Dec 24 to Dec 26",
    "Also": [CHECKBOXES["mentions"], CHECKBOXES["overdue"]],
}
TYPED = (
    "subscribe widget mon-thu 10:30 Berlin",
    "settings team pay",
    "settings include component C++, Python",
    "settings exclude author @renovate",
    "settings target one working day",
    "settings workdays mon-thu",
    "settings holidays Dec 24 to Dec 26",
    "settings cards off",
    "settings mentions on",
    "settings overdue daily",
)


@pytest.fixture
def bot(rig):
    rig.start(teams={"pay": ["cy"]}).mail(
        Pull(1, "[C++] Round the cents").opened("cy", rig.ago(days=2)),
        Pull(2, "[C++] Index the aisles").opened("dee", rig.ago(days=2)),
    )
    return rig


def saved(rig):
    with rig.ctx.db.read() as tx:
        return preferences.subscriptions(tx).get("C0TEAM")


def preview(rig, modal, entries):
    rig.answered(rig.slack.press(modal, "Preview the digest", entries))
    return text_of(modal.view)


def test_the_form_saves_what_the_typed_commands_do(bot):
    assert bot.save_form(bot.open_form(**HERE), ENTRIES).startswith("Subscribed.")
    by_form = saved(bot)
    assert text_of(bot.post("C0TEAM")[0]).startswith("pay · where things stand")
    for command in ("unsubscribe", *TYPED):
        bot.slash(command, **HERE)
    assert saved(bot) == by_form


def test_it_shows_what_is_set_and_changes_only_what_is_edited(bot):
    for command in (*TYPED, 'settings exclude label "a, b", needs work', "settings exclude title ^Bump"):
        bot.slash(command, **HERE)
    before, modal = saved(bot), bot.open_form(**HERE)
    assert modal.entered["Schedule"] == "Monday, Tuesday, Wednesday, Thursday 10:30 Europe/Berlin"
    assert bot.save_form(modal, {}).startswith("Changed.")
    assert saved(bot) == before
    edits = {label: f"{text}," for label, text in modal.entered.items() if text and label != "Also"}
    bot.save_form(bot.open_form(**HERE), edits)
    assert saved(bot) == before
    bot.save_form(bot.open_form(**HERE), {"Team": "", "Response target": "", "Only these components": "R"})
    after = saved(bot)
    assert (after.include.teams, after.target, after.include.components) == ((), None, ("R",))
    assert after.exclude == before.exclude


def test_each_error_is_at_its_field_and_nothing_is_saved(bot):
    bad = {
        "Repositories": "wigdet",
        "Schedule": "weekdyas",
        "Team": "pya",
        "Response target": "soon",
        "Holidays": "x",
    }
    modal = bot.open_form(**HERE)
    errors = bot.save_form(modal, bad)
    assert errors.keys() == bad.keys()
    assert errors["Team"] == "I know no team “pya”. Did you mean “pay”?"
    assert (saved(bot), modal.is_open) == (None, True)
    assert "⚠️ “soon” is not a number of days" in preview(bot, modal, {})


def test_a_preview_saves_nothing_and_keeps_what_was_entered(bot):
    modal = bot.open_form(**HERE)
    assert "Index the aisles" in preview(bot, modal, {})
    shown = preview(bot, modal, {"Team": "pay"})
    assert ("Round the cents" in shown, "Index the aisles" in shown, "[Mine]" in shown) == (
        True,
        False,
        False,
    )
    assert (modal.entered["Team"], saved(bot), bot.slack.messages("C0TEAM")) == ("pay", None, [])


def test_a_new_form_starts_in_the_member_s_time_zone(bot):
    bot.slack.scopes.add("users:read")
    bot.slack.time_zones["U0ANA"] = "America/New_York"
    bot.save_form(bot.open_form(**HERE), {})
    assert (saved(bot).timezone, saved(bot).repos) == ("America/New_York", ("*",))


def test_only_an_editor_may_open_or_save_it(bot):
    modal = bot.open_form(**HERE)
    bot.start(slack={"editors": ["U0BO"]})
    assert "You may not change" in bot.save_form(modal, {})["Schedule"]
    assert "You may not change" in text_of(bot.open_form(**HERE).view)
    assert "Only members of this workspace" in text_of(bot.start().open_form(user="UXEVE", **HERE).view)
    bot.slack.kick("C0TEAM")
    assert "/invite" in text_of(bot.open_form(**HERE).view)
    assert saved(bot) is None


def test_the_form_knows_only_what_the_channel_may_see(rig):
    access = [{"repos": ["*"], "users": ["U0ANA"]}]
    rig.start(sources=[rig.source(), rig.source("private@widget.apache.org", private=True)], access=access)
    rig.mail(Pull(1).opened("cy", rig.ago(days=2)))
    rig.mail(
        Pull(2, "Hush", repo="apache/vault").opened("cy", rig.ago(minutes=2)), to="private@widget.apache.org"
    )
    modal = rig.open_form(**HERE)
    assert "Hush" not in preview(rig, modal, {})
    assert "None of my sources carries" in rig.save_form(modal, {"Repositories": "vault"})["Repositories"]


def test_it_is_offered_once_on_being_invited_to_a_channel_with_no_digest(bot):
    for channel in ("C0TEAM", "C0TEAM", "C0REVIEWS"):
        bot.answered(bot.slack.invite_bot(channel))
    bot.slack.event(type="member_joined_channel", user="U0BO", channel="C0REVIEWS")
    (welcome,) = bot.slack.messages("C0TEAM")
    assert bot.slack.messages("C0REVIEWS") == []
    bot.answered(bot.slack.click(welcome, "Set up a digest…"))
    assert bot.slack.modal().entered["Repositories"] == "all"


def test_a_slash_command_opens_it_and_a_mention_offers_the_button(bot):
    bot.answered(bot.slack.slash("settings form", **HERE))
    assert "Team" in bot.slack.modal().entered
    assert "[Set up a digest…]" in bot.mention("settings form", **HERE)
