"""A repository with no mailing list."""

import random
from pathlib import Path

import pytest

from bot.app.ingest.rebuild import rebuild_derived
from bot.store import records
from tests.app.github.conftest import REPO, TOKEN, from_github, later
from tests.doubles.github import GitHubDouble
from tests.doubles.slack import text_of
from tests.rig import SUBSCRIPTION, rigged


def stored(rig):
    with rig.ctx.db.read() as tx:
        return records.last_seq(tx)


def test_digests_speak_of_no_mail(rig, github, pull, either_api):
    (overview,) = from_github(rig, github).post()
    assert "oldest first\n• #12 Oil the gears" in text_of(overview)
    pull.merge("bo")
    (digest,) = rig.next_morning()
    assert "1 merged" in text_of(digest)
    assert (
        "mail"
        not in "".join([text_of(overview), text_of(digest), rig.slash("12"), rig.slash("weekly")]).lower()
    )


def test_an_idle_poll_is_one_request_for_each_repository_and_stores_nothing(rig, github, pull, either_api):
    github.add_pull("apache/widget-site", 1, at=rig.ago(hours=1))
    from_github(rig, github)
    asked, before = len(github.requests), stored(rig)
    later(rig, minutes=5)
    assert len(github.requests) == asked + 2
    later(rig, hours=1)
    assert stored(rig) == before


def test_a_sweep_finds_what_no_poll_shows(rig, github, pull, token):
    thread = pull.code_comment("bo", "Please use less oil.", rig.ago(hours=3))
    pull.review("cy", at=rig.ago(hours=2))
    pull.check("unit", "failure")
    from_github(rig, github).post()
    for resolved in (True, False, True):
        thread.resolved = resolved
        later(rig)
        github.down()
        assert ("Please use less oil" in rig.slash("threads 12")) != resolved
        github.heal()
    pull.check("unit", "success")
    assert "Ready to merge\n• #12" in text_of(rig.next_morning()[0])


def test_one_from_before_the_backfill_is_looked_up(rig, github, pull, either_api):
    github.add_pull(REPO, 3, "Ancient", at=rig.ago(days=400)).merge("bo", rig.ago(days=399))
    github.add_pull("apache/secret", 4, "Not configured")
    rig.start(sources=[{"type": "github", "repos": [REPO]}], github={"url": github.url}).pull()
    assert "Merged by bo" in rig.slash("3")
    assert "Check the number" in rig.slash("99")
    assert "Not configured" not in rig.slash("apache/secret#4")
    assert not any("secret" in f"{request.path}{request.body}" for request in github.requests)


def test_a_backfill_that_the_limit_stops_is_warned_of(rig, github):
    github.validates = False
    for number in range(1, 61):
        github.add_pull(REPO, number, at=rig.ago(hours=2 * number))
    assert "Activity may be missing" in text_of(from_github(rig, github).post()[0])
    assert "Activity may be missing" not in later(rig, minutes=61).slash("weekly")


@pytest.mark.parametrize("when", ["from the start", "later"])
def test_a_private_repository_is_private_here(rig, github, pull, token, when):
    pull.repo.private = when == "from the start"
    from_github(rig, github, access=[{"repos": [REPO], "channels": ["C0TEAM"]}])
    pull.repo.private = True
    assert "Oil" not in later(rig, minutes=3 if when == "later" else 0).slash("12")
    assert "Oil" in rig.slash("12", channel="C0TEAM")
    github.down()
    rig.clock.advance(hours=1)
    rig.pull()
    assert "widget" not in rig.slash("queue")
    assert TOKEN.encode() not in b"".join(path.read_bytes() for path in Path().glob("test.db*"))


def test_the_answer_that_finds_a_repository_private_does_not_show_it(rig, github, pull, token):
    from_github(rig, github).clock.advance(minutes=3)
    pull.repo.private = True
    pull.comment("bo", "The password is in the log.")
    assert "password" not in rig.slash("12")


def test_a_repository_that_is_not_shown_fails_alone(rig, github, pull):
    github.add_pull("acme/secret", 1).repo.private = True
    rig.start(sources=[{"type": "github", "repos": ["acme/secret", REPO]}], github={"url": github.url})
    assert [error.cause for error in rig.pull()] == ["GitHub does not show acme/secret."]
    assert "Oil the gears" in rig.slash("queue")
    assert any("put a token in GITHUB_TOKEN" in finding for finding in rig.findings())


def test_enterprise_server_is_asked_and_linked(rig, clock, either_api):
    with GitHubDouble(clock, enterprise=True) as server:
        comment = server.add_pull(REPO, 12, at=rig.ago(hours=2)).comment("bo", "Please add a test.")
        from_github(rig, server)
        blocks = str(rig.answered(rig.slack.slash(f"{server.url}/{REPO}/pull/12")).responses)
    assert f"{server.url}/{REPO}/pull/12#issuecomment-{comment.id}" in blocks
    assert "github.com" not in blocks
    assert ("/api/graphql" in {request.path for request in server.requests}) == (either_api == "graphql")


def test_a_rebuild_gives_the_same_card_on_either_database(clock, github, token, postgres_server):
    with rigged(postgres_server.new_database(), clock) as rig:
        pull = github.add_pull(REPO, 12, at=rig.ago(hours=9))
        pull.repo.outsiders.add("eve")
        pull.code_comment("eve", "Why?", rig.ago(hours=3), id=2**40).resolved = True
        pull.review("eve", at=rig.ago(hours=2))
        before = from_github(rig, github).slash("12")
        with rig.ctx.db.write() as tx:
            rebuild_derived(rig.ctx, tx)
        assert "write access" in before
        assert rig.slash("12") == before


def test_a_busy_hour_takes_under_5_percent_of_a_tokens_budget(rig, github, token):
    """100 changed pull requests a day, five changes each, within twelve hours; 200 are live."""
    github.validates, chosen = False, random.Random(1)
    pulls = [github.add_pull(REPO, number, at=rig.ago(hours=number)) for number in range(1, 201)]
    from_github(rig, github, subscriptions=[SUBSCRIPTION])
    before = dict(github.spent)
    for _ in range(12):
        for pull in chosen.sample(pulls, 4):
            pull.comment("bo", "Why?")
            pull.check("unit", "success")
        later(rig, minutes=5)
    spent = {budget: github.spent[budget] - before[budget] for budget in before}
    print(spent)
    assert 0 < max(spent.values()) < 0.05 * 5000
