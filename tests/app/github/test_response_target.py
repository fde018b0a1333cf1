"""What a response target makes overdue, and how often it was met. It is Tuesday, 9:00 UTC."""

import pytest

from tests.app.github.conftest import REPO, from_github, later
from tests.doubles.slack import text_of
from tests.rig import SUBSCRIPTION

pytestmark = pytest.mark.usefixtures("token")


def request(rig, github, number, reviewer="bo", **ago):
    pull = github.add_pull(REPO, number, f"Change {number}", at=rig.ago(**ago))
    pull.request_review("ana", reviewer, rig.ago(**ago))
    return pull


def start(rig, github, teams=None, **settings):
    return from_github(rig, github, subscriptions=[SUBSCRIPTION | settings], teams=teams or {})


def overdue(rig):
    said = rig.slash("queue overdue")
    return [number for number in range(1, 9) if f"Change {number}" in said]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [3, 4]),
        ({"target": "1 working day"}, [2, 3, 4]),
        ({"target": "two business days"}, [4]),
        ({"target": "1d", "holidays": ["2026-05-18"]}, [4]),
        ({"target": "2d", "working_days": "sun-thu"}, [3, 4]),
        ({"target": "2d", "schedule": "0 9 * * 0-4"}, [3, 4]),
        ({"target": "4 hours"}, [1, 2, 3, 4]),
        ({"target": "4 working hours"}, [2, 3, 4]),
        ({"target": "4 working hours", "timezone": "Asia/Tokyo"}, [1, 2, 3, 4]),
    ],
)
def test_the_target_decides_what_is_overdue(rig, github, settings, expected):
    for number, hours in ((1, 10), (2, 25), (3, 4 * 24 - 6), (4, 6 * 24)):  # 3 on Friday at 15:00
        request(rig, github, number, hours=hours)
    assert overdue(start(rig, github, **settings)) == expected
    rows = text_of(rig.post()[0]).partition("Overdue")[2]
    assert [number for number in range(1, 5) if f"Change {number}" in rows] == expected


def test_time_as_a_draft_does_not_count(rig, github):
    pull = request(rig, github, 1, days=20)
    pull.review("cy", "CHANGES_REQUESTED", rig.ago(days=19), body="Split it.")
    pull.comment("ana", "Done.", rig.ago(days=18))
    pull.set_draft("ana", True, rig.ago(days=17))
    pull.set_draft("ana", False, rig.ago(hours=2))
    assert overdue(start(rig, github, target="1 working day")) == []
    assert overdue(later(rig, hours=23)) == [1]


@pytest.mark.parametrize(("how_often", "days_listed"), [("weekly", 1), ("daily", 4)])
def test_an_overdue_one_is_listed_once_a_week_or_each_day(rig, github, how_often, days_listed):
    request(rig, github, 1, hours=2)
    github.add_pull(REPO, 2, "Change 2", at=rig.ago(hours=2))
    start(rig, github, target="1 working day", overdue=how_often).post()
    digests = ["".join(map(text_of, rig.next_morning())) for _ in range(4)]
    assert sum("Change 1 · for bo" in digest for digest in digests) == days_listed
    assert sum("Change 2 · by ana" in digest and "· overdue" in digest for digest in digests) == days_listed


def test_every_overdue_one_means_those_that_do_not_fit_and_dormant_ones_too(rig, github):
    github.validates = False
    for number in range(1, 21):
        request(rig, github, number, days=4 * number)
    start(rig, github, overdue="daily").post()
    said = rig.whole_text(rig.next_morning()[0])
    assert [said.count(f"Change {number} ·") for number in range(1, 21)] == [1] * 20
    assert "Also waiting" not in said


def test_the_report_counts_waits_and_names_nobody(rig, github):
    request(rig, github, 1, days=4).review("bo", at=rig.ago(hours=26))  # from Friday to Monday
    request(rig, github, 2, days=6).review("bo", at=rig.ago(days=4))
    request(rig, github, 3, days=5)
    request(rig, github, 4, hours=3)  # not yet decided
    request(rig, github, 5, days=5).close("ana", rig.ago(days=5, hours=-1))  # given up in time
    draft = request(rig, github, 6, days=20)
    draft.set_draft("ana", False, rig.ago(hours=9))
    draft.review("bo", "CHANGES_REQUESTED", rig.ago(hours=8), body="Split it.")
    draft.request_review("ana", "bo", rig.ago(hours=7))
    draft.review("bo", at=rig.ago(hours=6))
    request(rig, github, 7, days=11).comment("github-actions[bot]", "Thanks!", rig.ago(days=11, hours=-1))
    said = start(rig, github, target="1 working day").slash("report")
    assert "• Answered within 1 working day: 3 of 5 waits, 60% (before: 0 of 1 wait, 0%)\n" in said
    assert "Answered within" not in start(rig, github).slash("report")


def test_a_team_s_figure_is_of_its_own_requests_and_its_members_answers(rig, github):
    request(rig, github, 1, "apache/pay", days=5).review("cy", at=rig.ago(days=5, hours=-2))
    other = request(rig, github, 2, "apache/pay", days=5)
    other.comment("dee", "Nice.", rig.ago(days=5, hours=-2))
    request(rig, github, 3, "apache/search", days=5)
    request(rig, github, 4, "apache/pay", days=5).withdraw_request(
        "ana", "apache/pay", rig.ago(days=5, hours=-1)
    )
    start(rig, github, {"apache/pay": ["bo", "cy"]}, target="1d", include={"teams": ["apache/pay"]})
    said = rig.slash("report")
    assert "Answered within 1 working day: 1 of 2 waits, 50%" in said
    assert "Who reviewed" not in said
