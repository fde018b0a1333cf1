from datetime import datetime
from zoneinfo import available_timezones

import pytest

from bot.errors import InputError
from bot.times.zone_names import ABBREVIATIONS, AMBIGUOUS, PLACES
from bot.times.zones import find_zone, zone_name


@pytest.mark.parametrize(
    ("typed", "january", "july"),
    [
        ("GMT+2", "+0200", "+0200"),
        ("utc-8", "-0800", "-0800"),
        ("+05:30", "+0530", "+0530"),
        ("UTC −0330", "-0330", "-0330"),
        ("GMT+0", "+0000", "+0000"),
        ("gmt", "+0000", "+0000"),
        ("EST", "-0500", "-0400"),
        ("PDT", "-0800", "-0700"),
        ("cest", "+0100", "+0200"),
        ("Central Time", "-0600", "-0500"),
        ("Pacific Standard Time", "-0800", "-0700"),
        ("New York", "-0500", "-0400"),
        ("São Paulo", "-0300", "-0300"),
        ("america/los angeles", "-0800", "-0700"),
        ("Bangalore", "+0530", "+0530"),
        ("Asia/Beijing", "+0800", "+0800"),
        ("Etc/GMT+2", "-0200", "-0200"),
    ],
)
def test_a_zone_means_what_people_mean_and_is_saved_as_that(typed, january, july):
    for zone in (find_zone(typed), find_zone(zone_name(typed))):
        assert [f"{datetime(2026, month, 15, tzinfo=zone):%z}" for month in (1, 7)] == [january, july]


@pytest.mark.parametrize(
    "typed", ["PSR", "AET2", "UTC+15", "Lublin", "Austria", "America/Paris", "../etc", ""]
)
def test_no_other_zone_is_suggested(typed):
    with pytest.raises(InputError) as refusal:
        find_zone(typed)
    assert "Did you mean" not in refusal.value.fix


def test_an_abbreviation_with_several_meanings_is_asked_about():
    with pytest.raises(InputError, match="America/Chicago or Asia/Shanghai"):
        find_zone("CST")


def test_the_tables_name_real_zones():
    assert {*ABBREVIATIONS, *PLACES, *sum(AMBIGUOUS.values(), ())} <= available_timezones()
