import pytest

from bot.model import Turn
from tests.review import talk
from tests.review.events import notes, opens, says, status

TABLES = {Turn.AUTHOR: talk.AUTHOR, Turn.REVIEWERS: talk.REVIEWERS, Turn.COMMITTER: talk.COMMITTER}


@pytest.mark.parametrize(
    ("exchange", "turn"),
    [(line, turn) for turn, text in TABLES.items() for line in text.strip().splitlines()],
)
def test_plain_talk(exchange, turn):
    remarks = [remark.split(" ", 1) for remark in exchange.split(" | ")]
    steps = [
        (notes if "#" in who else says)(who.rstrip("*:#"), text.replace("⏎", "\n")) for who, text in remarks
    ]
    found = status(opens(), *steps)
    assert found.turn is turn
    assert set(found.approved_by) == {who.rstrip("*:#") for who, _ in remarks if "*" in who}
