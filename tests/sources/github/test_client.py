import logging
from contextlib import closing
from datetime import timedelta

import httpx
import pytest

from bot.errors import SourceError
from bot.parse.reader import read
from bot.sources.github.client import GitHubClient
from bot.sources.github.credentials import Credentials
from bot.sources.github.pulls import PullReader
from tests.doubles.emulator import emulator
from tests.doubles.github import GitHubDouble, graphql, schemas

REPO = "apache/widget"


def events(client, repo=REPO, number=12, deadline=None):
    """Everything that one look at a pull request tells."""
    fetched = list(PullReader(client, repo, deadline).read({number: None}))
    states = [
        part._replace(seen_at="2026-05-19T00:00Z") for f in fetched for s in f.states for part in s.parts
    ]
    replies = [reply for one in fetched for reply in one.replies] + states
    return [event for reply in replies for event in read(reply.record()).events]


@pytest.fixture
def pull(github):
    return github.add_pull(REPO, 12)


def test_a_renamed_repository_keeps_the_asked_name(github, pull, anonymous):
    github.rename(REPO)
    assert {event.ref.repo for event in events(anonymous)} == {REPO}


@pytest.mark.parametrize("pointer", ["redirect", "link"])
def test_the_token_goes_to_no_other_host(clock, github, pull, client, pointer):
    github.has_graphql = False
    if pointer == "redirect":
        github.rename(REPO)
    for _ in range(101):
        pull.review("bo")
    with GitHubDouble(clock) as other:
        github.links_to = other.url
        try:
            said = [state.error for one in PullReader(client, REPO).read({12: None}) for state in one.states]
        except SourceError as error:
            said = [error.cause]
    assert "another host" in said[-1]
    assert other.requests == []


@pytest.mark.parametrize("which", ["client", "anonymous"])
@pytest.mark.parametrize("refusal", ["spent", "429"])
def test_nothing_is_asked_while_limited(request, clock, github, pull, which, refusal):
    asker = request.getfixturevalue(which)
    github.limit(0) if refusal == "spent" else github.fail("429", retry_after=None)
    for _ in range(2):
        with pytest.raises(SourceError, match="rate limit is spent"):
            events(asker)
    assert (len(github.requests), clock.slept) == (1, [])
    clock.advance(minutes=61)
    assert events(asker)


def test_each_refusal_with_no_time_doubles_the_wait(clock, github, pull, anonymous):
    github.fail("429", retry_after=None, times=None)
    for _ in range(8):
        with pytest.raises(SourceError):
            events(anonymous)
        clock.advance(minutes=1)
    assert len(github.requests) == 4  # at minutes 0, 1, 3 and 7


@pytest.mark.parametrize("fault", ["5xx", "html", "reset", "stall", "drip"])
def test_an_error_is_neither_waited_out_nor_retried(clock, github, pull, anonymous, fault):
    github.fail(fault, times=None)
    with pytest.raises(SourceError):
        events(anonymous, deadline=clock.now() + timedelta(seconds=0.1))
    assert len(github.requests) <= 2  # The second finds that it is not only this pull request.
    assert clock.slept == []


def test_nothing_is_asked_after_the_deadline(clock, github, pull, anonymous):
    with pytest.raises(SourceError, match="time allowed"):
        events(anonymous, deadline=clock.now())
    assert github.requests == []


@pytest.mark.parametrize("token", ["hunter2", "hunter2\nx", "hunter2é"])
def test_a_bad_token_is_named_and_never_shown(clock, github, token, caplog):
    caplog.set_level(logging.DEBUG)
    with (
        closing(GitHubClient(clock, github.url, Credentials(token))) as bad,
        pytest.raises(SourceError) as caught,
    ):
        bad.check()
    assert "token" in caught.value.cause
    assert "hunter2" not in repr(caught.value) + caplog.text


def test_a_url_that_is_not_the_api_fails_the_check(clock, github):
    wrong = GitHubClient(clock, f"{github.url}/apache", Credentials(None))
    with closing(wrong), pytest.raises(SourceError, match="does not answer as GitHub"):
        wrong.check()


def test_lists_that_outgrow_a_page_are_read_whole(pull, client):
    pull.files = [f"{number}.py" for number in range(101)]
    threads = [pull.code_comment("bo", f"Point {number}") for number in range(51)]
    for number in range(101):
        pull.code_comment("ana", f"Reply {number}", thread=threads[-1])
        pull.check(f"job {number}", "failure" if number == 100 else "success")
    pull.review("bo")
    by_verb = {event.verb: event for event in events(client)}
    assert by_verb["code-commented"].text == "Reply 100"
    assert by_verb["checked"].text == "job 100"
    assert len(by_verb["files-seen"].text.splitlines()) == 101
    assert by_verb["approved"].actor == "bo"


def test_the_double_refuses_what_githubs_schemas_do_not_have():
    schemas.require()
    with pytest.raises(AssertionError, match="isMerged"):
        graphql.answer('{ repository(owner: "a", name: "b") { isMerged } }', {}, {}, forbidden=())
    with pytest.raises(AssertionError, match="is_private"):
        schemas.conformed("/repos/{owner}/{repo}", {}, {"is_private": True})
    with pytest.raises(AssertionError, match="sort=changed"):
        schemas.conformed("/repos/{owner}/{repo}/pulls", {"sort": "changed"}, [])


def test_against_the_emulator_which_has_neither_graphql_nor_timelines(clock, tmp_path):
    seed = {
        "tokens": {name: {"login": name, "scopes": ["repo"]} for name in ("ana", "bo")},
        "github": {
            "users": [{"login": "ana"}, {"login": "bo"}],
            "repos": [{"owner": "ana", "name": "widget", "auto_init": True}],
        },
    }
    with (
        emulator("github", seed, tmp_path) as url,
        closing(GitHubClient(clock, url, Credentials("ana"))) as client,
    ):

        def act(who, method, path, **body):
            headers = {"Authorization": f"Bearer {who}"}
            reply = httpx.request(method, f"{url}/repos/ana/widget/{path}", json=body, headers=headers)
            return reply.raise_for_status().json()

        def told():
            return {(event.verb, event.actor, event.text) for event in events(client, "ana/widget", 1)}

        client.check()
        assert told() == set()
        act("ana", "PUT", "collaborators/bo", permission="push")
        head = act("ana", "POST", "pulls", title="Fix", head="fix", base="main")["head"]["sha"]
        act("bo", "POST", "pulls/1/reviews", event="APPROVE")
        act("ana", "POST", "check-runs", name="unit", head_sha=head, status="completed", conclusion="failure")
        assert {("opened", "ana", ""), ("approved", "bo", ""), ("checked", None, "unit")} <= told()
        act("ana", "PUT", "pulls/1/merge")
        assert ("merged", "ana", "") in told()


@pytest.mark.parametrize(
    "body",
    [
        {"message": "You have exceeded a secondary rate limit."},
        {"data": None, "errors": [{"message": "You have exceeded a secondary rate limit."}]},
        {"errors": [{"type": "RATE_LIMITED"}]},
    ],
)
def test_a_limit_that_comes_as_a_200_is_waited_out(clock, github, pull, client, body):
    github.fail("json", on="graphql", body=body, times=None)
    for _ in range(8):
        with pytest.raises(SourceError, match="rate limit is spent"):
            events(client)
        clock.advance(minutes=1)
    assert len(github.requests) == 4  # at minutes 0, 1, 3 and 7
