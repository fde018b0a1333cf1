import pytest

from bot.model import Reason, State
from bot.verbs import Verb
from tests.review.events import commit, event, hour, opens, says, status

BORS = "widget-bors[bot]"
LABEL = event(Verb.LABELLED, None, detail="bug\nS-waiting-on-author")


def talk(exchange):
    return [says(*remark.split(": ", 1)) for remark in exchange.split(" | ")]


@pytest.mark.parametrize(
    ("exchange", "reason", "approved_by"),
    [
        ("bo: ACK 1a2b3c4d", Reason.APPROVED, "bo"),
        ("bo: utACK `1a2b3c4d`, I read every line", Reason.APPROVED, "bo"),
        ("bo: Concept ACK", Reason.NO_VERDICT, ""),
        ("bo: Concept ACK 1a2b3c4d", Reason.NO_VERDICT, ""),
        ("bo: ACK 1a2b3c4d | cy: NACK, it changes the format.", Reason.FEEDBACK, "bo"),
        ("bo: Thanks!\nbors r+", Reason.MERGE_PROMISED, "bo"),
        ("bo: @bors r+ rollup", Reason.MERGE_PROMISED, "bo"),
        ("bo: bors d+", Reason.APPROVED, "bo"),
        ("bo: bors d+ | ana: bors merge", Reason.MERGE_PROMISED, "bo"),
        ("bo: bors try", Reason.NO_REVIEW, ""),
        ("bo: bors r+ | bo: bors r-", Reason.FEEDBACK, ""),
        (f"bo: bors r+ | {BORS}: Build failed: lint", Reason.MERGE_FAILED, "bo"),
        (f"bo: bors r+ | {BORS}: Merge conflict. | ana: Rebased.", Reason.APPROVED, "bo"),
        ("queue[bot]: This pull request was added to the merge queue.", Reason.MERGE_PROMISED, ""),
        ("bo: /lgtm", Reason.APPROVED, "bo"),
        ("bo: /lgtm\n/approve", Reason.APPROVED, "bo"),
        ("bo: /lgtm | bo: /lgtm cancel", Reason.FEEDBACK, ""),
        ("bo: /lgtm\n/hold", Reason.PARKED, "bo"),
        ("bo: /lgtm | cy: /hold for the release", Reason.PARKED, "bo"),
        ("bo: /lgtm | cy: /hold | cy: /hold cancel", Reason.APPROVED, "bo"),
        ("bo: /lgtm | ana: /hold | ana: /unhold", Reason.APPROVED, "bo"),
        ("bo: /retest", Reason.NO_REVIEW, ""),
        ("bo: awaiting-author", Reason.LABELLED, ""),
        ("ana: Marking this awaiting-author.", Reason.WORK_PROMISED, ""),
        ("bo: @widget-label-bot add [pr-awaiting-response]", Reason.LABELLED, ""),
    ],
)
def test_a_projects_own_words(exchange, reason, approved_by):
    found = status(opens(), *talk(exchange))
    assert (found.reason, " ".join(found.approved_by)) == (reason, approved_by)


def test_a_label_gives_the_author_the_turn_until_they_act_or_it_goes():
    assert (status(opens(), LABEL).waiting_on, status(opens(), LABEL).waiting_since) == (("ana",), hour(2))
    assert status(opens(), LABEL, says("ana", "Fixed.")).reason is Reason.NO_REVIEW
    assert status(opens(), LABEL, LABEL._replace(detail="bug")).reason is Reason.NO_REVIEW


@pytest.mark.parametrize(
    ("words", "state"),
    [
        ("Pull request successfully merged into main.", State.PROBABLY_MERGED),
        (":sunny: Test successful\nPushing 1a2b3c4d to main...", State.PROBABLY_MERGED),
        ("Pushed as commit 1a2b3c4d.", State.PROBABLY_MERGED),
        ("@ana Pushed as commit 1a2b3c4d.", State.PROBABLY_MERGED),
        ("### Log\n* **3:40 PM**: Merged by the queue.", State.PROBABLY_MERGED),
        ("Your change has been successfully landed.", State.PROBABLY_MERGED),
        ("Build failed (retrying...)", State.CLOSED),
        ("This could not be merged: it has conflicts.", State.CLOSED),
        ("Closing as stale. Reopen it if you want it merged.", State.CLOSED),
        ("Merged build finished.", State.CLOSED),
        ("#9 was merged, so this is no longer needed.", State.CLOSED),
    ],
)
def test_a_bot_may_say_that_it_landed(words, state):
    assert status(opens(), says(BORS, words), event(Verb.CLOSED, BORS)).state is state


@pytest.mark.parametrize(
    ("branch", "lands"),
    [
        *(
            (name, True)
            for name in ("branch-3.4", "release/3", "1.x", "v2-10-test", "widget-3.14.x", "stable")
        ),
        *((name, False) for name in ("fix-16-x", "issue-1234-2", "fix-1.2", "12-count", "release-notes")),
        *((name, False) for name in ("gh-readonly-queue/main/pr-12-1a2b", "staging", "trying")),
    ],
)
def test_only_a_commit_on_a_main_or_release_branch_lands_it(branch, lands):
    assert status(opens(), event(Verb.CLOSED), commits=[commit("Count (#12)", branch=branch)]).landed == lands


@pytest.mark.parametrize(
    ("seen", "state"),
    [
        (["open"], State.OPEN),
        (["merged"], State.MERGED),
        (["closed"], State.CLOSED),
        (["closed", "open"], State.OPEN),
    ],
)
def test_githubs_status_header_gives_the_state_but_no_date(seen, state):
    found = status(says("bo", "Hm"), *(event(Verb.STATE_SEEN, None, detail=detail) for detail in seen))
    assert found.state is state
    assert not (found.ending and found.ending.at)


@pytest.mark.parametrize(
    "text",
    [
        "+1, we hit this too.",
        "+1 same problem here. Any update?",
        "We need this as well, when will this be merged?",
        "I am out of the office until 4 January. Please contact the help desk.",
        "Thank you for your email. I am on vacation, and will reply when I return.",
        "Automatic reply: please write to my colleague.",
        "Sent from Mail for Windows\n\nFrom: bo\nSent: Monday 10:00 AM\n\nLGTM",
        "From: bo\nSent: Monday, 6 May 2024 10:00\nSubject: Re: [apache/widget] Count\n\nLGTM",
        "Am 06.05.2024 um 10:00 schrieb bo:\n\nLGTM, but please rebase",
    ],
)
def test_what_is_no_review(text):
    found = status(opens(), says("cy", text))
    assert (found.reason, found.approved_by) == (Reason.NO_REVIEW, ())


def test_a_reviewer_who_is_away_but_promises_a_look_is_a_person():
    found = status(opens(), says("bo", "I'm out of the office this week, but I'll review on Monday."))
    assert found.reason is Reason.REVIEW_PROMISED


@pytest.mark.parametrize(
    ("verdict", "reason"), [("LGTM", Reason.AUTHOR_REPLIED), ("bors d+", Reason.APPROVED)]
)
def test_only_a_formal_approval_outlasts_its_writers_next_request(verdict, reason):
    exchange = talk(f"bo: {verdict} | cy: Please add a test.")
    assert status(opens("ana"), *exchange, event(Verb.PUSHED, "ana")).reason is Reason.AUTHOR_REPLIED
    exchange = talk(f"bo: {verdict} | bo: Please add a test.")
    assert status(opens("ana"), *exchange, event(Verb.PUSHED, "ana")).reason is reason
