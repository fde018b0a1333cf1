from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.commands import times
from bot.errors import InputError
from bot.schedule import Schedule
from tests.clocks import NOW

USUAL = Schedule("0 9 * * 1-5")


@pytest.mark.parametrize(
    ("words", "schedule", "said"),
    [
        (
            "weekdays 9:00 Europe/Berlin",
            Schedule("0 9 * * 1-5", "Europe/Berlin"),
            "weekdays 9:00 Europe/Berlin",
        ),
        ("every day at 12am", Schedule("0 0 * * *"), "daily 0:00 UTC"),
        (
            "mon,thu 4:30 pm tokyo",
            Schedule("30 16 * * 1,4", "Asia/Tokyo"),
            "Monday, Thursday 16:30 Asia/Tokyo",
        ),
        ("sat-mon", Schedule("0 9 * * 6,0,1"), "Saturday, Sunday, Monday 9:00 UTC"),
        ("9 and 17", Schedule("0 9,17 * * 1-5"), "weekdays 9:00 and 17:00 UTC"),
    ],
)
def test_a_schedule_in_plain_words(words, schedule, said):
    assert times.schedule(words, USUAL) == schedule
    assert times.in_words(schedule) == said


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        ("wekdays", "“weekdays”"),
        ("25:00", "time of day"),
        ("Europe/Berln", "Europe/Berlin"),
        ("9 9:30", "minutes"),
    ],
)
def test_a_bad_schedule_gets_a_fix(words, fix):
    with pytest.raises(InputError, match=fix):
        times.schedule(words, USUAL)


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        ("3d", NOW - timedelta(days=3)),
        ("last week", NOW - timedelta(days=7)),
        ("12 hours ago", NOW - timedelta(hours=12)),
        ("since monday", datetime(2026, 5, 17, 22, tzinfo=UTC)),
        ("today", datetime(2026, 5, 18, 22, tzinfo=UTC)),
        ("2026-01-02", datetime(2026, 1, 1, 23, tzinfo=UTC)),
        ("2026-01-02T03:00Z", datetime(2026, 1, 2, 3, tzinfo=UTC)),
    ],
)
def test_a_moment_is_read_in_the_readers_zone(words, moment):
    assert times.moment(words, NOW.astimezone(ZoneInfo("Europe/Berlin"))) == moment
