from datetime import timedelta

import pytest

from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import SUBSCRIPTION

SECRET_LIST = "private@vault.example.org"
OPEN, SECRET = Pull(1, "Fix a leak"), Pull(7, "WIDGET-7: Patch the exploit", "acme/vault")
QUESTIONS = [
    *("status 7", "status vault#7", "status acme/vault#7", "status WIDGET-7", "7 in vault", "status 1"),
    *("queue", "stale 1h", "find exploit", "digest", "weekly", "mine", "follow acme/vault#7", "snooze 7"),
    *("subscribe vault", "subscribe vaulx", "subscribe daily", "unsubscribe", "unfollow acme/vault#7"),
    *("threads 7", "7 since monday", "turn acme/vault#7 author", "turn 7 undo", "claim 7", "unclaim 7"),
    *("reviewers 7", "reviewers 1", "catchup 3d", "changes", "report", "queue vault", "threads WIDGET-7"),
    *("what is open in vault?", "how is 7 going?", "is anybody working on the exploit?"),
]


def start(rig, **settings):
    return rig.start(
        sources=[rig.source(), rig.source(SECRET_LIST, private=True)],
        subscriptions=[SUBSCRIPTION | {"repos": ["*"]}],
        access=[{"repos": ["acme/*"], "channels": ["C0TEAM"], "users": ["U0BO"]}],
        **settings,
    )


@pytest.fixture
def bot(rig):
    start(rig).mail(OPEN.opened("cy", rig.ago(hours=3)))
    return rig


def reveal(bot):
    twin = Pull(1, "Hidden twin", "acme/vault")
    bot.mail(SECRET.opened("cy", bot.clock.now()), twin.opened("cy", bot.clock.now()), to=SECRET_LIST)


def test_to_an_outsider_a_private_repository_is_one_never_seen(bot):
    def answers():
        asked = ["iam cy", *QUESTIONS]
        batches = asked[:15], asked[15:30], asked[30:]  # within the limit on questions
        return [reply for batch in batches for reply in map(start(bot).slash, batch)]

    began, before = bot.clock.now(), answers()
    bot.clock.time = began - timedelta(minutes=30)
    reveal(bot)
    bot.clock.time = began
    start(bot).pull()
    assert answers() == before
    assert "Patch the exploit" in bot.slash("7", user="U0BO")
    assert "from 1 mail in all" in text_of(bot.post()[0])


def test_a_listed_channel_or_user_sees_it(bot):
    reveal(bot)
    assert "Patch the exploit" in bot.mention("7", channel="C0TEAM")
    assert "Patch the exploit" in bot.dm("7", user="U0BO")
    assert "Patch the exploit" in bot.slash("7", user="U0BO")


def test_a_listed_user_cannot_bring_it_into_an_unlisted_channel(bot):
    reveal(bot)
    assert "no mail about #7" in bot.mention("7", user="U0BO")
    assert "no mail about #7" in bot.slash("follow 7", user="U0BO")
    assert bot.slash("subscribe vault", user="U0BO").startswith("None of my sources")


def test_it_stays_private_after_its_source_and_its_access_are_removed(bot):
    reveal(bot)
    bot.slash("follow 7", channel="C0TEAM")
    bot.mail(SECRET.comment("bo", bot.clock.now(), "This also arrives on a public list."))
    bot.send()
    bot.start().mail(SECRET.comment("bo", bot.clock.now(), "The key is in the logs."))
    assert "no mail about" in bot.mention("acme/vault#7", channel="C0TEAM")
    assert "key is in the logs" not in bot.thread_text(bot.slack.messages("C0TEAM")[0], "C0TEAM")
