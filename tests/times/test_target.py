from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.errors import InputError
from bot.times.target import WorkingDays, parse_target

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("one working day", "1 working day"),
        ("within a Business Day", "1 working day"),
        ("2 workdays", "2 working days"),
        ("2d", "2 working days"),
        ("48 hours", "2 working days"),
        ("1.5 days", "36 hours"),
        ("4h", "4 hours"),
        ("an office hour", "1 working hour"),
        ("24 working hours", "24 working hours"),
    ],
)
def test_a_target_is_read_and_written_back(typed, meant):
    assert str(parse_target(typed)) == str(parse_target(meant)) == meant


@pytest.mark.parametrize(
    "typed", ["", "soon", "3", "0 days", "-1 day", "30 min", "1 week", "a month", "16 days"]
)
def test_what_is_no_target_is_refused(typed):
    with pytest.raises(InputError):
        parse_target(typed)


@pytest.mark.parametrize(
    ("start", "target", "deadline"),
    [
        ("2026-03-24 15:00", "1d", "2026-03-25 15:00"),
        ("2026-03-27 15:00", "1d", "2026-03-30 15:00"),  # over a weekend in which the clocks change
        ("2026-03-28 15:00", "1d", "2026-03-31 00:00"),
        ("2026-04-02 15:00", "1d", "2026-04-07 15:00"),  # over Easter
        ("2026-03-24 15:00", "4 working hours", "2026-03-25 11:00"),
        ("2026-03-24 22:00", "4 working hours", "2026-03-25 13:00"),
    ],
)
def test_only_working_time_counts(start, target, deadline):
    days = WorkingDays(BERLIN, range(1, 6), [date(2026, 4, 3), date(2026, 4, 6)])
    found = days.deadline(datetime.fromisoformat(start).replace(tzinfo=BERLIN), parse_target(target))
    assert f"{found.astimezone(BERLIN):%Y-%m-%d %H:%M}" == deadline
