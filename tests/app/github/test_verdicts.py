"""What GitHub shows decides the card, by either API. Every reply is held to GitHub's schemas."""

from datetime import timedelta

import pytest

from tests.app.github.conftest import from_github, later
from tests.rig import SUBSCRIPTION

pytestmark = pytest.mark.usefixtures("either_api")


def card(rig, github):
    return from_github(rig, github).slash("12")


def test_a_whole_review(rig, github, pull):
    pull.set_draft("ana", True, rig.ago(hours=9))
    pull.set_draft("ana", False, rig.ago(hours=8))
    pull.label("bo", "core", rig.ago(hours=8))
    pull.comment("helper[bot]", "Please sign the agreement.", rig.ago(hours=8))
    thread = pull.code_comment("bo", "Please use less oil.", rig.ago(hours=7))
    assert "Probably waiting on ana" in card(rig, github)
    assert "frob.py bo: “Please use less oil.”" in rig.slash("12").replace(" · ", " ")

    pull.push("ana")
    assert "Probably waiting on bo · " in later(rig).slash("12")
    pull.code_comment("ana", "Done", thread=thread)
    reply = later(rig).slash("12")
    assert "ana commented on code: Done" in reply
    assert "ana reviewed" not in reply

    pull.review("bo")
    pull.check("unit", "success")
    reply = later(rig).slash("12")
    assert "Ready to merge · approved by bo · since today" in reply
    assert "CI passed · Labels: core" in reply
    pull.merge("bo")
    assert "Merged by bo today: GitHub merged it into main" in later(rig).slash("12")


@pytest.mark.parametrize(
    ("runs", "said"),
    [
        ([("build", "failure", 1, 1), ("build", "success", 2, 1)], "CI: build failed"),
        ([("build", "cancelled", 1, 1), ("build", "success", 1, 2)], "CI passed"),
        ([("build", "failure", 1, 1), ("build", "success", 1, 1)], "CI passed"),
        ([("build", "success", 1, 1), ("lint", None, 1, 1)], "CI running"),
        ([("build", "skipped", 1, 1)], None),
    ],
)
def test_checks(rig, github, pull, runs, said):
    for name, conclusion, workflow, run in runs:
        pull.check(name, conclusion, workflow=workflow, run=run)
    reply = card(rig, github)
    assert said in reply if said else "CI" not in reply


def test_ci_has_not_passed_on_a_new_head_or_unseen_or_unapproved(rig, github, pull):
    pull.status("jenkins", "success")
    assert "CI passed" in card(rig, github)
    pull.push("ana")
    assert "CI" not in later(rig).slash("12")
    pull.status("jenkins", "success")
    pull.awaits_approval = True
    assert "CI running" in later(rig).slash("12")
    pull.awaits_approval = False
    github.forbidden.add("check-runs")
    assert "CI" not in later(rig).slash("12")


def test_ready_needs_a_committer_no_conflict_and_no_red_check(rig, github, pull):
    pull.repo.outsiders.add("eve")
    pull.review("eve", at=rig.ago(hours=2))
    pull.mergeable = False
    pull.check("unit", "failure")
    reply = card(rig, github)
    assert "approved, but by nobody known to have write access" in reply
    assert "Has conflicts" in reply
    pull.review("bo")
    assert "Needs its author" in later(rig).slash("queue")
    assert "but it has conflicts" in rig.slash("12")
    pull.mergeable = True
    assert "but CI failed" in later(rig).slash("12")
    pull.check("unit", "success")
    assert "Ready to merge" in later(rig).slash("12")


def test_somebody_who_has_merged_can_whatever_github_calls_them(rig, github, pull):
    pull.repo.private_members.add("bo")
    pull.comment("bo", "LGTM", rig.ago(hours=1))
    assert "nobody known to have write access" in card(rig, github)
    github.add_pull(pull.repo.name, 13).merge("bo")
    assert "Needs a committer" in later(rig).slash("queue")


def test_requests_name_a_team_and_go_when_withdrawn(rig, github, pull):
    pull.request_review("ana", "apache/core", rig.ago(hours=2))
    pull.request_review("ana", "cy", rig.ago(hours=1))
    assert "Waiting on apache/core and cy" in card(rig, github)
    pull.withdraw_request("ana", "cy")
    assert "Waiting on apache/core · review requested" in later(rig).slash("12")
    pull.review("bo", "CHANGES_REQUESTED")
    pull.push("ana", rig.clock.now() + timedelta(minutes=1))
    assert "Probably waiting on bo ·" in later(rig).slash("12")


def test_only_the_dismissed_review_goes(rig, github, pull):
    objection = pull.review("bo", "CHANGES_REQUESTED", rig.ago(hours=3))
    approval = pull.review("bo", "APPROVED", rig.ago(hours=2), "LGTM")
    pull.dismiss(objection, rig.ago(hours=1))
    assert "Ready to merge" in card(rig, github)
    pull.dismiss(approval)
    assert "Ready to merge" not in later(rig).slash("12")


def test_a_push_of_an_older_commit_answers_feedback_and_a_merge_of_the_base_does_not(rig, github, pull):
    pull.review("bo", "CHANGES_REQUESTED", rig.ago(hours=2), "Please add a test.")
    assert "Waiting on ana" in card(rig, github)
    rig.clock.advance(minutes=5)
    pull.push("ana", parents=2)
    assert "Waiting on ana" in later(rig).slash("12")
    pull.push("ana", made_at=rig.ago(hours=5))
    assert "Probably waiting on bo" in later(rig).slash("12")


@pytest.mark.parametrize(
    ("reply", "verdict"), [(None, "Probably waiting on a reviewer"), ("Done", "Ready to merge")]
)
def test_changes_asked_for_with_an_approval_need_a_look_unless_reported_done(
    rig, github, pull, reply, verdict
):
    thread = pull.code_comment("bo", "Please handle the empty case.", rig.ago(hours=3))
    pull.review("bo", at=rig.ago(hours=3))
    pull.push("ana", rig.ago(hours=2))
    if reply:
        pull.code_comment("ana", reply, rig.ago(hours=1), thread=thread)
    assert verdict in card(rig, github)


def test_edits_win_and_are_no_news(rig, github, pull):
    comment = pull.comment("bo", "Please add a zebra test.", rig.ago(hours=2))
    from_github(rig, github).post()
    pull.edit(comment, "Please add an alpaca test.")
    pull.retitle("Grease the gears")
    reply = later(rig).slash("12")
    assert reply.startswith("#12 Grease the gears")
    assert ("alpaca" in reply, "zebra" in reply) == (True, False)
    assert rig.next_morning() == []


def test_path_filters_use_the_changed_files(rig, github, pull):
    github.add_pull(pull.repo.name, 13, "Write the manual").files = ["docs/manual.md"]
    from_github(rig, github, subscriptions=[SUBSCRIPTION | {"include": {"paths": ["docs"]}}])
    listed = rig.slash("queue")
    assert ("Write the manual" in listed, "Oil the gears" in listed) == (True, False)


def test_a_backfill_learns_who_can_merge(rig, github, pull):
    pull.repo.private_members.add("bo")
    pull.comment("bo", "LGTM", rig.ago(hours=1))
    github.add_pull(pull.repo.name, 11, at=rig.ago(days=9)).merge("bo", rig.ago(days=8))
    assert "Approved in a comment by bo" in card(rig, github)
