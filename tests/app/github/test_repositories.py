"""A repository is one and the same under a new name, and is known however quiet it is."""

import pytest

from bot.names import with_renames
from tests.app.github.conftest import REPO, from_github, later
from tests.doubles.slack import text_of
from tests.mails import Pull

NEW = "apache/gadget"


def with_source(rig, github, *repos, **settings):
    rig.clock.advance(minutes=20)
    rig.start(sources=[{"type": "github", "repos": repos}], github={"url": github.url}, **settings)
    assert rig.pull() == []
    return rig


def test_under_its_old_name_in_the_config_it_answers_to_both(rig, github, pull, either_api):
    from_github(rig, github)
    github.rename(REPO, NEW)
    later(rig)
    for name in (REPO, NEW):
        assert "Oil the gears" in rig.slash(f"https://github.com/{name}/pull/12")
    assert "Oil the gears" in rig.slash("gadget#12")


@pytest.mark.parametrize("names", [[NEW], [REPO, NEW]])
def test_with_its_new_name_in_the_config_nothing_is_doubled_or_lost(rig, github, pull, either_api, names):
    from_github(rig, github).post()
    rig.mention("follow 12")
    github.rename(REPO, NEW)
    queue = with_source(rig, github, *names).slash("queue")
    assert (queue.count("Oil the gears"), "may be missing" in queue) == (1, False)
    assert "Oil the gears" in rig.slash(f"{REPO}#12")
    pull.merge("bo")
    assert "1 merged" in text_of(rig.next_morning()[-1])  # The subscription has the old name.
    assert any("Merged by bo" in text_of(message) for message in rig.slack.messages("C0REVIEWS"))


def test_mail_under_both_names_is_of_one_pull_request(rig, github, pull, either_api):
    github.rename(REPO, NEW)
    rig.start(github={"enabled": True, "url": github.url}).mail(
        Pull(12, "Oil the gears").opened("ana", rig.ago(hours=9)),
        Pull(12, "Oil the gears", repo=NEW).comment("bo", rig.ago(hours=2), "Please add a test."),
    )
    assert rig.slash("queue").count("Oil the gears") == 1


def test_a_private_repository_stays_hidden_and_granted_under_its_new_name(rig, github, pull, token):
    pull.repo.private, access = True, [{"repos": [REPO], "channels": ["C0TEAM"]}]
    with_source(rig, github, REPO, access=access)
    github.rename(REPO, NEW)
    with_source(rig, github, NEW, access=access)
    for name in (REPO, NEW):
        assert "Oil" not in rig.slash(f"{name}#12")
        assert "Oil" in rig.slash(f"{name}#12", channel="C0TEAM")


@pytest.mark.parametrize(
    ("aliases", "configured", "expected"),
    [
        ({}, [], {"o/a": "o/c", "o/b": "o/c"}),
        ({}, ["o/b"], {"o/a": "o/b", "o/c": "o/b"}),
        ({}, ["o/a", "o/c"], {"o/a": "o/c", "o/b": "o/c"}),
        ({"o/a": "o/b"}, ["o/a"], {"o/a": "o/b", "o/c": "o/b"}),
        ({"o/z": "o/a"}, ["o/c"], {"o/a": "o/c", "o/b": "o/c", "o/z": "o/c"}),
        ({"o/c": "o/a"}, [], {"o/b": "o/a", "o/c": "o/a"}),
    ],
)
def test_the_config_decides_which_name_is_kept(aliases, configured, expected):
    assert with_renames(aliases, {"o/a": "o/c", "o/b": "o/c"}, configured) == expected


@pytest.mark.parametrize("is_private", [False, True])
def test_a_quiet_repository_is_known(rig, github, token, is_private):
    repo = github.repo(REPO)
    repo.private = is_private
    from_github(rig, github, access=[{"repos": [REPO], "channels": ["C0TEAM"]}])
    assert "No pull request of apache/widget has changed lately" in rig.slash("7", channel="C0TEAM")
    assert ("widget" in rig.slash("7")) != is_private
    github.add_pull(REPO, 3, "Ancient", at=rig.ago(days=400)).merge("bo", rig.ago(days=399))
    assert "Merged by bo" in later(rig).slash("3", channel="C0TEAM")


def test_the_digest_of_a_quiet_repository_counts_no_mail(rig, github, token):
    github.repo(REPO)
    overview = text_of(from_github(rig, github).post()[0])
    assert "Nothing new needs anybody" in overview
    assert "mail" not in overview


def test_a_repository_that_takes_its_old_name_back_is_still_one(rig, github, pull, token):
    for name in (REPO, NEW, REPO):
        github.rename(pull.repo.name, name)
        pull.check("unit", "failure" if name == NEW else "success")
        rig = with_source(rig, github, name)
        assert rig.slash("queue").count("Oil the gears") == 1
        assert ("CI passed" in rig.slash("12")) == (name == REPO)
