from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.errors import InputError
from bot.times.schedule import Schedule, check_cron

CHANGES = {
    "America/New_York": [date(2027, 3, 14), date(2027, 11, 7)],
    "Europe/Berlin": [date(2027, 3, 28), date(2027, 10, 31)],
    "Australia/Sydney": [date(2027, 4, 4), date(2027, 10, 3)],
    "America/Santiago": [date(2027, 4, 4), date(2027, 9, 5)],  # at midnight
    "Africa/Cairo": [date(2027, 4, 30), date(2027, 10, 29)],  # at midnight
}


def test_weekdays_are_numbered_as_in_cron():
    friday = datetime(2026, 5, 22, 10, tzinfo=UTC)
    days = {cron: f"{Schedule(f'0 9 * * {cron}').next_after(friday):%a}" for cron in ("1-5", "0", "7", "sat")}
    assert days == {"1-5": "Mon", "0": "Sun", "7": "Sun", "sat": "Sat"}


@pytest.mark.parametrize("zone", CHANGES)
@pytest.mark.parametrize("cron", ["0 0", "30 0", "30 1", "0 2", "30 2", "0 3", "0 9", "30 23"])
def test_every_slot_fires_once_across_a_clock_change(zone, cron):
    schedule = Schedule(f"{cron} * * *", zone)
    for change in CHANGES[zone]:
        done = now = datetime.combine(change - timedelta(days=4), datetime.min.time(), UTC)
        fired = Counter()
        for _ in range(8 * 24 * 4):  # the service asks every so often, and notes the time when it has posted
            now += timedelta(minutes=15)
            if schedule.next_after(done) <= now:
                done = now
                fired[now.astimezone(schedule.zone).date()] += 1
        assert [fired[change + timedelta(days=day)] for day in range(-2, 3)] == [1] * 5


@pytest.mark.parametrize("cron", ["0 9 31 2 *", "0 9 * *", "0 0 9 * * *", "@daily", "61 9 * * *"])
def test_a_schedule_that_cannot_fire_is_refused(cron):
    with pytest.raises(InputError, match="0 9 \\* \\* 1-5"):
        check_cron(cron)
