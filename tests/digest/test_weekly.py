from bot.digest import weekly
from bot.model import State
from bot.subscription import Filters
from tests.clocks import NOW
from tests.statuses import DAY, digest_input, ended, new, waiting


def numbers(rows):
    return [getattr(row, "status", getattr(row, "after", row)).ref.number for row in rows]


def test_the_weekly_figures():
    slow = ended(1, days=1, opened_at=NOW - 9 * DAY, first_response_at=NOW - 8 * DAY)
    quick = ended(2, days=1, opened_at=NOW - 3 * DAY, first_response_at=NOW - 2.5 * DAY)
    recent = [slow, quick, ended(3, State.CLOSED), waiting(4, days=10), waiting(5), waiting(6, by_bot=True)]
    week = digest_input(
        new(slow, "bo", "bo", "cy"), new(quick, "bo", "ana"), newcomers=frozenset({recent[4].ref})
    )
    review = weekly.review(week, recent, (NOW - 20 * DAY, NOW), Filters())
    assert review.weeks == (
        weekly.Week(NOW - 14 * DAY, 2, 0, 0, DAY, 1, None, 0),
        weekly.Week(NOW - 7 * DAY, 3, 2, 1, DAY / 2, 1, 5 * DAY, 2),
    )
    assert (numbers(review.longest), numbers(review.unanswered)) == ([4], [5])
    assert review.reviewers == (("bo", 2), ("ana", 1))
