from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.commands.catalog import usages
from bot.commands import parser
from bot.commands.parser import QUESTION, Command
from bot.commands.references import NumberRef, TicketRef, parse_references
from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.subscription import Subscription
from bot.times.periods import future_days, future_time, past_period
from tests.clocks import NOW

parse, misspelt_command = (partial(one, usages=usages()) for one in (parser.parse, parser.misspelt_command))
SUBSCRIPTION = Subscription(name="widget", channel="C0REVIEWS")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("status 1234", [NumberRef(1234)]),
        ("<@U0BOT> status of #1234", [NumberRef(1234)]),
        ("#1234", [NumberRef(1234)]),
        ("PR 1234", [NumberRef(1234)]),
        ("pr#1234", [NumberRef(1234)]),
        ("PR-1234", [NumberRef(1234)]),
        ("what's up with 1234?", [NumberRef(1234)]),
        ("hey, is *#1234* merged yet", [NumberRef(1234)]),
        ("status\u00a0`1234`.", [NumberRef(1234)]),
        ("stauts 1234", [NumberRef(1234)]),
        ("status of <#C0123|1234>", [NumberRef(1234)]),
        ("Widget-Site#7", [NumberRef(7, "widget-site")]),
        ("apache/widget#7", [NumberRef(7, "apache/widget")]),
        ("<https://github.com/apache/widget/pull/7/files#r99|this>", [NumberRef(7, "apache/widget")]),
        ("status 1, 2 and #1", [NumberRef(1), NumberRef(2)]),
        ("WIDGET-13151", [TicketRef("WIDGET-13151")]),
        ("status widget-13151", [TicketRef("WIDGET-13151")]),
        ("<https://issues.apache.org/jira/browse/WIDGET-5>", [TicketRef("WIDGET-5")]),
        ("is 12 in 3.11 by 2026-05-19 at 9:30, s3 or h2o?", [NumberRef(12)]),
        ("status <https://example.org/build/77> 5", [NumberRef(5)]),
        ("status ١٢٣ 0 99999999999", []),
    ],
)
def test_references_are_found_through_slacks_markup(typed, meant):
    assert parse_references(parse(typed).rest).found == meant


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("", Command("help")),
        ("<@U0BOT> hello", Command("help")),
        ("please Queue author page 2", Command("queue", "author", 2)),
        ("find <http://setup.py|setup.py> &lt;T&gt;", Command("find", "setup.py <T>")),
        ("I am ana", Command("iam", "ana")),
        ("iam <@U0ANA|ana>", Command("iam", "@ana", mentions={"@ana": "U0ANA"})),
        ("`snooze 12 3d`", Command("snooze", "12 3d")),
        ("follow 12, thanks!", Command("follow", "12")),
        ("my open PRs", Command(QUESTION, "my open PRs")),
    ],
)
def test_other_commands(typed, command):
    assert parse(typed) == command


@pytest.mark.parametrize(
    ("typed", "meant"), [("qeue", "queue"), ("snoze 12 3d", "snooze 12 3d"), ("sing", None)]
)
def test_a_misspelt_command_is_corrected(typed, meant):
    assert misspelt_command(typed) == meant


def test_a_long_message_is_refused():
    with pytest.raises(InputError, match="1,000"):
        parse("x" * 1001)


@pytest.mark.parametrize(
    ("typed", "found", "rest"),
    [
        ("12 in widget-site", "widget-site#12", ""),
        ("PR 12 in *widget-site*?", "widget-site#12", ""),
        ("widget-site 12", "widget-site#12", ""),
        ("#12 of https://github.com/apache/widget-site.git", "apache/widget-site#12", ""),
        ("https://github.com/apache/widget-site#12", "apache/widget-site#12", ""),
        ("12 in unseen-2", "unseen-2#12", ""),
        ("12 and 13 in widget, 14 in widget-site", "widget#12 widget#13 widget-site#14", ""),
        ("is 12 in review", "#12", "review"),
        ("12 verbose", "#12", "verbose"),
    ],
)
def test_a_number_takes_the_repository_beside_it(typed, found, rest):
    references = parse_references(typed, ["apache/widget", "apache/widget-site"])
    assert (" ".join(map(str, references.found)), references.rest) == (found, rest)


@pytest.mark.parametrize(
    "typed", ["12 in widget-site for 2 weeks", "12 2 weeks in widget-site", "widget-site 12 in 2 weeks"]
)
def test_later_numbers_can_be_left_for_a_period(typed):
    assert parse_references(typed, ["apache/widget-site"], only_first=True) == (
        [NumberRef(12, "widget-site")],
        "2 weeks",
    )


WORDS = st.sampled_from(
    [
        *" ".join(EXAMPLES).split(),
        "title",
        "9999",
        "months",
        "-",
        "²",
        "../x",
        "in",
        "to",
        "feb",
        "0001-01-01",
        "9999-12-31",
        "noon",
        "utc+",
        "<",
        "\0",
        "#1",
    ]
)


@given(st.lists(WORDS | st.text(max_size=8), max_size=5).map(" ".join))
def test_no_text_gets_anything_but_an_answer_or_a_clear_error(text):
    readers = (
        parse,
        lambda t: past_period(t, NOW),
        lambda t: future_time(t, NOW),
        lambda t: future_days(t, NOW),
        lambda t: parse_references(t, ["apache/widget"]),
        lambda t: apply_setting(SUBSCRIPTION, t, NOW).next_digest(NOW),
    )
    for read in readers:
        try:
            result = read(text)
        except InputError as error:
            result = error.cause and error.fix
        assert result
