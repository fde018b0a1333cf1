import re
from datetime import timedelta

import pytest

from bot.app.post.sender import Sender
from bot.render.message import plain
from bot.render.output.slack import to_slack
from bot.slack.api import SlackApi
from bot.store import outbox
from bot.store.lease import lease_on
from bot.store.outbox import Post
from tests.doubles.emulator import SLACK_SEED, emulator
from tests.doubles.slack import text_of
from tests.doubles.slack.error_codes import NO_THREAD
from tests.mails import Pull
from tests.rig import CHANNEL, SUBSCRIPTION

UNSURE = [
    "drop-before-accept",
    "drop-after-accept",
    "cut-body",
    "500",
    "502-html",
    "500-after-accept",
    "internal_error-after-accept",
    "429",
]


def queue_thread(rig, channel=CHANNEL):
    def post(text, **where):
        return Post(f"{channel}:{text}", channel, to_slack([plain(text)])[0], **where)

    parent = post("parent")
    with rig.ctx.db.write() as tx:
        outbox.add(
            tx, [parent, post("one", parent=parent.key), post("two", parent=parent.key)], rig.clock.now()
        )


def threads(rig, channel=CHANNEL):
    return [(text_of(message), rig.thread_text(message, channel)) for message in rig.slack.messages(channel)]


@pytest.mark.parametrize("fault", UNSURE)
def test_each_part_arrives_once_whatever_befalls_its_request(rig, fault):
    queue_thread(rig.start())
    rig.slack.page_size = 1
    for calls_that_pass in (0, 1):
        rig.slack.fail(fault, after=calls_that_pass)
    rig.slack.fail("500", method="conversations.history")
    rig.send()
    assert rig.slack.faults_fired >= 2
    assert threads(rig) == [("parent", "one\ntwo")]


def test_a_half_posted_thread_is_finished_after_a_restart(rig):
    queue_thread(rig.start())
    rig.slack.fail("drop-after-accept", after=1)
    rig.sender.drain(timedelta(seconds=5))
    assert threads(rig) == [("parent", "one")]
    rig.start().send()
    assert threads(rig) == [("parent", "one\ntwo")]


def test_replies_to_a_deleted_parent_do_not_spill_into_the_channel(rig):
    queue_thread(rig.start())
    rig.sender.step()
    rig.slack.delete(CHANNEL, rig.slack.messages(CHANNEL)[0]["ts"])
    rig.send()
    assert threads(rig) == []
    assert [method for method, _ in rig.slack.calls].count("chat.postMessage") == 2


@pytest.mark.parametrize(
    ("harm", "repair", "fix"), [("archive", "unarchive", "Unarchive"), ("kick", "invite", "/invite")]
)
def test_a_closed_channel_holds_up_no_other_and_loses_nothing(rig, harm, repair, fix):
    queue_thread(rig.start())
    queue_thread(rig, "C0TEAM")
    getattr(rig.slack, harm)(CHANNEL)
    rig.send()
    assert (threads(rig), threads(rig, "C0TEAM")) == ([], [("parent", "one\ntwo")])
    assert fix in rig.problems()[f"outbox {CHANNEL}"]
    getattr(rig.slack, repair)(CHANNEL)
    rig.clock.advance(minutes=3)
    rig.send()
    assert (threads(rig), rig.problems()) == ([("parent", "one\ntwo")], {})


def test_digests_do_not_pile_up_behind_a_revoked_token(rig):
    rig.start().mail(Pull(1).opened("cy", rig.ago(hours=1)))
    rig.post()
    rig.slack.revoke()
    for number in range(2, 6):
        assert rig.next_morning(Pull(number).merged("bo", rig.clock.now())) == []
    assert "SLACK_BOT_TOKEN" in rig.problems()[f"outbox {CHANNEL}"]
    rig.slack.restore()
    posted = rig.start().post() + rig.post()
    assert [re.search(r"\d merged", text_of(message))[0] for message in posted] == ["1 merged", "3 merged"]


def test_mending_a_wrong_channel_id_brings_the_overview(rig):
    rig.start(subscriptions=[SUBSCRIPTION | {"channel": "C0TYPO"}]).mail(
        Pull(1).opened("cy", rig.ago(hours=1))
    )
    assert rig.post() == []
    (overview,) = rig.start().post()
    assert "where things stand" in text_of(overview)
    assert rig.problems() == {}


def test_moving_out_of_an_archived_channel_loses_no_news(rig):
    rig.start().mail(Pull(1).opened("cy", rig.ago(hours=1)))
    rig.post()
    rig.slack.archive(CHANNEL)
    for number in (2, 3):
        rig.next_morning(Pull(number).merged("bo", rig.clock.now()), days=8)
    (digest,) = rig.start(subscriptions=[SUBSCRIPTION | {"channel": "C0TEAM"}]).post("C0TEAM")
    assert "2 merged · since Tue 19 May · from 2 mails" in text_of(digest)
    assert rig.problems() == {}


def test_what_was_set_up_in_a_channel_ends_once_it_has_been_closed_for_a_week(rig):
    rig.start().mail(Pull(1).opened("cy", rig.ago(hours=1)))
    for command in ("follow 1", "subscribe widget"):
        rig.slash(command, channel="C0TEAM")
    rig.slack.archive("C0TEAM")
    rig.next_morning()
    rig.next_morning(days=6)
    assert list(rig.problems()) == ["outbox C0TEAM"]
    for _ in range(2):
        rig.next_morning(days=2)
        assert rig.problems() == {}
    assert "no subscription" in rig.slash("settings", channel="C0TEAM")


def test_blocks_that_slack_refuses_are_sent_as_text(rig):
    queue_thread(rig.start())
    rig.slack.fail("msg_blocks_too_long")
    rig.send()
    assert threads(rig) == [("parent", "one\ntwo")]
    assert "blocks" not in rig.slack.messages(CHANNEL)[0]


@pytest.mark.parametrize("code", NO_THREAD)
def test_a_reply_that_cannot_go_in_its_thread_goes_in_the_channel(rig, code):
    queue_thread(rig.start())
    rig.slack.fail(code, after=1)
    rig.send()
    assert threads(rig) == [("parent", "two"), ("one", "")]


def test_only_the_holder_of_the_lease_sends(rig):
    queue_thread(rig.start())
    other = lease_on(rig.ctx.db)
    assert other.hold()
    rig.send()
    other.release()
    assert threads(rig) == []


def test_posting_and_recovery_work_against_the_independent_emulator(rig, tmp_path):
    channel, pull = "C000000001", Pull(1, "Fix a leak")
    rig.start(subscriptions=[SUBSCRIPTION | {"channel": channel}])
    rig.mail(pull.opened("cy", rig.ago(hours=2)), pull.merged("bo", rig.ago(hours=1)))
    rig.queue()
    with emulator("slack", SLACK_SEED, tmp_path) as url:
        api, lease = SlackApi(f"{url}/api/", "xoxb-test", timeout=20), lease_on(rig.ctx.db)
        with rig.ctx.db.write() as tx:  # as if a process had died just after Slack accepted the first part
            (first,) = outbox.next_per_channel(tx)
            outbox.claim(tx, first, look_at=rig.clock.now())
        api.post(channel, first.post.content, first.post.key, None)
        Sender(rig.ctx, api, lease).drain(timedelta(seconds=90))
        lease.release()
        (parent,) = api.client.conversations_history(channel=channel)["messages"]
        _, reply = api.client.conversations_replies(channel=channel, ts=parent["ts"])["messages"]
    assert text_of(parent).startswith("widget · where things stand\n1 merged")
    assert text_of(reply) == "🟣 Merged\n• #1 Fix a leak"
