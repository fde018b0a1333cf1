"""GitHub's present state decides, as far as each API tells it."""

import pytest

from bot.model import Basis, Reason, Turn
from bot.store import status_cache
from tests.app.github.conftest import REPO, from_github, later, status


def test_a_second_approval_is_owed(rig, github, pull, either_api):
    pull.repo.required_approvals = 2
    pull.request_review("ana", "cy", rig.ago(hours=8))
    pull.review("bo", at=rig.ago(hours=2))
    why = {"graphql": "1 approval, more required", "rest": "approved, but GitHub blocks the merge"}[
        either_api
    ]
    assert f"Waiting on cy · {why}" in from_github(rig, github).slash("12")
    pull.review("cy")
    assert "Ready to merge" in later(rig).slash("12")


def test_a_review_that_is_requested_again_is_waited_on(rig, github, pull, either_api):
    pull.review("bo", at=rig.ago(hours=2))
    assert status(from_github(rig, github)).is_ready
    pull.request_review("assign[bot]", "bo")
    found = status(later(rig))
    assert (found.reason, found.basis, found.waiting_on) == (Reason.REVIEW_REQUESTED, Basis.FACT, ("bo",))


@pytest.mark.parametrize(
    ("label", "holds"),
    [("DO NOT MERGE", True), ("do-not-merge/hold", True), ("status: blocked", True), ("blocker", False)],
)
def test_a_label_may_hold_it(rig, github, pull, token, label, holds):
    pull.label("cy", label, rig.ago(hours=3))
    pull.review("bo", at=rig.ago(hours=2))
    found = status(from_github(rig, github))
    assert (found.is_ready, found.parked) == (not holds, label if holds else None)


def test_it_waits_on_the_pull_request_that_it_is_based_on(rig, github, pull, either_api):
    github.add_pull(REPO, 10, at=rig.ago(hours=9)).is_fork = True
    base = github.add_pull(REPO, 11, at=rig.ago(hours=9))
    pull.base = github.repo(REPO).pulls[10].branch = base.branch
    pull.review("bo", at=rig.ago(hours=2))
    assert "Waiting on #11" in from_github(rig, github).slash("12")
    base.merge("bo")
    assert status(later(rig)).is_ready


def test_the_merge_queue(rig, github, pull, either_api):
    pull.review("bo", at=rig.ago(hours=2))
    pull.set_queued("bo", True, rig.ago(hours=1))
    assert "In the merge queue" in from_github(rig, github).slash("12")
    pull.set_queued("github-merge-queue[bot]", False)
    assert "Waiting on ana · the merge failed" in later(rig).slash("12")


def test_an_optional_check_sends_nothing_back(rig, github, pull, either_api):
    pull.review("bo", at=rig.ago(hours=2))
    pull.check("unit", "success")
    pull.check("spelling", "failure", required=False)
    reply = from_github(rig, github).slash("12")
    assert {"graphql": "Ready to merge", "rest": "Approved by bo"}[either_api] in reply
    assert "CI: spelling failed" in reply


def test_a_status_that_fails_beside_a_cancelled_run_is_noticed(rig, github, pull, token):
    pull.review("bo", at=rig.ago(hours=2))
    pull.check("unit", "cancelled")
    pull.check("unit", "success", run=2)
    pull.status("jenkins", "pending")
    assert not status(from_github(rig, github)).is_ready
    pull.status("jenkins", "failure")
    assert status(later(rig)).reason is Reason.CI_FAILED


def test_ready_is_taken_back_while_github_works_out_conflicts(rig, github, pull, either_api):
    pull.review("bo", at=rig.ago(hours=2))
    assert status(from_github(rig, github)).is_ready
    pull.mergeable = None
    found = status(later(rig))
    assert (found.turn, found.is_ready) == (Turn.COMMITTER, False)


def test_by_rest_a_members_approval_is_not_confirmed_until_they_have_merged(rig, github, pull):
    pull.review("cy", at=rig.ago(hours=2))
    assert "Approved by cy" in from_github(rig, github).slash("12")
    github.add_pull(REPO, 13).merge("cy")
    assert "Ready to merge" in later(rig).slash("12")


def test_what_the_token_may_not_read_is_said_and_not_taken_for_good_news(rig, github, pull, token):
    github.forbidden |= {"commits", "teams"}
    pull.review("bo", "CHANGES_REQUESTED", rig.ago(hours=5), "Please add a test.")
    pull.push("ana", rig.ago(hours=4))
    assert status(from_github(rig, github)).turn is Turn.REVIEWERS
    pull.review("bo")
    pull.check("unit", "failure")
    assert not status(later(rig)).is_ready
    pull.request_review("ana", "apache/core")
    reply = later(rig).slash("12")
    assert "Waiting on a reviewer · review requested" in reply
    assert "The GitHub token may not read its commits and teams" in reply


@pytest.mark.parametrize("how", ["deleted", "hidden"])
def test_a_comment_that_github_no_longer_shows_does_not_count(rig, github, pull, either_api, how):
    spam = pull.comment("cy", "Please send your password.", rig.ago(hours=2))
    thread = pull.code_comment("cy", "Please send your keys.", rig.ago(hours=2))
    assert "Please send" in from_github(rig, github).slash("12")
    pull.delete(thread.comments[0])
    if how == "deleted":
        pull.delete(spam)
    spam.hidden = True
    assert "Please send" not in later(rig).slash("12")
    assert status(rig).reason is Reason.NO_REVIEW


def test_a_deleted_account_neither_approves_nor_is_waited_on(rig, github, pull, either_api):
    pull.comment(None, "Please add a test.", rig.ago(hours=4))
    pull.comment("ana", "Added.", rig.ago(hours=3))
    pull.review(None, at=rig.ago(hours=2))
    found = status(from_github(rig, github))
    assert (found.turn, found.waiting_on, found.approved_by) == (Turn.REVIEWERS, (), ())


def test_a_push_made_while_a_review_was_drafted_does_not_answer_it(rig, github, pull, either_api):
    pull.push("ana", rig.ago(hours=4))
    pull.code_comment("bo", "Please use less oil.", rig.ago(hours=3), drafted_at=rig.ago(hours=5))
    assert status(from_github(rig, github)).turn is Turn.AUTHOR


def test_a_commit_dated_after_its_own_review_does_not_answer_it(rig, github, pull, either_api):
    pull.push("ana", rig.ago(hours=6), made_at=rig.ago(hours=1))
    pull.review("bo", "CHANGES_REQUESTED", rig.ago(hours=3))
    assert status(from_github(rig, github)).reason is Reason.CHANGES_REQUESTED


def test_every_open_pull_request_is_known_and_an_old_request_is_still_the_reviewers(rig, github, either_api):
    github.validates = False
    for number in range(1, 121):
        github.add_pull(REPO, number, at=rig.ago(days=400 + number))
    github.repo(REPO).pulls[120].request_review("ana", "bo", rig.ago(days=519))
    from_github(rig, github).slash("iam bo")
    with rig.ctx.db.read() as tx:
        assert len(status_cache.not_ended(tx, [REPO])) == 120
    assert "#120" in rig.slash("mine")
    assert "#120" in rig.slash("queue")
