from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands import times
from bot.commands.parser import Command, parse
from bot.commands.references import Numbered, Ticket, references_in
from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.schedule import Schedule
from bot.subscription import Subscription
from tests.clocks import NOW

USUAL = Schedule("0 9 * * 1-5")
SUBSCRIPTION = Subscription(name="widget", channel="C0REVIEWS")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("status 1234", [Numbered(1234)]),
        ("<@U0BOT> status of #1234", [Numbered(1234)]),
        ("#1234", [Numbered(1234)]),
        ("PR 1234", [Numbered(1234)]),
        ("pr#1234", [Numbered(1234)]),
        ("PR-1234", [Numbered(1234)]),
        ("what's up with 1234?", [Numbered(1234)]),
        ("hey, is *#1234* merged yet", [Numbered(1234)]),
        ("status\u00a0`1234`.", [Numbered(1234)]),
        ("stauts 1234", [Numbered(1234)]),
        ("status of <#C0123|1234>", [Numbered(1234)]),
        ("Widget-Site#7", [Numbered(7, "widget-site")]),
        ("apache/widget#7", [Numbered(7, "apache/widget")]),
        ("<https://github.com/apache/widget/pull/7/files#r99|this>", [Numbered(7, "apache/widget")]),
        ("status 1, 2 and #1", [Numbered(1), Numbered(2)]),
        ("WIDGET-13151", [Ticket("WIDGET-13151")]),
        ("status widget-13151", [Ticket("WIDGET-13151")]),
        ("<https://issues.apache.org/jira/browse/WIDGET-5>", [Ticket("WIDGET-5")]),
        ("is 12 in 3.11 by 2026-05-19 at 9:30, s3 or h2o?", [Numbered(12)]),
        ("status <https://example.org/build/77> 5", [Numbered(5)]),
        ("status ١٢٣ 0 99999999999", []),
    ],
)
def test_a_status_question_is_understood(typed, meant):
    command = parse(typed)
    assert (command.name, references_in(command.rest)) == ("status", meant)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("", Command("help")),
        ("<@U0BOT> hello", Command("help")),
        ("please Queue author page 2", Command("queue", "author", 2)),
        ("find <http://setup.py|setup.py> &lt;T&gt;", Command("find", "setup.py <T>")),
        ("I am ana", Command("iam", "ana")),
    ],
)
def test_other_commands(typed, command):
    assert parse(typed) == command


@pytest.mark.parametrize(
    ("typed", "cure"),
    [("qeue", "“queue”"), ("snoze 12 3d", "“snooze 12 3d”"), ("sing", "“help”"), ("x" * 1001, "1,000")],
)
def test_a_mistake_gets_a_cure(typed, cure):
    with pytest.raises(InputError, match=cure):
        parse(typed)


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
    ("words", "cure"),
    [
        ("wekdays", "“weekdays”"),
        ("25:00", "time of day"),
        ("Europe/Berln", "Europe/Berlin"),
        ("9 9:30", "minutes"),
    ],
)
def test_a_bad_schedule_gets_a_cure(words, cure):
    with pytest.raises(InputError, match=cure):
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


@pytest.mark.parametrize("example", [example for example in EXAMPLES if not example.startswith("clear")])
def test_every_example_in_the_help_changes_something_that_can_be_saved(example):
    result = apply_setting(SUBSCRIPTION, example)
    assert result != SUBSCRIPTION
    assert Subscription.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize("pattern", ["(", "(((a{99}){99}){99}){99}", "a{1000000}"])
def test_an_unusable_title_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="not a usable pattern"):
        apply_setting(SUBSCRIPTION, f"include title {pattern}")


WORDS = st.sampled_from(
    [*" ".join(EXAMPLES).split(), "title", "9999", "months", "-", "²", "../x", "<", "\0", "#1"]
)


@given(st.lists(WORDS | st.text(max_size=8), max_size=5).map(" ".join))
def test_no_text_gets_anything_but_an_answer_or_a_clear_error(text):
    readers = (
        parse,
        lambda t: times.moment(t, NOW),
        lambda t: apply_setting(SUBSCRIPTION, t).next_digest(NOW),
    )
    for read in readers:
        try:
            result = read(text)
        except InputError as error:
            result = error.cause and error.cure
        assert result
