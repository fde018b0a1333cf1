from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.digest.rows import Group
from bot.model import Kind, Reason, Ref, State
from bot.subscription import Filters
from tests.clocks import NOW
from tests.statuses import DAY, composed, digest_input, discussed, ended, new, waiting


def numbers(rows):
    return [getattr(row, "status", getattr(row, "after", row)).ref.number for row in rows]


def groups(digest):
    return [(row.group, row.status.ref.number) for row in digest.top]


def days_named(statuses, days=28, weekends=True):
    """Return, for each pull request, the days from now on which a daily digest has a row for it."""
    named, since = defaultdict(list), NOW - DAY
    for day in range(days):
        until = NOW + day * DAY
        if weekends or until.weekday() < 5:
            alive = [replace(status, last_human_at=until) for status in statuses]
            for number in numbers(composed(digest_input(quiet=alive, since=since, until=until)).top):
                named[number].append(day)
            since = until
    return named


def test_the_rows_are_what_can_be_moved_and_newcomers_lead_their_section():
    statuses = [
        waiting(1, Reason.FEEDBACK, days=9),
        waiting(2, days=2),
        waiting(3, days=9),
        waiting(4, Reason.APPROVED),
        waiting(5, Reason.APPROVED, is_ready=True),
        waiting(6, Reason.QUESTION, days=4, waiting_on=("bo",)),
        waiting(7, Reason.AUTHOR_REPLIED, days=1),
        waiting(8),
    ]
    given = digest_input(quiet=statuses, names_all=True, newcomers=frozenset({Ref("apache/widget", 8)}))
    assert groups(composed(given)) == [
        (Group.READY, 5),
        (Group.APPROVED, 4),
        *((Group.NOBODY_HAS_IT, number) for number in (8, 3, 2)),
        (Group.OVERDUE, 6),
    ]


@pytest.mark.parametrize(
    ("fields", "first_day"),
    [({}, 1), ({"waiting_on": ("bo",)}, 3), ({"reason": Reason.APPROVED}, 0)],
)
def test_a_wait_is_named_when_it_is_due_and_then_once_a_week(fields, first_day):
    first, *later = days_named([waiting(1, **fields)])[1]
    assert (first, 4 <= later[0] - first <= 11) == (first_day, True)
    assert {b - a for a, b in pairwise(later)} == {7}


@pytest.mark.parametrize("weekends", [True, False])
def test_no_long_wait_is_forgotten_and_none_is_repeated_daily(weekends):
    named = days_named([waiting(number, days=15) for number in range(1, 151)], weekends=weekends)
    assert len(named) == 150
    assert min(b - a for days in named.values() for a, b in pairwise(days)) >= 7


def test_a_ping_that_moves_no_turn_is_not_news():
    status = waiting(3, days=2.5)
    assert not composed(digest_input(replace(new(status), before=status))).has_news


def test_no_section_crowds_out_another_and_what_does_not_fit_is_kept():
    unclaimed = [waiting(number, days=1.5) for number in range(1, 31)]
    digest = composed(digest_input(quiet=[*unclaimed, waiting(40, Reason.AUTHOR_REPLIED, days=3.5)]))
    assert (len(digest.top), numbers(digest.top)[-1], len(digest.rest)) == (15, 40, 16)


def test_parked_and_dormant_pull_requests_are_counted_and_never_listed():
    parked = new(waiting(1, Reason.PARKED, parked="WIP"), "bo", "cy", "bo")
    digest = composed(digest_input(parked, quiet=[waiting(2, days=31)], names_all=True))
    assert (digest.has_news, digest.parked, digest.dormant) == (False, 1, 1)
    assert groups(composed(digest_input(parked), Filters(wip=True))) == [(Group.UNDER_DISCUSSION, 1)]


def test_three_cards_go_to_the_rows_with_the_most_talk():
    question = "a.py", "Why is this a list, when the order never matters?"
    changes = [discussed(waiting(n, Reason.APPROVED), *[question] * n) for n in range(1, 6)]
    assert numbers(composed(digest_input(*changes)).cards) == [3, 4, 5]
    assert composed(digest_input(new(waiting(1, Reason.APPROVED)))).cards == ()


def test_a_close_that_turns_out_to_have_landed_is_a_merge_and_is_told_once():
    closed, probable, merged = (
        ended(1, state) for state in (State.CLOSED, State.PROBABLY_MERGED, State.MERGED)
    )
    assert numbers(composed(digest_input(replace(new(merged), before=closed))).merged) == [1]
    assert not composed(digest_input(replace(new(merged), before=probable))).has_news


@pytest.mark.parametrize(
    ("filters", "shown"),
    [
        ({}, [1, 2, 3]),
        ({"include": {"authors": ["ANA", "bo"]}}, [1, 2]),
        ({"include": {"authors": ["ana", "bo"], "components": ["c++"]}}, [1]),
        ({"exclude": {"authors": ["ana"], "titles": ["^docs"]}}, [3]),
        ({"include": {"paths": ["src/io"]}}, [2]),
        ({"include": {"paths": ["*.md"]}}, [3]),
        ({"include": {"labels": ["Bug"]}}, [3]),
        ({"exclude": {"repos": ["widget"]}}, []),
        ({"include": {"titles": ["(a|aa)+$"]}}, []),
        ({"issues": True}, [1, 2, 3, 4]),
        ({"bots": "show"}, [1, 2, 3, 5]),
    ],
)
def test_filters(filters, shown):
    statuses = [
        waiting(1, author="ana", components=("C++",), files=("src/iota.py",)),
        waiting(2, author="bo", title="Docs for sinks", files=("src/io/sink.py",)),
        waiting(3, title="a" * 60 + "!", labels=("bug",), files=("docs/a.md",)),
        waiting(4, kind=Kind.ISSUE),
        waiting(5, by_bot=True),
    ]
    given = digest_input(*map(new, statuses), names_all=True)
    assert numbers(composed(given, Filters.model_validate(filters)).top) == shown


def test_bots_are_folded_or_hidden_and_sections_can_be_left_out():
    changes = new(waiting(1, by_bot=True)), new(ended(2)), new(ended(3, State.CLOSED))
    assert numbers(composed(digest_input(*changes)).by_bots) == [1]
    digest = composed(digest_input(*changes), Filters(bots="hide", omit=("closed",)))
    assert (digest.by_bots, numbers(digest.merged), digest.closed) == ((), [2], ())
