import pytest

from bot.model import Kind, PagePosition, Reason, State, Turn
from bot.review import NEARBY_PLACES, numbers_named
from bot.verbs import Verb
from tests.review.events import RULES, TITLE, commit, event, hour, opens, says, status, status_of

CLOSE = event(Verb.CLOSED, at=2)
FOOTER = "Count\n\nCloses #12 from ana/count\n\nAuthored-by: Ana <ana@example.org>"
MERGED, PROBABLY, CLOSED = State.MERGED, State.PROBABLY_MERGED, State.CLOSED


@pytest.mark.parametrize(
    ("landing", "state"),
    [
        (commit(FOOTER), MERGED),
        (commit("Count\n\nAuthor: Ana <ana@example.org>\n\nCloses #12 from ana/count."), MERGED),
        (commit("Count (#12)"), MERGED),
        (commit("Merge pull request #12 from ana/count"), MERGED),
        (commit("Count. This closes #12"), MERGED),
        (commit(FOOTER, at=900), MERGED),
        (commit(FOOTER, branch="branch-2.0"), MERGED),
        (commit("Count (#12)", branch="sketch"), CLOSED),
        (commit("Count. This closes #12", branch="1.x"), PROBABLY),
        (commit("Count\n\nCloses #12\nCloses #13"), PROBABLY),
        (commit("Tidy up\n\nCloses #12", empty=True), CLOSED),
        (commit("Close stale PRs\n\nCloses #12"), CLOSED),
        (commit("Tidy up\n\nCloses #10, #11, #12 and #13"), CLOSED),
        (commit(f"Redo\n\n{FOOTER}\n\nCloses #13 from cy/redo\n\nAuthored-by: Cy"), CLOSED),
        (commit("Redo (#13)\n\nCloses #12"), CLOSED),
        (commit("Redo (#13)\n\nCloses #12 from ana/count"), CLOSED),
        (commit("Mend the loop from #12"), CLOSED),
        (commit("Count (#123)"), CLOSED),
        (commit("Count (#12)", repo="apache/gadget"), CLOSED),
        (commit(f"[WIDGET-7] {TITLE.upper()}."), PROBABLY),
        (commit(TITLE[:16], truncated=True), PROBABLY),
        (commit(TITLE[:16]), CLOSED),
        (commit(TITLE[:5], truncated=True), CLOSED),
        (commit(TITLE, at=3.1), CLOSED),
        (commit(TITLE, branch="sketch"), CLOSED),
        (commit(f"{TITLE}\n\nCloses #13 from ana/again"), CLOSED),
    ],
)
def test_what_a_commit_says_of_a_closed_pull_request(landing, state):
    assert status(opens(), CLOSE, commits=[landing]).state is state


@pytest.mark.parametrize(
    ("actor", "text", "at", "state"),
    [
        ("bo", "Merged to main, thanks!", 1.9, PROBABLY),
        ("bo", "Thanks. Committed to trunk.", 2.5, PROBABLY),
        ("bo", "Merged to main, thanks!", 0.5, CLOSED),
        ("bo", "Was this merged to main?", 1.9, CLOSED),
        ("bo", "This has not been merged to main.", 1.9, CLOSED),
        ("bo", "> Merged to main\n\nThat was the other one.", 1.9, CLOSED),
        ("bo", "#13 was merged instead.", 1.9, CLOSED),
        ("widget-ci", "Merged build finished.", 1.9, CLOSED),
        ("ursabot", "1a2b is a master commit associated with this PR.", 30, PROBABLY),
        ("bo", "1a2b is a master commit associated with this PR.", 30, CLOSED),
    ],
)
def test_what_a_comment_says_of_a_closed_pull_request(actor, text, at, state):
    assert status(opens(), says(actor, text, at=at), CLOSE).state is state


def test_a_plain_close_claims_nothing():
    found = status(opens(), CLOSE)
    assert (found.turn, found.reason, found.waiting_since) == (Turn.NOBODY, Reason.ENDED, None)
    assert (found.ending.at, found.ending.actor, found.ending.evidence) == (hour(2), "bo", "no merge seen")


def test_a_landing_needs_no_close_and_outlasts_a_later_opening():
    assert status(says("bo", "Hm"), commits=[commit(FOOTER)]).state is MERGED
    assert status(opens(), CLOSE, opens(), commits=[commit(FOOTER)]).state is MERGED
    assert status(event(Verb.MERGED), opens()).state is MERGED


def test_a_reopen_outlasts_weaker_evidence():
    assert status(opens(), CLOSE, opens(), commits=[commit(TITLE)]).state is State.OPEN


def test_the_evidence_is_the_original_and_not_its_backport():
    original, backport = commit(FOOTER, at=3), commit(FOOTER, at=1, branch="release-1.2", sha="ffffffffff")
    ending = status(opens(), CLOSE, commits=[backport, original]).ending
    assert (ending.evidence, ending.url) == ("commit 1a2b3c4 on main names it", original.url)


@pytest.mark.parametrize(
    "message", ['Revert "Count (#12)" (#14)', "Undo counting\n\nReverts apache/widget#12"]
)
def test_a_revert_is_shown_until_the_change_is_put_back(message):
    commits = [commit("Count (#12)"), commit(message, at=9, sha="bbbbbbb")]
    found = status(opens(), CLOSE, commits=commits)
    assert (found.state, found.ending.reverted) == (MERGED, True)
    commits.append(commit('Revert "Revert "Count (#12)"" (#15)', at=20, sha="ccccccc"))
    assert not status(opens(), CLOSE, commits=commits).ending.reverted


def test_a_close_by_a_commit_is_probably_a_merge_unless_the_commit_is_a_sweep():
    close = CLOSE._replace(detail="1a2b3c4d5e")
    assert status(opens(), close).state is PROBABLY
    assert status(opens(), close, commits=[commit("Closes #12", empty=True)]).state is CLOSED


@pytest.mark.parametrize(
    ("page_position", "state"),
    [
        (PagePosition("p", 5 + NEARBY_PLACES), PROBABLY),
        (PagePosition("p", 6 + NEARBY_PLACES), CLOSED),
        (PagePosition("q", 5), CLOSED),
    ],
)
def test_in_an_undated_listing_the_commit_must_stand_next_to_the_close(page_position, state):
    close = event(Verb.CLOSED, page_position=PagePosition("p", 5))
    assert status_of([close], [commit(TITLE, at=None, page_position=page_position)], RULES).state is state


def test_an_issue_is_never_merged():
    assert status(CLOSE._replace(kind=Kind.ISSUE), commits=[commit("Count (#12)")]).state is CLOSED


@pytest.mark.parametrize(
    ("message", "numbers"),
    [(FOOTER, {12}), ('Revert "Count (#12)" (#14)', {12, 14}), ("See #12", set()), ("Reverts x/y#12", set())],
)
def test_numbers_named(message, numbers):
    assert numbers_named(commit(message)) == numbers
