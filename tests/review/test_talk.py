import pytest

from bot.model import Turn
from tests.review import talk
from tests.review.events import notes, opens, says, status

TABLES = {Turn.AUTHOR: talk.AUTHOR, Turn.REVIEWERS: talk.REVIEWERS, Turn.COMMITTER: talk.COMMITTER}


def remarks_of(exchange):
    return [remark.split(" ", 1) for remark in exchange.split(" | ")]


def steps_of(exchange):
    return [
        (notes if "#" in who else says)(who.rstrip("*:#"), text.replace("⏎", "\n"))
        for who, text in remarks_of(exchange)
    ]


@pytest.mark.parametrize(
    ("exchange", "turn"),
    [(line, turn) for turn, text in TABLES.items() for line in text.strip().splitlines()],
)
def test_plain_talk(exchange, turn):
    found = status(opens(), *steps_of(exchange))
    assert found.turn is turn
    assert set(found.approved_by) == {who.rstrip("*:#") for who, _ in remarks_of(exchange) if "*" in who}
