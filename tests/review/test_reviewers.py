from bot.review.reviewers import PastReview, suggest
from tests.clocks import NOW
from tests.statuses import DAY, waiting


def past(number, *reviewers, author="zed", topics=("other",), paths=(), days=1, waiting_on=()):
    at = int((NOW - days * DAY).timestamp())
    return PastReview(number, author, dict.fromkeys(reviewers, at), topics, paths, waiting_on)


BUSY = [past(number, "busy") for number in range(10, 15)]


def best(reviews, **fields):
    status = waiting(1, **{"title": "Read CSV", "participants": ("cy",)} | fields)
    return [one.login for one in suggest(status, reviews, NOW)]


def test_the_same_topic_files_or_author_beats_being_busy():
    assert best([*BUSY, past(2, "ana", topics=["csv"])]) == ["ana", "busy"]
    assert best([*BUSY, past(2, "ana", paths=["io"])], changed_files=("io/x.py",)) == ["ana", "busy"]
    assert best([*BUSY, past(2, "ana", author="cy")]) == ["ana", "busy"]


def test_so_does_the_same_area_in_another_spelling():
    assert best([*BUSY, past(2, "ana")._replace(area="doc")], title="[Documentation] Typo") == ["ana", "busy"]


def test_old_reviews_and_waiting_work_count_against():
    assert best([past(2, "ana", days=100), past(3, "bo")]) == ["bo", "ana"]
    assert best([past(2, "ana"), past(3, "bo"), past(4, waiting_on=["ana"])]) == ["bo", "ana"]


def test_somebody_active_this_week_beats_more_reviews_from_last_month():
    assert best([past(2, "ana", days=30), past(3, "ana", days=30), past(4, "bo")]) == ["bo", "ana"]


def test_a_regular_reviewer_still_leads_after_a_long_holiday():
    regular = [past(number, "ana", days=60) for number in range(10, 20)]
    assert best([*regular, past(2, "bo")]) == ["ana", "bo"]


def test_somebody_who_has_stopped_reviewing_is_not_suggested_however_long_the_pr_has_waited():
    gone = [past(number, "ana", topics=["csv"], days=300) for number in range(10, 20)]
    assert best([*gone, past(2, "bo")], last_human_at=NOW - 290 * DAY) == ["bo"]
    assert best(gone) == ["ana"]  # Nothing later has been read.


def test_the_author_and_those_already_on_it_are_left_out():
    assert best([past(2, "ana", "bo", "cy")], participants=("bo", "cy")) == ["ana"]
