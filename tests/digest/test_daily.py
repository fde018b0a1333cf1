from dataclasses import replace

import pytest

from bot.model import Kind, Reason, Ref, State
from bot.subscription import Filters
from tests.statuses import composed, digest_input, discussed, ended, new, waiting


def numbers(rows):
    return [getattr(row, "status", getattr(row, "after", row)).ref.number for row in rows]


def test_waits_are_ranked_by_who_is_let_down_and_authors_go_in_the_thread():
    reasons = [Reason.FEEDBACK, Reason.NO_REVIEW, Reason.APPROVED, Reason.AUTHOR_REPLIED, Reason.QUESTION]
    changes = [
        new(waiting(n, reason), *["bo"] * (9 - n)) for n, reason in enumerate([*reasons, Reason.NO_REVIEW], 1)
    ]
    digest = composed(digest_input(*changes, newcomers=frozenset({Ref("apache/widget", 6)})))
    assert (numbers(digest.top), numbers(digest.rest)) == ([6, 5, 4, 3, 2], [1])


@pytest.mark.parametrize(
    ("days", "named"),
    [(2.9, False), (3, True), (3.9, True), (4.1, False), (7.5, True), (14.5, True), (21.5, False)],
)
def test_a_quiet_wait_is_named_only_as_it_passes_a_milestone(days, named):
    digest = composed(digest_input(quiet=[waiting(1, days=days)]))
    assert (digest.has_news, digest.other_waits) == (named, not named)


def test_a_ping_that_moves_no_turn_is_not_news():
    status = waiting(1, days=5)
    assert not composed(digest_input(replace(new(status), before=status))).has_news


def test_reminders_do_not_crowd_out_news_and_no_need_crowds_out_another():
    reminders = [waiting(number, Reason.AUTHOR_REPLIED, days=7.5) for number in range(1, 21)]
    changes = new(waiting(30, Reason.AUTHOR_REPLIED)), new(waiting(31))
    digest = composed(digest_input(*changes, quiet=reminders))
    assert numbers(digest.top) == [30, 1, 2, 3, 4, 5, 6, 31]
    assert len(digest.rest) == 14


def test_parked_and_dormant_pull_requests_are_counted_and_never_listed():
    parked = new(waiting(1, Reason.PARKED, parked="WIP"), "bo", "cy", "bo")
    digest = composed(digest_input(parked, quiet=[waiting(2, days=31)], overview=True))
    assert (digest.has_news, digest.parked, digest.dormant) == (False, 1, 1)
    assert numbers(composed(digest_input(parked), Filters(wip=True)).rest) == [1]


def test_cards_go_to_discussions_and_first_to_those_with_an_open_point():
    comments = [new(waiting(number, Reason.FEEDBACK), "bo", "cy", "bo") for number in range(1, 7)]
    with_points = discussed(waiting(7, Reason.FEEDBACK), *[("a.py", "Why is this a list?")] * 3)
    notes = new(waiting(8, participants=("cy",)), "cy", "cy", "cy")
    digest = composed(digest_input(*comments, with_points, notes, new(waiting(9))))
    assert numbers(digest.cards) == [1, 2, 3, 4, 7]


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
    assert numbers(composed(digest_input(*map(new, statuses)), Filters.model_validate(filters)).top) == shown


def test_bots_are_folded_or_hidden_and_sections_can_be_left_out():
    changes = new(waiting(1, by_bot=True)), new(ended(2)), new(ended(3, State.CLOSED))
    assert numbers(composed(digest_input(*changes)).by_bots) == [1]
    digest = composed(digest_input(*changes), Filters(bots="hide", omit=("closed",)))
    assert (digest.by_bots, numbers(digest.merged), digest.closed) == ((), [2], ())
