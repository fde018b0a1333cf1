import json
import logging
from contextlib import closing
from datetime import timedelta

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.errors import SourceError
from bot.model import Outcome, Record, RecordFormat, Ref
from bot.parse.github_api.events import read_fact
from bot.sources.github import GitHub
from tests.clocks import NOW
from tests.doubles.emulator import emulator
from tests.doubles.github import GitHubDouble

REF = Ref("apache/widget", 12)
TOKEN = "made-up-token"
OPENED = NOW - timedelta(days=10)


def day(number):
    return OPENED + timedelta(days=number)


class Asker:
    """Keeps the bookmark and the fingerprints, as the store does."""

    def __init__(self, clock, url, token=TOKEN, ref=REF):
        self.github = GitHub(clock, url=url, token=token)
        self.clock, self.ref = clock, ref
        self.bookmark, self.stored = {}, set()

    def news(self, seconds=20):
        batch = self.github.facts(
            self.ref, self.bookmark, deadline=self.clock.now() + timedelta(seconds=seconds)
        )
        self.bookmark = json.loads(json.dumps(batch.bookmark or self.bookmark))
        parsed_records = [one for one in map(read_fact, batch.records) if one.fingerprint not in self.stored]
        self.stored |= {parsed.fingerprint for parsed in parsed_records}
        return sorted(
            (event for parsed in parsed_records for event in parsed.events), key=lambda event: event.at
        )

    def told(self):
        return [((event.at - OPENED).days, event.verb, event.actor, event.detail) for event in self.news()]

    def close(self):
        self.github.close()


@pytest.fixture
def github(clock):
    with GitHubDouble(clock, token=TOKEN) as double:
        yield double


@pytest.fixture
def pull(github):
    return github.add_pull(*REF, at=OPENED, body="Stops the leak.")


@pytest.fixture
def asker(clock, github):
    with closing(Asker(clock, github.url)) as one:
        yield one


def test_each_fact_has_its_own_time(github, asker):
    pull = github.add_pull(*REF, at=OPENED, draft=True)
    pull.set_draft("ana", False, day(1))
    pull.request_review("ana", "bo", day(2))
    pull.review("bo", "CHANGES_REQUESTED", day(3))
    pull.push("ana", day(4), force=True)
    pull.close("ana", day(5), commit="abc1234")
    pull.reopen("cy", day(6))
    pull.push("ana", day(7))
    pull.review("bo", "APPROVED", day(8))
    pull.review("dee", "PENDING")
    pull.merge("bo", day(9))
    assert asker.told() == [
        (0, "opened", "ana", ""),
        (0, "drafted", "ana", ""),
        (1, "readied", "ana", ""),
        (2, "review-requested", "ana", "bo"),
        (3, "changes-requested", "bo", ""),
        (4, "pushed", "ana", "force"),
        (5, "closed", "ana", "abc1234"),
        (6, "reopened", "cy", ""),
        (7, "pushed", None, ""),
        (8, "approved", "bo", ""),
        (9, "merged", "bo", "main"),
    ]


def test_only_what_changed_is_new(pull, asker):
    approval = pull.review("bo", at=day(1), body="Nice")
    pull.label("bo", "core", day(1))
    pull.label("bo", "bug", day(1))
    assert [event.detail for event in asker.news() if event.verb == "labelled"] == ["bug\ncore"]
    pull.retitle("ana", "Mend the frobnicator", day(2))
    assert [(event.at, event.title) for event in asker.news()] == [(day(2), "Mend the frobnicator")]
    pull.dismiss(approval, "cy", day(3))
    assert asker.told() == [(3, "review-dismissed", "bo", "")]


def test_dismissing_a_replaced_review_leaves_the_newer_one(pull, asker):
    objection = pull.review("bo", "CHANGES_REQUESTED", day(1))
    pull.review("bo", "APPROVED", day(2))
    pull.dismiss(objection, "cy", day(3))
    assert [event.verb for event in asker.news()] == ["opened", "changes-requested", "approved"]


def test_what_no_event_dates_is_told_once(pull, asker):
    pull.label("bo", "bug", day(1))
    asker.news()
    pull.data["labels"] = []  # The label was deleted from the repository.
    pull.review("bo", "COMMENTED", day(2))
    assert (2, "labelled", None, "") in asker.told()
    pull.review("bo", "COMMENTED", day(3))
    assert asker.told() == [(3, "reviewed", "bo", "")]


def test_checks_and_statuses_make_one_verdict(pull, asker):
    def verdict():
        return [(event.at, event.detail, event.text) for event in asker.news() if event.verb == "checked"]

    assert verdict() == []
    pull.check("lint", "success", day(1))
    pull.check("unit", None, day(1))
    assert verdict() == [(day(1), "running", "")]
    pull.check("unit", "failure", day(2))
    pull.status("jenkins", "error", day(2))
    assert verdict() == [(day(2), "failed", "jenkins\nunit")]
    pull.push("ana", day(3))
    pull.check("unit", "success", day(4))
    assert verdict() == [(day(4), "passed", "")]


def test_asking_again_costs_nothing(github, pull, asker):
    asker.news()
    remaining = github.remaining
    assert asker.github.facts(REF, asker.bookmark, deadline=day(11)).records == []
    assert github.remaining == remaining


def test_paging_finds_a_page_that_begins_after_a_full_one(pull, asker):
    for number in range(200):
        pull.review(f"user{number}", "COMMENTED", day(1))
    assert len(asker.news()) == 201
    pull.review("bo", at=day(2))
    assert asker.told() == [(2, "approved", "bo", "")]


def test_a_renamed_repository_keeps_the_asked_name(github, pull, asker):
    pull.review("bo", at=day(1))
    github.rename(REF.repo)
    assert [event.ref for event in asker.news()] == [REF, REF]
    assert sum(request.path.startswith("/repos/") for request in github.requests) == 1


@pytest.mark.parametrize("pointer", ["redirect", "link"])
def test_the_token_goes_to_no_other_host(clock, github, pull, asker, pointer):
    if pointer == "redirect":
        github.rename(REF.repo)
    for _ in range(101):
        pull.review("bo")
    with GitHubDouble(clock) as other:
        github.links_to = other.url
        with pytest.raises(SourceError, match="another host"):
            asker.news()
    assert other.requests == []


def test_an_unknown_pull_request_gives_nothing(asker):
    batch = asker.github.facts(REF, {}, deadline=day(11))
    assert (list(batch.records), batch.bookmark) == ([], None)


@pytest.mark.parametrize(("remaining", "requests"), [(0, 1), (2, 2), (None, 1)])
def test_nothing_is_asked_while_limited(clock, github, pull, asker, remaining, requests):
    if remaining is None:
        github.fail("429", retry_after=None)
    else:
        github.limit(remaining)
    for _ in range(2):
        with pytest.raises(SourceError, match="rate limit is spent"):
            asker.news()
    assert (len(github.requests), clock.slept) == (requests, [])
    clock.advance(minutes=61)
    assert asker.news()


@pytest.mark.parametrize("fault", ["5xx", "html", "reset", "stall", "drip"])
def test_an_error_is_neither_waited_out_nor_retried(clock, github, pull, asker, fault):
    github.fail(fault, times=None)
    with pytest.raises(SourceError):
        asker.news(seconds=0.1)
    assert len(github.requests) <= 1
    assert clock.slept == []


def test_nothing_is_asked_after_the_deadline(github, pull, asker):
    with pytest.raises(SourceError, match="time allowed"):
        asker.news(seconds=0)
    assert github.requests == []


@pytest.mark.parametrize("token", ["hunter2", "hunter2\nx", "hunter2é"])
def test_a_bad_token_is_named_and_never_shown(clock, github, asker, token, caplog):
    caplog.set_level(logging.DEBUG)
    asker.github.check()
    with closing(GitHub(clock, url=github.url, token=token)) as client, pytest.raises(SourceError) as caught:
        client.check()
    assert "token" in caught.value.cause
    assert "hunter2" not in repr(caught.value) + caplog.text


def test_a_url_that_is_not_the_api_fails_the_check(clock, github):
    client = GitHub(clock, url=f"{github.url}/apache", token=None)
    with closing(client), pytest.raises(SourceError, match="does not answer as GitHub"):
        client.check()


def test_hostile_text_is_made_safe_to_store(github, asker):
    github.add_pull(*REF, "A\0\n\ud800B", author="<!channel>", body="\0" + "x" * 100_000)
    (event,) = asker.news()
    assert (event.actor, event.title) == (None, "A B")
    assert set(event.text) == {"x"}
    assert len(event.text) <= limits.EVENT_TEXT_CHARS


@given(
    st.dictionaries(
        st.sampled_from(["repo", "number", "verb", "actor", "at", "title", "text", "detail", "id"]),
        st.none() | st.integers() | st.floats() | st.text() | st.lists(st.text(), max_size=1),
    )
)
def test_no_fact_breaks_the_reader(changes):
    fact = {"repo": "apache/widget", "number": 12, "verb": "approved"} | changes
    assert read_fact(Record(json.dumps(fact).encode(), RecordFormat.GITHUB)).outcome in (
        Outcome.READ,
        Outcome.FAILED,
    )


def test_against_the_emulator(clock, tmp_path):
    seed = {
        "tokens": {name: {"login": name, "scopes": ["repo"]} for name in ("ana", "bo")},
        "github": {
            "users": [{"login": "ana"}, {"login": "bo"}],
            "repos": [{"owner": "ana", "name": "widget", "auto_init": True}],
        },
    }
    with (
        emulator("github", seed, tmp_path) as url,
        closing(Asker(clock, url, "ana", Ref("ana/widget", 1))) as asker,
    ):

        def act(who, method, path, **body):
            headers = {"Authorization": f"Bearer {who}"}
            reply = httpx.request(method, f"{url}/repos/ana/widget/{path}", json=body, headers=headers)
            return reply.raise_for_status().json()

        asker.github.check()
        assert asker.news() == []
        act("ana", "PUT", "collaborators/bo", permission="push")
        head = act("ana", "POST", "pulls", title="Fix", head="fix", base="main")["head"]["sha"]
        act("bo", "POST", "pulls/1/reviews", event="APPROVE")
        act("ana", "POST", "check-runs", name="unit", head_sha=head, status="completed", conclusion="failure")
        assert [(event.verb, event.actor, event.text) for event in asker.news()] == [
            ("opened", "ana", ""),
            ("approved", "bo", ""),
            ("checked", None, "unit"),
        ]
        assert asker.news() == []
        act("ana", "PUT", "pulls/1/merge")
        assert [(event.verb, event.actor, event.detail) for event in asker.news()] == [
            ("merged", "ana", "main")
        ]
