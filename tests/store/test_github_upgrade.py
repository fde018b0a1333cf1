"""A database in which a release stored GitHub's facts gives the right statuses at the next pull.

Release 940be3e wrote the 0001 dumps, beside mail, about #1 and #2. Release e939059 went on from those with a
GitHub source, first without a token and then with one, and wrote the 0006 dumps. It left #1 and #3 ready
although their checks fail, and missed the removal of #4, the merge of #5 and the opening of #6.
"""

from datetime import timedelta

import pytest

from bot.app.query.omissions import REBUILDING
from bot.model import Reason, State
from tests.app.github.conftest import REPO, from_github, later, status
from tests.clocks import NOW
from tests.doubles.github import GitHubDouble, schemas
from tests.store.test_upgrade import restore


@pytest.fixture
def github(clock):
    def add(number, title, hours=-9):
        pull = double.add_pull(REPO, number, title, at=at(hours))
        pull.head = str(number) * 40
        return pull

    def at(hours):
        return NOW + timedelta(hours=hours)

    clock.advance(hours=4)
    with GitHubDouble(clock, validates=False) as double:
        double.repo(REPO).owners.add("bo")
        for pull in (add(1, "WIDGET-7: Oil the gears"), add(3, "Tighten the belt")):
            pull.review("bo", at=at(-3), id=5000 + pull.number)
            pull.check("unit", "failure")
        pushed, merged = add(2, "Grease the axle"), add(5, "Paint the frame")
        pushed.push("ana", at(-4))
        pushed.head = pushed.timeline[-1].sha = "2" * 40
        merged.comment("bo", "Going in.", at(2), id=5005)
        merged.merge("bo", at(2))
        add(6, "Quieten the whistle", 7 / 3)
        yield double


@pytest.mark.parametrize("has_token", [True, False])
@pytest.mark.parametrize("format_", ["0001", "0006"])
def test_the_next_pull_sets_it_right(rig, database, github, monkeypatch, format_, has_token):
    if has_token:
        schemas.require()
        monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    restore(f"{format_}-with-github", database)
    if format_ == "0006":
        assert status(rig.start(), 3).reason is not Reason.CI_FAILED
    from_github(rig, github, rig.source())
    assert [status(rig, number).reason for number in (1, 3)] == [Reason.CI_FAILED] * 2
    assert "CI: unit failed" in rig.slash("1")
    assert rig.slash("2").count("pushed") == 1
    assert [status(rig, number).state for number in (5, 6)] == [State.MERGED, State.OPEN]
    assert "teapot" not in later(rig).slash("queue")
    assert rig.problems() == {}


@pytest.mark.parametrize("format_", ["0001", "0006"])
def test_a_ticket_is_found_while_the_mail_is_read_again(rig, database, format_):
    restore(f"{format_}-with-github", database)
    rig.start(update=False)
    assert "#1 WIDGET-7: Oil the gears" in rig.slash("status WIDGET-7")
    assert REBUILDING in rig.slash("find squeak")
