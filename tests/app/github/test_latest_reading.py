"""The latest reading wins, whichever API stored the one before."""

import pytest

from bot.model import Reason, State
from tests.app.github.conftest import REPO, TOKEN, from_github, later, status


@pytest.fixture
def read_with(rig, github, token, monkeypatch):
    def restart(api):
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN if api == "graphql" else "")
        rig.clock.advance(minutes=20)
        return from_github(rig, github)

    return restart


@pytest.mark.parametrize(("one", "other"), [("rest", "graphql"), ("graphql", "rest")])
def test_checks_follow_through_changes_of_token(rig, pull, read_with, one, other):
    pull.review("bo", at=rig.ago(hours=3))
    pull.check("unit", None)
    for api, conclusion in [(one, "success"), (other, "failure"), (one, "success"), (other, "failure")]:
        pull.check_runs[0].conclusion = conclusion
        found = status(read_with(api))
        assert (found.is_ready, found.reason is Reason.CI_FAILED) == (
            conclusion == "success",
            conclusion == "failure",
        )


def test_what_only_graphql_told_does_not_outlast_the_token(rig, pull, read_with):
    pull.repo.required_approvals = 2
    pull.code_comment("dee", "Why oil?", rig.ago(hours=4))
    pull.review("bo", at=rig.ago(hours=3))
    assert "1 thread unresolved" in read_with("graphql").slash("12")
    pull.review("cy")
    reply = read_with("rest").slash("12")
    assert ("Ready to merge" in reply, "unresolved" in reply) == (True, False)


def test_a_push_that_both_apis_told_of_is_one(rig, pull, read_with):
    pull.push("ana", rig.ago(hours=3))
    assert read_with("rest").slash("12").count("pushed") == 1
    assert read_with("graphql").slash("12").count("pushed") == 1


@pytest.mark.parametrize("act", ["merge", "review", "code comment"])
def test_a_change_in_the_second_of_a_poll_is_seen(rig, github, pull, either_api, act):
    pull.comment("cy", "Thanks.")
    from_github(rig, github)
    {"merge": pull.merge, "review": pull.review, "code comment": lambda who: pull.code_comment(who, "Why?")}[
        act
    ]("bo")
    found = status(later(rig, minutes=5))
    assert (found.state is State.MERGED, bool(found.approved_by), found.review_comments).count(True) == 1


def test_a_team_that_is_asked_again_after_a_review_is_waited_on(rig, github, pull, either_api):
    pull.request_review("ana", "apache/core", rig.ago(hours=5))
    pull.review("bo", at=rig.ago(hours=4))
    pull.request_review("ana", "apache/core", rig.ago(hours=3))
    assert status(from_github(rig, github)).waiting_on == ("apache/core",)


def test_a_token_added_during_the_backfill_completes_it(rig, github, read_with):
    github.validates = False
    for number in range(1, 41):
        pull = github.add_pull(REPO, number, at=rig.ago(days=number + 1))
        pull.code_comment("bo", "Why?", rig.ago(days=number))
    github.limit(15)
    read_with("rest")
    github.limit(None)
    read_with("graphql")
    assert [status(rig, number).review_comments for number in range(1, 41)] == [1] * 40
