"""Private mail stays private through changes of config, and public mail stays public."""

import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull, mail
from tests.rig import CHANNEL, LIST, SUBSCRIPTION

SECRET_LIST = "private@vault.example.org"
OPEN, SECRET = Pull(1, "Fix a leak"), Pull(7, "Patch the exploit", "acme/vault")
EVERYTHING = [SUBSCRIPTION | {"repos": ["*"]}]
ACCESS = [{"repos": ["acme/*"], "channels": [CHANNEL]}]


def start(rig, *sources, **settings):
    return rig.start(sources=[rig.source(), *sources], **{"subscriptions": EVERYTHING} | settings)


@pytest.fixture
def bot(rig):
    rig.archive.add(SECRET_LIST, SECRET.opened("cy", rig.ago(hours=2)))
    start(rig, rig.source(SECRET_LIST, name="inbox", private=True), access=ACCESS)
    rig.mail(OPEN.opened("cy", rig.ago(hours=3)))
    return rig


def all_text(bot, channel=CHANNEL):
    return "\n".join(map(text_of, bot.slack.channels[channel].posts.values()))


@pytest.mark.parametrize(
    "changed",
    [
        {"address": "other@widget.apache.org", "name": "inbox"},
        {"address": "other@widget.apache.org", "name": "inbox", "private": False},
        {"address": SECRET_LIST, "name": "renamed"},
        {"address": SECRET_LIST, "name": "inbox"},
    ],
)
def test_no_change_to_a_source_publishes_what_it_fed(bot, changed):
    start(bot, bot.source(**changed)).pull()
    assert "no mail about" in bot.slash("acme/vault#7")


def test_swapping_the_names_of_a_private_and_a_public_source_changes_nothing(bot):
    swapped = [bot.source(name="inbox"), bot.source(SECRET_LIST, name=LIST, private=True)]
    bot.start(sources=swapped, subscriptions=EVERYTHING).pull()
    assert ("no mail about" in bot.slash("acme/vault#7"), "Fix a leak" in bot.slash("1")) == (True, True)


def test_saying_that_the_same_source_is_public_or_private_applies_to_its_old_mail(bot):
    assert "exploit" in start(bot, bot.source(SECRET_LIST, name="inbox", private=False)).slash("7")
    assert "exploit" not in start(bot, bot.source(SECRET_LIST, name="inbox", private=True)).slash("7")


def test_a_queued_digest_is_made_afresh_when_access_is_revoked(bot):
    bot.queue()
    start(bot).send()
    assert all_text(bot) == ""
    (overview,) = bot.post()
    assert "Fix a leak" in text_of(overview)
    assert ("vault" not in all_text(bot), bot.problems()) == (True, {})


def test_the_rest_of_a_thread_is_withheld_too_and_its_public_news_kept(bot):
    bot.post()
    bot.clock.advance(days=1)
    bot.archive.add(SECRET_LIST, Pull(8, "Second secret", "acme/vault").closed("bo", bot.clock.now()))
    bot.mail(Pull(2, "Drop the cache").closed("bo", bot.clock.now()))
    bot.queue()
    bot.sender.step()
    start(bot).send()
    assert "Drop the cache" not in all_text(bot)
    bot.next_morning()
    assert ("Second secret" in all_text(bot), "Drop the cache" in all_text(bot)) == (False, True)


def test_a_queued_answer_and_a_followed_card_do_not_outlive_access(bot):
    bot.slash("follow 7")
    bot.slack.fail("message_limit_exceeded")
    bot.mention("7")
    start(bot).pull()
    bot.send()
    assert "exploit" not in all_text(bot)
    assert "no longer followed" in all_text(bot)


def test_no_setting_or_error_names_a_hidden_repository(bot):
    bot.slash("subscribe vault widget")
    start(bot, rules={"aliases": {"acme/old-name": "acme/vault"}}).pull()
    replies = [bot.slash(command) for command in ("settings", "unsubscribe x", "subscribe acme/old-name")]
    assert "(private or unknown)" in replies[0]
    assert "vault" not in " ".join(replies)


@pytest.mark.parametrize(
    "command",
    [
        *(
            "settings exclude repo NAME",
            "settings include repo acme/NAME",
            "subscribe NAME",
            "unsubscribe NAME",
        ),
        *(
            "queue NAME",
            "queue repo:NAME",
            "status NAME#7",
            "find patch repo:acme/NAME",
            "changes NAME since v1.0",
        ),
    ],
)
def test_no_reply_confirms_a_guessed_name(bot, command):
    replies = []
    for name in ("vault", "vbult"):
        start(bot, access=ACCESS, subscriptions=[])
        for setting_up in ("unsubscribe", "subscribe widget vault", "settings exclude repo vault"):
            bot.slash(setting_up)
        replies.append(
            start(bot, subscriptions=[]).slash(command.replace("NAME", name)).replace(name, "NAME")
        )
        bot.clock.advance(minutes=2)
    assert replies[0] == replies[1]


@pytest.mark.parametrize("channel", [CHANNEL, "C0TEAM"])
def test_a_catch_up_in_a_channel_does_not_use_up_the_private_news(bot, channel):
    secret_source = bot.source(SECRET_LIST, name="inbox", private=True)
    start(bot, secret_source, access=[{"repos": ["acme/*"], "users": ["U0ANA"]}])
    bot.mail(SECRET.merged("bo", bot.ago(minutes=1)), to=SECRET_LIST)
    assert "exploit" not in bot.mention("catchup", channel=channel)
    assert "exploit" in bot.slash("catchup", channel=channel)
    assert "exploit" not in bot.slash("catchup", channel=channel)
    assert "exploit" in bot.dm("catchup")


def test_a_warning_does_not_name_a_private_source(bot):
    bot.clock.advance(hours=2)
    assert "a private source was last read 2 hours ago" in bot.slash("queue")


def test_a_private_notice_about_no_pull_request_neither_hides_nor_reveals(bot):
    for repo in ("apache/widget", "acme/unheard-of"):
        notice = mail(
            "GitHub <notifications@github.com>", f"[{repo}] Run failed: CI - main", "Failed.", bot.ago()
        )
        bot.mail(notice, to=SECRET_LIST)
    assert "Fix a leak" in bot.slash("1", channel="C0TEAM")
    assert "unheard" not in bot.slash("99", channel="C0TEAM")


def test_a_public_repository_that_private_mail_hides_is_warned_of_and_can_be_shown_again(bot):
    bot.mail(OPEN.comment("bo", bot.clock.now(), "Please add a test."), to=SECRET_LIST)
    assert "public and private mail is hidden here" in bot.slash("queue")
    assert any("everyone = true" in finding for finding in bot.findings())
    start(bot, access=[{"repos": ["apache/widget"], "everyone": True}])
    assert "Fix a leak" in bot.slash("queue")
    assert "no mail about" in bot.slash("acme/vault#7")


@pytest.mark.parametrize(
    "command",
    ["unsubscribe", "subscribe widget", "settings issues on", "snooze 1", "follow 1", "iam cy", "daily"],
)
def test_somebody_from_another_workspace_changes_nothing(bot, command):
    assert bot.mention(command, user="UXEVE").startswith("Only members of this workspace")
    assert "Fix a leak" in bot.mention("1", user="UXEVE")


def test_all_that_a_channel_has_moves_with_its_id(bot):
    bot.post()
    for command in ("follow 7", "snooze 1", "subscribe widget"):
        bot.slash(command)
    bot.post()
    bot.answered(bot.slack.change_channel_id(CHANNEL, "C0SHARED"))
    start(bot, bot.source(SECRET_LIST, name="inbox", private=True), access=ACCESS)
    assert "Fix a leak" in bot.slash("snooze", channel="C0SHARED")
    bot.archive.add(SECRET_LIST, SECRET.merged("bo", bot.clock.now()))
    digests = bot.next_morning(OPEN.merged("bo", bot.clock.now()), channel="C0SHARED")
    assert [text_of(digest).splitlines()[1][:8] for digest in digests] == ["2 merged", "1 merged"]
    assert ("No longer followed" in all_text(bot, "C0SHARED"), bot.problems()) == (True, {})
