"""Whatever GitHub fails to deliver is said, tried again, and holds up nothing else."""

import pytest

from bot.app.ingest import github_refresh
from bot.app.ingest.github_refresh import BY_REST, UNCHECKED
from bot.app.operations.web import metrics
from bot.app.query import github_problems
from bot.model import Reason, State
from tests.app.github.conftest import REPO, TOKEN, from_github, later, status
from tests.app.github.fault_run import fault_run
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import SUBSCRIPTION


@pytest.fixture(params=["source", "beside mail"])
def start(request, rig, github):
    """Start the bot on the double's pull requests, in either way of reading them."""

    def beside_mail():
        rig.start(github={"enabled": True, "url": github.url})
        pulls = github.repo(REPO).pulls.values()
        rig.mail(*(Pull(pull.number, pull.title).opened("ana", rig.ago(hours=9)) for pull in pulls))
        return rig

    return (lambda: from_github(rig, github)) if request.param == "source" else beside_mail


def approved(rig, github, count):
    github.validates = False
    pulls = [github.add_pull(REPO, number, at=rig.ago(hours=9)) for number in range(1, count + 1)]
    for pull in pulls:
        pull.review("bo", at=rig.ago(hours=2))
    return pulls


def test_slow_pull_requests_are_named_and_tried_again_after_a_restart(rig, github, token, start):
    approved(rig, github, 8)
    github.too_slow = lambda numbers: bool({5, 6, 7, 8} & set(numbers))
    start()
    assert [status(rig, number).is_ready for number in range(1, 9)] == [True] * 4 + [False] * 4
    assert status(rig, 8).approved_by == ("bo",)  # by REST
    for said in (rig.slash("queue"), rig.slash("8"), str(rig.problems()), str(rig.findings())):
        assert "#8 could not be read in full from GitHub" in said
        assert "GitHub said: “Something went wrong”" in said
    assert "could not be read" not in rig.slash("1")
    assert b"prdigest_github_set_aside 4.0" in metrics(rig.health())
    github.too_slow = lambda numbers: False
    start()
    assert (status(rig, 8).is_ready, rig.problems()) == (True, {})


def test_a_slow_sweep_is_halved(rig, github, token, start):
    pulls = approved(rig, github, 6)
    start()
    github.too_slow = lambda numbers: len(numbers) > 2
    pulls[3].check("unit", "failure")
    assert (status(later(rig), 4).reason, rig.problems()) == (Reason.CI_FAILED, {})


def test_many_slow_pull_requests_take_several_pulls(rig, github, token):
    approved(rig, github, 14)
    github.too_slow = lambda numbers: bool(set(numbers) - {14})
    rig.start(sources=[{"type": "github", "repos": [REPO]}], github={"url": github.url})
    assert len(rig.pull()) == 1
    assert status(later(rig), 14).is_ready


def test_a_timeline_that_rest_cannot_deliver_holds_up_no_other(rig, github, start):
    approved(rig, github, 3)
    github.fail("5xx", on="issues/3/timeline", times=None)
    start()
    assert [status(rig, number).approved_by for number in (1, 2, 3)] == [("bo",), ("bo",), ()]
    assert "#3 could not be read" in rig.slash("queue")
    github.heal()
    assert (status(later(rig), 3).approved_by, rig.problems()) == (("bo",), {})


def test_a_sweep_that_fails_is_in_health(rig, github, pull, token, start):
    start()
    github.fail("5xx", on="graphql", times=None, status=502)
    assert "502" in later(rig).health().github.warnings["GitHub sweep"]
    github.heal()
    assert later(rig).health().github.warnings == {}


def test_a_removed_pull_request_ends_and_may_come_back(rig, github, pull, either_api, start):
    start()
    del pull.repo.pulls[12]
    assert "#12 could not be read" in later(rig, hours=7).slash("queue")
    assert "Closed today: GitHub no longer shows it" in later(rig).slash("12")
    assert ("#12" in rig.slash("queue"), rig.problems()) == (False, {})
    pull.repo.pulls[12] = pull
    assert status(later(rig)).state is State.OPEN


def test_one_that_is_listed_and_then_not_found_is_not_lost(rig, github, pull, token):
    github.fail(
        "json", on="graphql", times=2, body={"data": {"repository": {"isPrivate": False, "pull12": None}}}
    )
    github.fail("json", on="pulls/12", times=2, body={}, status=404)
    pull.review("bo", at=rig.ago(hours=2))
    assert "#12 could not be read" in from_github(rig, github).slash("queue")
    assert status(later(rig)).is_ready


def test_a_token_that_may_not_read_pull_requests_ends_none(rig, github, pull, token, start):
    start()
    github.has_graphql, github.forbidden = False, {"pulls"}
    for _ in range(3):
        rig.clock.advance(hours=7)
        rig.pull()
    assert status(rig).state is State.OPEN
    assert "Resource not accessible" in str(rig.findings())


def test_a_refusal_of_graphql_is_visible_and_ends_by_itself(rig, github, pull, token, start):
    thread = pull.code_comment("bo", "Please use less oil.", rig.ago(hours=3))
    github.fail("json", on="graphql", body={"message": "Not now"}, status=403)
    start()
    assert "GitHub said: “Not now”" in rig.problems()["GitHub GraphQL"]
    assert b"prdigest_github_fallback 1.0" in metrics(rig.health())
    assert BY_REST in rig.slash("12")
    thread.resolved = True
    assert later(rig, minutes=5).problems() == {}
    assert "less oil" not in rig.slash("threads 12")


def test_a_refusal_ends_though_nothing_is_due(rig, github, pull, token):
    pull.close("ana", rig.ago(days=50))
    pull.updated_at = pull.closed_at
    github.fail("5xx", on="graphql", status=403)
    assert from_github(rig, github).problems()
    assert later(rig).problems() == {}


def test_a_server_without_graphql_is_a_warning_and_no_problem(rig, github, pull, token):
    github.has_graphql = False
    health = from_github(rig, github).health()
    assert (health.problems, list(health.github.warnings)) == ({}, ["GitHub GraphQL"])
    assert BY_REST not in rig.slash("12")


def test_a_token_without_read_org_loses_only_teams_names(rig, github, pull, token):
    github.has_read_org = False
    pull.code_comment("bo", "Please use less oil.", rig.ago(hours=3)).resolved = True
    pull.request_review("ana", "apache/core", rig.ago(hours=2))
    reply = from_github(rig, github).slash("12")
    assert "Waiting on a reviewer" in reply
    assert "may not read its teams" in reply
    assert "read:org" in rig.health().github.warnings["GitHub token"]
    github.has_read_org = True
    reply = later(rig, minutes=61).slash("12")
    assert ("Waiting on apache/core" in reply, reply.count("asked for a review")) == (True, 1)


@pytest.mark.parametrize(
    ("lacks", "cure"), [("commits", "Contents"), ("check-runs", "classic"), ("teams", "Members")]
)
def test_doctor_names_the_permission_that_is_lacking(rig, github, pull, token, start, lacks, cure):
    assert start().findings() == []
    github.forbidden.add(lacks)
    (finding,) = rig.findings()
    assert cure in finding


def test_a_token_that_needs_saml_gets_the_link_and_slack_does_not(rig, github, pull, token, start):
    start()
    github.needs_saml = True
    rig.clock.advance(minutes=20)
    rig.pull()
    assert "SAML enforcement.” Authorise the token" in str(rig.findings())
    assert "authorization_request=A1" in str(rig.findings())
    assert "authorization_request" not in rig.slash("12")


def test_githubs_message_never_shows_the_token(rig, github, pull, token):
    github.fail("json", times=None, body={"message": f"Bad {TOKEN}\n\x00"}, status=500)
    rig.start(sources=[{"type": "github", "repos": [REPO]}], github={"url": github.url})
    (error,) = rig.pull()
    assert "GitHub said: “Bad [token]" in error.cause


def test_the_pull_requests_of_one_answer_share_its_wait(rig, github, token):
    approved(rig, github, 3)
    from_github(rig, github).clock.advance(minutes=3)
    github.seconds_per_request, asked = 8, len(github.requests)
    assert rig.slash("status 1 2 3").count(UNCHECKED) == 2
    assert len(github.requests) == asked + 1
    github.seconds_per_request = 0
    assert UNCHECKED not in rig.slash("status 1 2 3")


def test_a_round_of_digests_shares_one_wait(rig, github, pull, token):
    subscriptions = [SUBSCRIPTION | {"name": f"team-{number}"} for number in range(8)]
    from_github(rig, github, subscriptions=subscriptions).clock.advance(minutes=3)
    github.down()
    github.seconds_per_request, began = 15, rig.clock.now()
    rig.queue()
    assert (rig.clock.now() - began).total_seconds() == 45
    rig.send()
    assert sum(UNCHECKED in text_of(message) for message in rig.slack.messages("C0REVIEWS")) == 8


@pytest.mark.parametrize("seed", [1, 2])
def test_the_fault_run(seed, database, token):
    assert fault_run(seed, 10, database)["rounds with a difference"]


def test_the_fault_run_fails_without_the_retry(database, token, monkeypatch):
    monkeypatch.setattr(github_refresh, "_MAX_FAILED_RETRIES", 0)
    with pytest.raises(AssertionError, match=r"could not be read|\{\d+: "):
        fault_run(1, 10, database)


def test_the_fault_run_fails_if_nothing_warns_of_what_is_set_aside(database, token, monkeypatch):
    monkeypatch.setattr(github_problems, "_set_aside", lambda ctx, tx: {})
    with pytest.raises(AssertionError, match="Nothing warns"):
        fault_run(1, 10, database)
