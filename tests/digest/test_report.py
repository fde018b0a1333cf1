from datetime import UTC, datetime

from bot.digest.report import WEEK, ReportInput, report
from bot.digest.waits import FirstPulls
from bot.model import State
from bot.times.dates import Period
from tests.clocks import NOW
from tests.statuses import DAY, ended, waiting

LAST_WEEK = Period(NOW - WEEK, NOW)


def reported(pulls, comments=(), period=LAST_WEEK, days_held=20, first_pulls=None):
    held = Period(NOW - days_held * DAY, NOW)
    return report(period, ReportInput(pulls, comments, FirstPulls(first_pulls or {}, held.start), held))


def test_a_week_beside_the_one_before():
    slow, quick = (
        ended(number, days=1, opened_at=wait[0], first_review_wait=wait, reviewers=("bo",))
        for number, wait in [(1, (NOW - 9 * DAY, NOW - 8 * DAY)), (2, (NOW - 3 * DAY, NOW - 2.5 * DAY))]
    )
    comments = [(slow.ref, "bo", NOW - DAY)] * 2 + [(slow.ref, "cy", NOW - DAY), (quick.ref, "bo", NOW - DAY)]
    made = reported([slow, quick, ended(3, State.CLOSED), waiting(4, days=10), waiting(5)], comments)
    now, before = made.figures, made.before
    assert (now.opened, now.merged, now.closed, now.backlog) == (3, 2, 1, 2)
    assert (now.to_response, now.to_merge, now.reviewers) == (DAY / 2, 5 * DAY, (("bo", 2),))
    assert (before.opened, before.merged, before.backlog, before.to_response) == (2, 0, 2, DAY)
    assert [bar.opened for bar in made.trend] == [0, 2, 3]


def test_a_period_that_is_held_only_in_part_is_not_compared():
    assert reported([waiting(1)], days_held=10).before is None


def test_a_quarter_is_compared_with_the_quarter_before():
    october, january, april = (datetime(y, m, 1, tzinfo=UTC) for y, m in ((2025, 10), (2026, 1), (2026, 4)))
    assert reported([], period=Period(january, april), days_held=400).before.period == (october, january)


def test_a_pull_request_whose_opening_was_not_seen_joins_the_backlog_when_it_is_first_seen():
    made = reported([waiting(1, days=2, opened_at=None)])
    assert (made.before.backlog, made.figures.backlog) == (0, 1)


def test_nobody_is_called_new_without_enough_history():
    pulls, first = [waiting(1), waiting(2, author="dee")], {"cy": NOW - 50 * DAY, "dee": NOW - DAY / 2}
    assert reported(pulls, first_pulls=first).figures.new_contributors is None
    assert reported(pulls, first_pulls=first, days_held=60).figures.new_contributors == 1
