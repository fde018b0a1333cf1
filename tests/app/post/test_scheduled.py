from datetime import timedelta

from bot.app.ingest.import_files import import_paths
from bot.app.post.round import compose_if_due, post_due, queue_post
from bot.app.post.scheduled import scheduled_posts
from bot.app.query.digest import make_digest
from tests.doubles.slack import text_of
from tests.mails import Pull, human, mbox
from tests.rig import CHANNEL, LIST, SUBSCRIPTION

LEAK, DOCS = Pull(1, "Fix a leak"), Pull(2, "Document sinks")


def facts(message):
    return message["metadata"]["event_payload"]


def begun(rig, **settings):
    """A subscription that has had its overview."""
    rig.start(**settings).mail(LEAK.opened("cy", rig.ago(hours=30), "Closes the handle on error."))
    (overview,) = rig.post()
    return overview


def test_a_new_subscription_opens_with_one_overview_once_its_mail_is_in(rig):
    rig.start()
    assert rig.post() == []
    assert text_of(begun(rig)).splitlines() == [
        "widget · where things stand",
        "1 active: 1 for reviewers",
        "👀 Nobody has it, oldest first",
        "• #1 Fix a leak · by cy · 1 day",
        "1 opened · in the last 7 days · from 1 mail in all",
        "[Mine] [Queue]",
    ]
    assert rig.post() == []


def test_a_backfill_that_keeps_failing_holds_the_overview_for_an_hour_at_most(rig):
    rig.start().archive.add(LIST, DOCS.opened("ana", rig.ago(days=80)), LEAK.opened("cy", rig.ago(hours=2)))
    rig.archive.fail("5xx", on="2026-02", times=None)
    assert (len(rig.pull()), rig.post()) == (1, [])
    rig.clock.advance(hours=1)
    rig.pull()
    assert "has not been read in full yet" in text_of(rig.post()[0])


def test_a_digest_is_one_message_with_cards_and_merges_in_its_thread(rig):
    begun(rig)
    rig.clock.advance(hours=20)
    (digest,) = rig.next_morning(
        LEAK.review("bo", rig.ago(hours=5), "Please close it in a finally block.", "This needs a test."),
        LEAK.comment("cy", rig.ago(hours=3), "Done. @bo should the test cover sockets too?"),
        DOCS.opened("ana", rig.ago(hours=4)),
        DOCS.closed("bo", rig.ago(hours=1)),
        DOCS.commit("bo", rig.ago(hours=1)),
        human(rig.ago(hours=1)),
        days=0,
    )
    assert text_of(digest).splitlines() == [
        "widget · Wed 20 May",
        "1 active: 1 for reviewers",
        "💬 Under discussion",
        "• #1 Fix a leak · 3 comments by bo and cy",
        "1 merged · 1 opened · from 5 mails",
        "[Mine] [Queue]",
    ]
    assert rig.thread_text(digest).splitlines() == [
        "#1 Fix a leak · by cy · opened Mon 18 May",
        "Closes the handle on error.",
        "Probably waiting on bo · cy asked, no reply seen · since today",
        "cy: “Done. @bo should the test cover sockets too?” ↗ · no reply",
        "Since yesterday: bo 2 comments, cy 1",
        "[Nudge] [Assign…] [Follow] [Snooze]",
        "🟣 Merged",
        "• #2 Document sinks",
    ]
    posts = [payload for method, payload in rig.slack.calls if method == "chat.postMessage"]
    assert {(post["unfurl_links"], post["unfurl_media"]) for post in posts} == {(False, False)}


def test_chatter_and_repeats_get_no_post_and_count_in_the_next_digest(rig):
    overview = begun(rig)
    chatter = (
        LEAK.comment("github-actions[bot]", rig.clock.now(), "Thanks for this!"),
        LEAK.opened("cy", rig.clock.now()),
    )
    assert rig.next_morning(*chatter) == []
    (digest,) = rig.next_morning(LEAK.merged("bo", rig.clock.now()))
    assert (facts(digest)["after"], facts(digest)["mails"]) == (facts(overview)["through"], "3")


def test_late_mail_is_news_whatever_its_date(rig):
    begun(rig)
    (digest,) = rig.next_morning(DOCS.merged("bo", rig.ago(days=4)))
    assert "#2 Document sinks" in rig.thread_text(digest)


def test_an_import_is_news_only_if_it_is_under_a_day_old(rig, tmp_path):
    begun(rig)
    path = tmp_path / "old.mbox"
    path.write_bytes(mbox([DOCS.merged("bo", rig.ago(days=2)), Pull(3).merged("bo", rig.ago(hours=2))]))
    import_paths(rig.ctx, [path])
    (digest,) = rig.next_morning()
    assert "1 merged · from 1 mail" in text_of(digest)
    assert "#3" in rig.thread_text(digest)


def test_downtime_gives_one_catch_up_digest(rig):
    begun(rig)
    (digest,) = rig.next_morning(DOCS.merged("bo", rig.clock.now() + timedelta(days=2)), days=5)
    assert "1 merged · since Tue 19 May" in text_of(digest)
    assert rig.post() == []


def test_a_holiday_is_skipped_and_its_news_kept(rig):
    begun(rig, subscriptions=[SUBSCRIPTION | {"holidays": ["2026-05-20"]}])
    assert rig.next_morning(LEAK.merged("bo", rig.clock.now())) == []
    (digest,) = rig.next_morning()
    assert "1 merged" in text_of(digest)


def test_a_source_that_is_behind_never_looks_like_a_quiet_day(rig):
    begun(rig)
    rig.archive.fail("5xx", times=None)
    (digest,) = rig.next_morning()
    warning = "Mail may be missing: github@widget.apache.org was last read 1 day ago."
    assert warning in text_of(digest)
    for question in ("status 1", "status 99", "queue", "digest", "weekly"):
        assert warning in rig.slash(question)


def test_the_cursor_belongs_to_the_name_and_not_to_the_channel(rig):
    begun(rig)
    rig.start(subscriptions=[SUBSCRIPTION | {"channel": "C0TEAM"}])
    (digest,) = rig.next_morning(LEAK.merged("bo", rig.clock.now()), channel="C0TEAM")
    assert text_of(digest).startswith("widget · Wed 20 May")


def test_two_processes_that_see_one_slot_queue_one_digest(rig):
    begun(rig)
    rig.clock.advance(days=1)
    rig.mail(LEAK.merged("bo", rig.ago(hours=1)))
    (scheduled_post,) = scheduled_posts(rig.ctx)
    first, second = compose_if_due(rig.ctx, scheduled_post), compose_if_due(rig.ctx, scheduled_post)
    assert queue_post(rig.ctx, first)
    rig.clock.advance(seconds=2)
    assert not queue_post(rig.ctx, second)


def test_one_repository_feeds_several_team_channels(rig):
    team = SUBSCRIPTION | {"name": "docs", "channel": "C0TEAM", "include": {"titles": ["^doc"]}}
    begun(rig, subscriptions=[SUBSCRIPTION | {"exclude": {"titles": ["^doc"]}}, team])
    (digest,) = rig.next_morning(LEAK.merged("bo", rig.clock.now()), DOCS.merged("bo", rig.clock.now()))
    theirs = rig.whole_text(rig.slack.messages("C0TEAM")[-1], "C0TEAM")
    assert "#1" in rig.whole_text(digest)
    assert "#2" not in rig.whole_text(digest)
    assert "#1" not in theirs
    assert "#2" in theirs


def test_only_an_author_with_no_earlier_pull_request_is_a_newcomer(rig):
    earlier = Pull(9).opened("ana", rig.ago(days=400))
    rig.start(sources=[rig.source(backfill_days=500)]).mail(
        earlier, LEAK.opened("cy", rig.ago(days=1)), DOCS.opened("ana", rig.ago(days=2))
    )
    assert "• #1 Fix a leak · by cy, first PR · 1 day\n• #2 Document sinks · by ana ·" in text_of(
        rig.post()[0]
    )


def test_the_weekly_review_keeps_its_own_schedule(rig):
    begun(rig, subscriptions=[SUBSCRIPTION | {"schedule": "0 9 1 1 *", "weekly": "0 9 * * thu"}])
    assert rig.next_morning(LEAK.merged("bo", rig.clock.now())) == []
    (review,) = rig.next_morning()
    assert "• Opened: 1\n• Merged: 1\n• Closed, no merge seen: 0" in text_of(review)
    assert "Covers 14 May 2026 to 21 May 2026" in text_of(review)


def test_a_thousand_mail_day_fits_a_screen_and_a_short_thread(rig):
    begun(rig)
    now, mails = rig.clock.now(), []
    for number in range(10, 260):
        pull = Pull(
            number, f"Rework the part of the pipeline that deals with case number {number} and its kin"
        )
        mails += [
            pull.opened("cy", now),
            pull.review("bo", now + timedelta(hours=1), "Why?", "Please test it."),
        ]
        last = (
            pull.merged("bo", now + timedelta(hours=3))
            if number % 3
            else pull.opened("cy", now + timedelta(hours=3))
        )
        mails += [pull.comment("cy", now + timedelta(hours=2), "Done."), last]
    (digest,) = rig.next_morning(*mails)
    assert "from 1,000 mails" in text_of(digest)
    assert len(text_of(digest).splitlines()) <= 20
    assert len(rig.slack.thread(CHANNEL, digest["ts"])) <= 8


def test_hostile_mail_stays_text_on_every_surface(rig):
    nasty = "<!channel> @here <https://evil.example|click> ``` \x1b[2J \u202e"
    pull = Pull(5, nasty)
    rig.start().mail(
        pull.opened("cy", rig.ago(hours=5), nasty), pull.comment("bo", rig.ago(hours=4), f"{nasty} " * 2000)
    )
    rig.mail(pull.comment("cy", rig.ago(hours=3), f"@bo is {nasty} fine?"))
    rig.post()
    rig.slash("iam bo")
    for question in (
        "status 5",
        "digest",
        "queue",
        "find click",
        "mine",
        "weekly",
        "follow 5",
        f"find {nasty}",
    ):
        rig.mention(question)
    rig.answered(rig.slack.open_home())
    shown = [*rig.slack.channels[CHANNEL].posts.values(), rig.slack.homes["U0ANA"]]
    ours = [message for message in shown if message.get("user") != "U0ANA"]
    assert sum("<!channel> @here" in text_of(message) for message in ours) >= 8
    assert not any(mark in text_of(message) for message in ours for mark in "\x1b\u202e")


def test_an_error_in_one_subscription_holds_up_no_other(rig, monkeypatch):
    other = SUBSCRIPTION | {"name": "other", "channel": "C0TEAM"}
    rig.start(subscriptions=[SUBSCRIPTION, other]).mail(Pull(1).opened("cy", rig.ago(hours=1)))

    def fail_for_the_first(ctx, load_input, audience):
        if audience.conversation_id == CHANNEL:
            raise ValueError("broken")
        return make_digest(ctx, load_input, audience)

    monkeypatch.setattr("bot.app.post.scheduled.make_digest", fail_for_the_first)
    broken, working = post_due(rig.ctx)
    assert isinstance(broken.error, ValueError)
    assert not broken.queued
    assert working.queued
