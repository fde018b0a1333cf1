"""A wildcard source: what it takes in, leaves out and keeps hidden."""

import pytest

from bot.app.ingest.pull import pull_source
from tests.app.github.conftest import later
from tests.doubles.slack import text_of
from tests.rig import CHANNEL

EVERYTHING = {"name": "acme", "channel": CHANNEL, "schedule": "0 9 * * *"}


@pytest.fixture
def start(rig, github, token):
    for name in ("shop", "till", "yard"):
        github.add_pull(f"acme/{name}", 1, f"Paint the {name}", at=rig.ago(days=2))
    github.add_pull("other/shop", 1, "Paint another shop", at=rig.ago(days=2))

    def started(*wildcards, source=None, **settings):
        sources = [{"type": "github", "repos": wildcards or ["acme/*"], **(source or {})}]
        return rig.start(
            sources=sources, github={"url": github.api_url}, subscriptions=[EVERYTHING], **settings
        )

    return started


def painted(rig):
    return [name for name in ("shop", "till", "yard", "barn") if f"Paint the {name}" in rig.slash("queue")]


def test_it_reads_all_of_one_owner_and_a_new_repository_joins(rig, github, start):
    assert start().pull() == []
    assert painted(rig) == ["shop", "till", "yard"]
    assert "another" not in rig.slash("queue")
    github.add_pull("acme/barn", 1, "Paint the barn")
    assert painted(later(rig)) == ["shop", "till", "yard", "barn"]
    assert painted(start()) == ["shop", "till", "yard", "barn"]
    assert (rig.problems(), rig.findings()) == ({}, [])


@pytest.mark.parametrize("flag", ["archived", "fork", "disabled"])
def test_what_is_not_active_is_left_out_from_the_start_or_later(rig, github, start, flag):
    setattr(github.repo("acme/till"), flag, True)
    start().pull()
    assert not any("acme/till" in request.path for request in github.requests)
    setattr(github.repo("acme/yard"), flag, True)
    assert painted(later(rig)) == ["shop"]
    assert "⚠️" not in rig.slash("queue")
    assert "yard" not in rig.slash("mine ana")


def test_a_fork_that_is_named_is_read_once(rig, github, start):
    github.repo("acme/till").fork = True
    assert start("acme/*", "acme/till", "acme/shop", "acme/s*").pull() == []
    assert painted(rig) == ["shop", "till", "yard"]
    assert len(rig.ctx.sources.all) == 5


def test_an_exclusion_applies_at_once_and_a_mistyped_one_is_pointed_out(rig, start):
    start().pull()
    start(source={"exclude": ["acme/t*", "yard", "yrad"]})
    assert painted(rig) == ["shop"]
    assert rig.findings() == [
        "warn source github:acme/*: `exclude` has yrad, which matches nothing. Check it."
    ]


def test_a_private_one_is_hidden_until_access_says_otherwise(rig, github, start):
    github.repo("acme/till").private = True
    start().pull()
    assert "till" not in rig.whole_text(rig.post()[0]) + rig.slash("queue") + rig.slash("subscribe nothing")
    start(access=[{"repos": ["acme/*"], "channels": [CHANNEL]}])
    assert painted(rig) == ["shop", "till", "yard"]


def test_one_that_github_stops_listing_is_not_dropped_in_silence(rig, github, start):
    start().pull()
    del github.repos["acme/yard"]
    assert "GitHub no longer lists acme/yard" in later(rig).slash("queue")
    assert rig.problems() == {}


def test_a_renamed_one_is_not_doubled(rig, github, start):
    start().pull()
    github.rename("acme/yard", "acme/garden")
    listed = later(rig).slash("queue")
    assert (listed.count("Paint the yard"), "garden#1" in listed, "⚠️" in listed) == (1, True, False)


def test_a_renamed_source_keeps_its_progress(rig, github, start):
    start().pull()
    spent = github.spent["graphql"]
    assert start(source={"name": "work"}).pull() == []
    assert (painted(rig), github.spent["graphql"]) == (["shop", "till", "yard"], spent)


def test_an_unknown_owner_holds_up_no_other(rig, start):
    (error,) = start("amce/*", "acme/*").pull()
    assert str(error) == "GitHub has no organisation or user named amce. Check the name."
    assert painted(rig) == ["shop", "till", "yard"]
    assert "⚠️" not in text_of(rig.post()[0])


def test_a_user_is_an_owner_too(rig, github, start):
    github.users.add("acme")
    assert start().pull() == []
    assert painted(rig) == ["shop", "till", "yard"]


def test_a_failed_listing_keeps_the_last_one(rig, github, start):
    start().pull()
    github.fail("5xx", on="/orgs/")
    github.add_pull("acme/shop", 2, "Paint the barn")
    rig.clock.advance(minutes=5)
    assert len(rig.pull()) == 1
    assert painted(rig) == ["shop", "till", "yard", "barn"]


def test_the_overview_waits_for_every_repository_and_counts_one_that_fails(rig, github, start):
    start()
    pull_source(rig.ctx, rig.ctx.config.sources[0])
    pull_source(rig.ctx, rig.ctx.sources.found[0])
    assert rig.post() == []
    github.fail("5xx", on="acme/yard", times=None)
    rig.pull()
    assert "1 repository could not be read from GitHub yet." in text_of(rig.post()[0])


def test_one_query_checks_many_repositories_and_finds_what_changed(rig, github, start):
    pull = github.repo("acme/till").pulls[1]
    pull.review("bo", at=rig.ago(hours=3))
    start().pull()
    spent = github.spent["graphql"]
    later(rig)
    assert github.spent["graphql"] == spent + 1
    pull.check("unit", "failure")
    assert "CI failed" in later(rig).slash("queue")


def test_if_that_query_fails_each_repository_is_asked(rig, github, start):
    pull = github.repo("acme/till").pulls[1]
    pull.review("bo", at=rig.ago(hours=3))
    start().pull()
    github.too_slow = lambda numbers: len(numbers) > 1
    pull.check("unit", "failure")
    listed = later(rig).slash("queue")
    assert ("CI failed" in listed, "⚠️" in listed) == (True, False)
