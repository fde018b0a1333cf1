import re
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from bot.errors import SourceError
from bot.sources.ponymail import PonyMail
from tests.clocks import FakeClock
from tests.doubles.ponymail import PonyMailDouble
from tests.mails import Pull
from tests.sources.reader import note

LIST = "github@widget.apache.org"


@pytest.fixture
def source(http, clock, archive):
    def make(days=90, address=LIST, http=http):
        return PonyMail(http, clock, url=archive.url, address=address, backfill_days=days)

    return make


@pytest.fixture
def settled(archive, reader, source):
    """A list whose first pull is over."""
    archive.add(LIST, note(0, days=2), note(1, minutes=10))
    reader.pull(source())
    archive.requests.clear()
    return source()


def test_backfill_is_newest_first_by_mbox_with_progress(archive, reader, source):
    archive.add(LIST, *(note(n, hours=4 * n + 1) for n in range(600)))
    assert reader.pull(source()) == list(range(540))
    assert len(archive.requests) < 20
    done = [batch.progress[0] for batch in reader.batches if batch.progress]
    assert done == sorted(done)
    assert reader.batches[-1].progress == (90, 90)


def test_a_short_backfill_asks_only_for_its_days_and_can_be_lengthened(clock, archive, reader, source):
    archive.add(LIST, *(note(n, hours=6 * n + 1) for n in range(60)))
    assert reader.pull(source(days=3)) == list(range(12))
    assert {asked["d"] for asked in archive.asked("mbox")} == {"dfr=2026-05-16|dto=2026-05-19"}
    clock.advance(hours=2)
    assert reader.pull(source(days=3)) == []
    assert reader.pull(source(days=5)) == list(range(12, 20))
    assert reader.news == []


@pytest.mark.parametrize("minutes", [5, 61, 60 * 24 * 20])
def test_a_poll_that_finds_nothing_is_one_request(clock, archive, reader, settled, minutes):
    clock.advance(minutes=minutes)
    assert reader.pull(settled) == []
    assert len(archive.requests) == 1


def test_a_poll_fetches_only_what_is_new(clock, archive, reader, settled):
    clock.advance(minutes=5)
    (name,) = archive.add(LIST, note(2, clock.now()))
    assert reader.pull(settled) == [2]
    assert [request.params.get("id") for request in archive.requests] == [None, name]


@pytest.mark.parametrize("busy", [False, True])
def test_late_mail_is_found_by_the_next_poll(clock, archive, reader, settled, monkeypatch, busy):
    monkeypatch.setattr("bot.sources.ponymail.source._BUSY", 1 if busy else 100)
    for _ in range(2):
        clock.advance(hours=3)
        reader.pull(settled)
    assert (archive.asked("stats")[-1]["d"] == "lte=1d") is busy
    archive.add(LIST, note(2, days=5))
    clock.advance(minutes=5)
    assert reader.pull(settled) == reader.news == [2]


def test_late_mail_on_a_list_that_has_been_quiet_for_days_is_found_too(clock, archive, reader, settled):
    for pause in ({"days": 3}, {"minutes": 5}):
        clock.advance(**pause)
        reader.pull(settled)
    archive.add(LIST, note(2, clock.now(), hours=30))
    assert reader.pull(settled) == reader.news == [2]


def test_downtime_is_covered_by_mbox(clock, archive, reader, settled):
    clock.advance(days=45)
    archive.add(LIST, *(note(n, clock.now(), hours=4 * n) for n in range(2, 280)))
    reader.pull(settled)
    assert reader.news == list(range(2, 280))
    assert len(archive.requests) < 10


def test_the_servers_clock_sets_the_watermark(http, clock, reader):
    with PonyMailDouble(FakeClock()) as archive:
        source = PonyMail(http, clock, url=archive.url, address=LIST, backfill_days=1)
        archive.add(LIST, note(0, hours=1))
        reader.pull(source)
        archive.clock.advance(days=9)
        archive.add(LIST, note(1, archive.clock.now(), days=8))
        assert reader.pull(source) == [1]


def test_future_dated_mail_is_taken_once_and_hides_nothing(clock, archive, reader, source):
    archive.add(LIST, note(0, days=-400))
    assert reader.pull(source()) == [0]
    for number, days in ((1, -30), (2, 0)):
        clock.advance(minutes=5)
        archive.add(LIST, note(number, clock.now(), days=days))
        assert reader.pull(source()) == [number]
    assert reader.news == [1, 2]


@pytest.mark.parametrize("cap", [4, 5000])
def test_no_boundary_second_is_lost(archive, reader, source, cap):
    archive.cap = cap
    midnights = [datetime(2026, month, day, tzinfo=UTC) for month in (3, 4, 5) for day in (1, 2, 10)]
    moments = [(at, seconds) for at in midnights for seconds in (-1, 0, 1, 2)]
    archive.add(LIST, *(note(n, at, seconds=seconds) for n, (at, seconds) in enumerate(moments)))
    reader.pull(source())
    assert set(reader.notes) == set(range(len(moments)))


@pytest.mark.parametrize("minutes_apart", [1, 200])
def test_a_capped_listing_loses_nothing(clock, archive, reader, source, minutes_apart):
    archive.add(LIST, *(note(n, minutes=minutes_apart * (n + 1)) for n in range(80)))
    archive.cap = 25
    reader.pull(source())
    assert set(reader.notes) == set(range(80))
    clock.advance(minutes=minutes_apart * 81)
    archive.add(LIST, *(note(80 + n, clock.now(), minutes=minutes_apart * n) for n in range(80)))
    archive.fail("cut", on="mbox")
    reader.pull(source())
    assert reader.news == list(range(80, 160))
    archive.requests.clear()
    clock.advance(hours=1)
    assert reader.pull(source()) == []
    assert len(archive.requests) == 1


@pytest.mark.parametrize("at", [0.5, 0.98, 0.999])
def test_a_day_that_neither_listing_nor_mbox_gives_whole_is_an_error(archive, reader, source, at):
    archive.add(LIST, *(note(n, minutes=n + 1) for n in range(60)))
    archive.cap = 25
    archive.fail("cut", on="mbox", times=None, at=at)
    with pytest.raises(SourceError, match="only part of the mail"):
        reader.pull(source())
    archive.heal()
    reader.pull(source())
    assert set(reader.notes) == set(range(60))


def test_mail_that_only_an_mbox_gave_is_not_new_when_it_is_listed(clock, archive, reader, source):
    archive.add(LIST, *(note(n, minutes=n + 1) for n in range(60)))
    archive.cap = 25
    reader.pull(source())
    archive.cap = 5000
    clock.advance(hours=1)
    assert reader.pull(source()) == []


def test_more_mail_in_one_second_than_the_cap(archive, reader, source):
    archive.add(LIST, *(note(n, minutes=1) for n in range(60)))
    archive.cap = 25
    reader.pull(source())
    assert reader.notes == list(range(60))


@pytest.mark.parametrize("times", [1, None])
@pytest.mark.parametrize("at", [0, 0.31, 0.999])
def test_a_cut_mbox_loses_nothing_and_stores_no_cut_mail(archive, reader, source, at, times):
    archive.add(LIST, *(note(n, hours=2 * n + 1) for n in range(40)))
    archive.fail("cut", on="mbox", at=at, times=times)
    assert reader.pull(source()) == list(range(40))
    assert all(record.data.rstrip().endswith(b"the specific comment.") for record in reader.records)


@pytest.mark.parametrize("fault", ["stall", "html", "5xx"])
def test_a_month_whose_mbox_never_comes_gets_through(archive, reader, source, hasty, http, fault):
    archive.add(LIST, *(note(n, hours=4 * n + 1) for n in range(40)))
    archive.fail(fault, on="mbox", times=None)
    assert reader.pull(source(http=hasty if fault == "stall" else http)) == list(range(40))
    assert len(archive.asked("mbox")) <= 3


def test_mail_with_a_shared_or_missing_message_id_or_no_date_is_all_fetched(archive, reader, source):
    shared = [re.sub(rb"ID: .*", b"ID: <same@x>", note(n, hours=1 + n // 2)) for n in range(3)]
    bare = [re.sub(rb"Message-ID: .*\n", b"", note(n, hours=5)) for n in (3, 4)]
    undated = note(5, hours=6).replace(b"Date:", b"Received: by x;")
    archive.add(LIST, *shared, *bare, undated, note(6, minutes=1))
    assert sorted(reader.pull(source())) == list(range(7))
    assert len(archive.asked("source")) == 5


def test_withheld_source_is_rebuilt_from_its_text(archive, reader, settled):
    archive.withhold(
        *archive.add(LIST, Pull(3, "Café").comment("bo", archive.clock.now(), "This is note 2."))
    )
    assert reader.pull(settled) == [2]
    assert b'From: "bo (via GitHub)" <git@apache.org>' in reader.records[-1].data


@pytest.mark.parametrize("count", [1, 2, 30])
def test_mail_that_the_server_chokes_on_holds_up_no_other(clock, archive, reader, settled, count):
    bad = archive.add(LIST, *(note(100 + n, seconds=100 - n) for n in range(count)))
    for name in bad:
        archive.fail("5xx", on=name, times=None)
    archive.add(LIST, note(3, seconds=1))
    with suppress(SourceError):  # Very many in a row end one pull, and the next goes on from there.
        reader.pull(settled)
    reader.pull(settled)
    assert reader.news == [3]
    assert len(reader.missing) == count
    assert "503" in reader.missing[0]
    clock.advance(days=30)
    reader.pull(settled)
    archive.heal()
    reader.pull(settled)
    assert (reader.news, reader.missing) == ([3, *range(100, 100 + count)], [])


def test_one_bad_mail_does_not_stop_the_backfill_of_earlier_months(archive, reader, source):
    newest, *_ = archive.add(LIST, *(note(n, days=n + 1) for n in range(80)))
    archive.fail("5xx", on=newest, times=None)
    assert sorted(reader.pull(source())) == list(range(1, 80))
    archive.heal()
    assert (reader.pull(source()), reader.news) == ([0], [])


def test_an_outage_sets_no_mail_aside(archive, reader, settled):
    archive.add(LIST, note(2, seconds=2))
    archive.fail("5xx", times=None, after=1)
    with pytest.raises(SourceError, match="503"):
        reader.pull(settled)
    assert reader.missing == []


@pytest.mark.parametrize("typed", ["gihtub@widget.apache.org", "GitHub@widget.apache.org", "github@widget"])
def test_a_mistyped_list_is_an_error_that_suggests_real_ones(archive, reader, source, typed):
    archive.add(LIST, note(0, days=400))
    source().check()
    with pytest.raises(SourceError, match=f"no public list {typed}. Did you mean {LIST}"):
        source(address=typed).check()
    with pytest.raises(SourceError, match="no public list"):
        reader.pull(source(address=typed))
