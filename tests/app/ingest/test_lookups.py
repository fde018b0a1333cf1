import pytest

from bot.app.handlers.dispatch import LOOKING
from bot.app.ingest import archive_lookup
from bot.app.ingest.pull import pull_source
from tests.doubles.slack import text_of, wait_for
from tests.mails import Pull
from tests.rig import LIST

OLD = Pull(1234, "Fix a leak")


def searches(rig):
    return [params for params in rig.archive.asked("stats") if "q" in params]


@pytest.mark.parametrize("channel", ["C0REVIEWS", "C0TEAM"])
def test_an_old_pull_request_is_answered_from_an_empty_database(rig, channel):
    rig.start().archive.add(
        LIST,
        OLD.opened("cy", rig.ago(days=400)),
        OLD.closed("bo", rig.ago(days=390)),
        OLD.commit("bo", rig.ago(days=390)),
        Pull(12345).opened("ana", rig.ago(days=300)),
    )
    reply = rig.mention("status of #1234", channel=channel)
    assert reply.startswith("#1234 Fix a leak · by cy")
    assert "Merged" in reply


def test_a_miss_is_remembered_for_a_while(rig):
    rig.start().slash("status 99")
    asked = len(searches(rig))
    rig.start().slash("status 99")
    assert len(searches(rig)) == asked > 0
    rig.clock.advance(hours=7)
    rig.slash("status 99")
    assert len(searches(rig)) > asked


def test_a_slow_look_up_is_acknowledged_and_says_so_first(rig):
    rig.start(notice_after=0.05).archive.add(LIST, OLD.opened("cy", rig.ago(days=400)))
    with rig.archive.lock:  # the archive cannot answer until this is let go
        asked = rig.slack.slash("status 1234")
        wait_for(lambda: asked.responses)
    wait_for(lambda: len(asked.responses) == 2)
    assert [text_of(reply).split(" · ")[0] for reply in asked.responses] == [LOOKING, "#1234 Fix a leak"]


def test_an_archive_that_is_down_is_not_taken_for_a_miss(rig):
    rig.start().archive.add(LIST, OLD.opened("cy", rig.ago(days=400)))
    rig.archive.fail("5xx", times=None)
    assert archive_lookup.UNSEARCHED in rig.slash("status 1234")
    rig.archive.heal()
    assert "by cy" in rig.slash("status 1234")


def only_pull(rig, *mails):
    """Pull, without the jobs that follow."""
    rig.archive.add(LIST, *mails)
    pull_source(rig.ctx, rig.ctx.config.sources[0])


def test_a_missing_opening_is_found_in_the_background_and_is_not_news(rig):
    only_pull(
        rig.start(),
        OLD.opened("cy", rig.ago(days=200)),
        OLD.comment("bo", rig.ago(hours=30), "Please rebase."),
    )
    rig.post()
    assert "by cy" not in rig.slash("find leak")
    rig.pull()
    assert "by cy" in rig.slash("find leak")
    assert rig.next_morning() == []


def test_a_look_up_that_outruns_the_poll_hides_nothing_from_the_digest(rig):
    rig.start().mail(Pull(1).opened("ana", rig.ago(days=20)))
    rig.post()
    rig.clock.advance(days=3)
    rig.archive.add(LIST, OLD.opened("cy", rig.ago(days=200)), OLD.merged("bo", rig.ago(days=2)))
    assert "Merged" in rig.slash("status 1234")
    assert "1 merged · since Tue 19 May · from 1 mail" in text_of(rig.next_morning()[0])


def test_a_late_comment_on_what_was_merged_before_the_backfill_does_not_leave_it_stale(rig):
    merged = OLD.opened("cy", rig.ago(days=400)), OLD.commit("bo", rig.ago(days=390))
    only_pull(
        rig.start(sources=[rig.source(backfill_days=90)]),
        *merged,
        OLD.comment("bo", rig.ago(days=45), "Why?"),
    )
    assert "may have ended" in rig.slash("stale")
    rig.pull()
    assert "#1234" not in rig.slash("stale")
