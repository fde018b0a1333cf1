import pytest

from bot.model import History, Reason, Ref, Turn
from bot.verbs import Verb
from tests.review.events import TITLE, event, notes, opens, says, status

OTHER = Ref("apache/widget", 14)


def other(*steps):
    return [History(OTHER, [step._replace(ref=OTHER) for step in steps], [])]


@pytest.mark.parametrize(
    ("comment", "replaced_by"),
    [
        (says("ana", "Feel free to close this."), None),
        (says("ana", "Superseded by #14."), 14),
        (says("ana", "Superseded by https://github.com/apache/widget-rs/pull/14"), None),
        (says("bo", "Closing in favour of https://github.com/apache/widget/pull/14"), 14),
    ],
)
def test_it_stops_waiting_on_people(comment, replaced_by):
    found = status(opens(), says("cy", "I'll review on Monday."), comment)
    assert (found.turn, found.reason, found.waiting_on) == (Turn.NOBODY, Reason.CAN_CLOSE, ())
    assert found.closable.replaced_by == replaced_by


@pytest.mark.parametrize(
    "steps",
    [
        [says("bo", "I think this can be closed.")],
        [says("ana", "Can this be closed?")],
        [says("ana", "The old flag was replaced by #14.")],
        [says("ana", "Superseded by #14."), says("ana", "On second thoughts, I rebased it. PTAL")],
        [says("ana", "Superseded by #14."), notes("ana", "It has 64 bits.")],
    ],
)
def test_what_leaves_it_open(steps):
    assert status(opens(), *steps).closable is None


def test_another_pull_request_may_say_that_it_replaces_this_one():
    opening = opens("Supersedes #12.", "cy", at=5)
    assert status(opens(), related=other(opening)).closable.replaced_by == 14
    assert status(opens(), related=other(opening, event(Verb.CLOSED, at=6))).closable is None


@pytest.mark.parametrize(("title", "replaces"), [(TITLE, True), ("Document the sinks", False)])
def test_a_linked_pull_request_that_merged_the_same_work_replaces_it(title, replaces):
    merged = other(opens(actor="bo", at=3, title=title), event(Verb.MERGED, at=5, title=title))
    assert bool(status(opens(), says("bo", "See #14."), related=merged).closable) == replaces
