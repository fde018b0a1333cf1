import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.errors import InputError
from bot.times.periods import end_of_week, future_days, future_time, past_period

NOW = datetime(2026, 5, 20, 10, tzinfo=ZoneInfo("Europe/Berlin"))  # a Wednesday


def local(moment):
    return f"{moment.astimezone(NOW.tzinfo):%Y-%m-%d %H:%M}".removeprefix("2026-").removesuffix(" 00:00")


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("3d", "05-17 10:00"),
        ("last week", "05-13 10:00"),
        ("12 hours ago", "05-19 22:00"),
        ("two weeks", "05-06 10:00"),
        ("for the last couple of days", "05-18 10:00"),
        ("a fortnight", "05-06 10:00"),
        ("since monday", "05-18"),
        ("wednesday", "05-20"),
        ("last wednesday", "05-13"),
        ("today", "05-20"),
        ("yesterday", "05-19"),
        ("this week", "05-18"),
        ("this month", "05-01"),
        ("this quarter", "04-01"),
        ("noon", "05-19 12:00"),
        ("since 9 a.m.", "05-20 09:00"),
        ("yesterday at 4pm", "05-19 16:00"),
        ("since feb 1", "02-01"),
        ("*since 1st of February*", "02-01"),
        ("since Dec 24", "2025-12-24"),
        ("Feb 1, 2025 3pm", "2025-02-01 15:00"),
        ("since feb 29", "2024-02-29"),
        ("since march", "03-01"),
        ("2026-01-02", "01-02"),
        ("2026-01-02T03:00Z", "01-02 04:00"),
        ("2026/1/2", "01-02"),
        ("24.3.2026", "03-24"),
    ],
)
def test_a_period_up_to_now_is_read_in_the_readers_zone(words, start):
    period = past_period(words, NOW)
    assert (local(period.start), period.end) == (start, NOW)


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("between Feb 1 and Feb 10", "02-01", "02-11"),
        ("from feb 1 to 10", "02-01", "02-11"),
        ("feb 1-10", "02-01", "02-11"),
        ("feb 1 to feb 10 2025", "2025-02-01", "2025-02-11"),
        ("Dec 24 – Jan 2", "2025-12-24", "01-03"),
        ("2026-02-01..2026-02-10", "02-01", "02-11"),
        ("monday to friday", "05-18", "05-20 10:00"),
        ("thursday to friday", "05-14", "05-16"),
        ("may 18 to may 30", "05-18", "05-20 10:00"),
        ("february", "02-01", "03-01"),
        ("in February 2025", "2025-02-01", "2025-03-01"),
        ("on monday", "05-18", "05-19"),
        ("yesterday 9am to today 9am", "05-19 09:00", "05-20 09:00"),
    ],
)
def test_a_range_takes_in_its_last_day(words, start, end):
    assert tuple(map(local, past_period(words, NOW))) == (start, end)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tomorrow", "in the future"),
        ("02/03/2026", "either number could be the month"),
        ("12", "not a time"),
        ("feb 30", "not a time"),
        ("31 april", "not a time"),
        ("feb 10 to feb 1", "ends before it begins"),
        ("0d", "no usable period"),
        ("9999 years", "no usable period"),
        ("maybe", "not a time"),
        ("feb 1 at 25:00", "time of day"),
        ("feb 1 9am PST", "not a time"),
        ("monday feb 1 foo", "not a time"),
    ],
)
def test_what_is_unclear_is_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        past_period(words, NOW)


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("tomorrow", "05-21"),
        ("for two weeks", "06-03 10:00"),
        ("until wednesday", "05-27"),
        ("noon", "05-20 12:00"),
        ("9am", "05-21 09:00"),
        ("today", "05-21"),
        ("this week", "05-25"),
        ("till next week", "05-25"),
        ("until feb 1", "2027-02-01"),
        ("in 3 days", "05-23 10:00"),
        ("monday noon", "05-25 12:00"),
    ],
)
def test_a_time_ahead(words, end):
    assert local(future_time(words, NOW)) == end


def test_a_time_ahead_cannot_be_past():
    with pytest.raises(InputError, match="in the past"):
        future_time("yesterday", NOW)


@pytest.mark.parametrize(
    "words", ["2026-12-31 2027-01-01", "Dec 31, 2026, Jan 1", "dec 31 to jan 1", "31 December and 1 January"]
)
def test_a_list_of_days(words):
    assert list(map(str, future_days(words, NOW))) == ["2026-12-31", "2027-01-01"]


def test_the_weekly_review_takes_only_a_week():
    ends = [local(end_of_week(words, NOW)) for words in ("review", "until monday", "feb 1 to feb 7")]
    assert ends == ["05-20 10:00", "05-18", "02-08"]
    with pytest.raises(InputError, match="digest 3 months"):
        end_of_week("3 months", NOW)


def test_the_date_library_is_not_loaded_at_start_up():
    check = "import sys, bot.cli; sys.exit('dateutil' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
