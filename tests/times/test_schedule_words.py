import pytest

from bot.errors import InputError
from bot.times.schedule import Schedule
from bot.times.schedule_words import in_words, parse_schedule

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
        ("monday to friday at noon", Schedule("0 12 * * 1-5"), "weekdays 12:00 UTC"),
        (
            "Mon – Thu 9 a.m. GMT+2",
            Schedule("0 9 * * 1,2,3,4", "UTC+02:00"),
            "Monday, Tuesday, Wednesday, Thursday 9:00 UTC+02:00",
        ),
        (
            "from mon through fri, 9 o'clock (UTC +5:30)",
            Schedule("0 9 * * 1-5", "UTC+05:30"),
            "weekdays 9:00 UTC+05:30",
        ),
        (
            "tue/thu midnight New York time",
            Schedule("0 0 * * 2,4", "America/New_York"),
            "Tuesday, Thursday 0:00 America/New_York",
        ),
        (
            "`every working day 8.30 PST`",
            Schedule("30 8 * * 1-5", "America/Los_Angeles"),
            "weekdays 8:30 America/Los_Angeles",
        ),
        ("Etc/GMT+2", Schedule("0 9 * * 1-5", "Etc/GMT+2"), "weekdays 9:00 Etc/GMT+2 (UTC-2)"),
        ("9 and 17", Schedule("0 9,17 * * 1-5"), "weekdays 9:00 and 17:00 UTC"),
    ],
)
def test_a_schedule_in_plain_words(words, schedule, said):
    assert parse_schedule(words, USUAL) == schedule
    assert in_words(schedule) == said


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        ("wekdays", "“weekdays”"),
        ("25:00", "time of day"),
        ("Europe/Berln", "Europe/Berlin"),
        ("9am IST", "Asia/Kolkata or Europe/Dublin"),
        ("9am Berlin Tokyo", "berlin tokyo"),
        ("9 9:30", "minutes"),
    ],
)
def test_a_bad_schedule_gets_a_fix(words, fix):
    with pytest.raises(InputError, match=fix):
        parse_schedule(words, USUAL)
