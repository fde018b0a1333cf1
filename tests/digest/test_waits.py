from bot.digest.waits import possible_newcomers, queue, stale
from bot.model import Reason
from tests.clocks import NOW
from tests.statuses import ended, waiting


def numbers(rows):
    return [getattr(row, "status", getattr(row, "after", row)).ref.number for row in rows]


def test_a_regular_reviewer_is_no_newcomer_even_with_no_pull_request_of_their_own():
    others = [
        waiting(n, first_response_at=NOW, participants=("ana", "cy", *also))
        for n, also in ((1, ["bo"]), (2, []))
    ]
    firsts = [waiting(n, author=who, participants=(who,)) for n, who in ((3, "ana"), (4, "bo"))]
    assert numbers(possible_newcomers([*others, *firsts], NOW)) == [4]


def test_queue_and_stale():
    statuses = [
        waiting(1, Reason.FEEDBACK, 20),
        waiting(2),
        waiting(3, days=15),
        waiting(4, days=40),
        ended(5, days=20),
    ]
    assert numbers(queue(statuses, NOW)) == [3, 2, 1]
    assert numbers(stale(statuses, NOW)) == [3, 1, 4]
