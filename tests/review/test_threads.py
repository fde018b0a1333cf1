import pytest

from bot.model import Turn
from bot.review.asks import Response
from tests.review.events import notes, opens, says, summary

AUTHOR, REVIEWERS, SETTLED = Turn.AUTHOR, Turn.REVIEWERS, Turn.NOBODY


def thread(exchange):
    remarks = (remark.split(": ", 1) for remark in exchange.split(" | "))
    return [notes(who, text, thread="1") for who, text in remarks]


def texts(*steps):
    return [[comment.event.text for comment in found.comments] for found in summary(opens(), *steps).threads]


def test_comments_on_one_hunk_of_one_file_are_a_thread():
    assert texts(
        notes("bo", "Why?", thread="1"),
        notes("bo", "Typo", thread="2"),
        notes("bo", "Rename", "other.py", thread="1"),
        notes("ana", "Fixed", thread="2"),
        notes("ana", "For speed", thread="1"),
    ) == [["Why?", "For speed"], ["Typo", "Fixed"], ["Rename"]]


def test_two_comments_of_one_review_on_one_line_are_two_threads():
    review = [
        notes("bo", t, thread="1", at=1, comment_id=7, position=n) for n, t in enumerate(["Why?", "Typo"])
    ]
    assert texts(*review, notes("ana", "For speed", thread="1")) == [["Why?", "For speed"], ["Typo"]]


def test_with_no_hunks_a_reply_goes_to_the_oldest_unanswered_comment_on_its_file():
    steps = notes("bo", "Why?"), notes("bo", "Typo"), notes("ana", "For speed"), notes("ana", "Fixed")
    assert texts(*steps) == [["Why?", "For speed"], ["Typo", "Fixed"]]


@pytest.mark.parametrize(
    ("exchange", "turn", "response"),
    [
        ("bo: Use a set.", AUTHOR, None),
        ("bo: Very neat.", SETTLED, None),
        ("bo: Oh this is super nice and easy to read", SETTLED, None),
        ("bo: Use the count. | ana: Good point, I've now used it", SETTLED, Response.DONE),
        ("bo: You have dealt with my earlier point. Thanks!", SETTLED, None),
        ("bo: Is it null? | ana: No. | bo: Aaah right, splendid", SETTLED, None),
        ("bo: I added a test for this.", SETTLED, None),
        ("bo: Is it null? | bo: Never mind.", SETTLED, None),
        ("bo: Use a set. | cy: +1", AUTHOR, None),
        ("bo: @cy is this still used?", REVIEWERS, None),
        ("bo: @cy is this still used? | cy: No, you can drop it.", AUTHOR, None),
        ("bo: Use a set. | ana: Done", SETTLED, Response.DONE),
        ("bo: Use a set. | cy: Done", SETTLED, Response.DONE),
        ("bo: Use a set. | ana: Will do.", AUTHOR, Response.WILL_DO),
        ("bo: Use a set. | ana: Good point.", SETTLED, None),
        ("bo: Use a set. | ana: I'd rather not, order matters.", REVIEWERS, Response.DISAGREES),
        ("bo: Use a set. | ana: Which kind?", REVIEWERS, Response.ASKS),
        ("bo: Use a set. | ana: I'll do that in a follow-up.", SETTLED, None),
        ("bo: Is it null? | ana: No, the caller checks.", SETTLED, None),
        ("bo: Is it null? | ana: No. | bo: The reader passes null.", AUTHOR, None),
        ("bo: Is it null? | ana: No. | bo: Thanks.", SETTLED, None),
        ("ana: This moved from the old file.", SETTLED, None),
        ("ana: Is there a better name?", REVIEWERS, None),
    ],
)
def test_whose_move_a_thread_is(exchange, turn, response):
    (found,) = summary(opens(), *thread(exchange)).threads
    assert (found.turn, found.asks[0].response if found.asks else None) == (turn, response)


@pytest.mark.parametrize(
    ("later", "is_open"),
    [
        (says("ana", "All comments are addressed."), False),
        (says("ana", "Fixed some, I'll do the rest tomorrow."), True),
        (says("ana", "I pushed fixes for everything but the set."), True),
        (says("bo", "LGTM"), False),
        (says("bo", "LGTM, two nits.", at=2.1), True),
        (says("cy", "LGTM"), True),
    ],
)
def test_what_the_conversation_settles(later, is_open):
    (found,) = summary(opens(), *thread("bo: Use a set."), later).threads
    assert found.is_open == is_open


def test_an_ask_that_the_author_has_passed_by_stands_but_keeps_nobody_waiting():
    (ask,) = summary(opens(), *thread("bo: Use a set."), says("ana", "What a week.")).threads[0].asks
    assert (ask.stands, ask.waits_on_author) == (True, False)
