"""A project's lists and repositories are found, whatever they are called."""

import pytest

from tests.mails import Pull, human
from tests.rig import LIST

QUIET = "reviews@widget.apache.org"
LEAK = Pull(1, "Fix a leak")


def start(rig, project="widget"):
    return rig.start(sources=[{"project": project, "url": rig.archive.url}], subscriptions=[])


def test_a_list_that_has_been_quiet_for_months_is_read(rig):
    rig.archive.add("commits@widget.apache.org", Pull(9).commit("bo", rig.ago(days=1)))
    rig.archive.add(QUIET, Pull(8).opened("cy", rig.ago(days=200)))
    start(rig).pull()
    rig.mail(LEAK.opened("cy", rig.clock.now()), to=QUIET)
    assert "Fix a leak" in rig.slash("queue")


def test_a_list_that_begins_to_get_github_mail_is_found_within_hours(rig):
    rig.archive.add(LIST, Pull(9).opened("cy", rig.ago(days=1)))
    rig.archive.add(QUIET, human(rig.ago(days=1)))
    start(rig).pull()
    rig.archive.add(QUIET, LEAK.opened("cy", rig.clock.now()))
    rig.clock.advance(hours=6)
    rig.pull()
    assert "Fix a leak" in rig.slash("queue")


def test_doctor_names_a_list_that_the_config_leaves_out(rig):
    rig.archive.add(QUIET, Pull(8).opened("cy", rig.ago(days=200)))
    rig.start().mail(LEAK.opened("cy", rig.ago(days=1)))
    assert rig.findings()[0].startswith(f"warn sources: {QUIET} has GitHub or commit mail too.")


@pytest.mark.parametrize(
    ("project", "repo", "asked"),
    [
        ("widget", "apache/widget-core", "50"),
        ("widget", "apache/incubator-widget", "50"),
        ("widget", "apache/gizmo", "gizmo#50"),
        ("apache/widget", "apache/widget", "50"),
        ("Widget", "apache/widget", "apache/widget#50"),
    ],
)
def test_a_look_up_searches_the_repositories_that_the_project_has(rig, project, repo, asked):
    rig.archive.add(LIST, Pull(50, "An old one", repo).opened("cy", rig.ago(days=400)))
    start(rig, project).pull()
    assert "An old one" in rig.slash(asked)
