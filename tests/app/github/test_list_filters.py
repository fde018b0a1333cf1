"""What narrows a list, typed or asked for, and what is said of the rest."""

import pytest

from tests.app.github.conftest import REPO, from_github
from tests.mails import Pull


@pytest.fixture
def bot(rig, github, token):
    def add(number, title, author, **more):
        return github.add_pull(REPO, number, title, author=author, at=rig.ago(days=2), **more)

    red, clashing = add(1, "[Net] Pool", "ana"), add(2, "[IO] Read", "jorisvanrijn")
    approved = add(3, "[IO] Map", "ana")
    add(4, "[Net] Dial", "cy", draft=True)
    red.check("unit", "failure")
    red.label("bo", "needs work", rig.ago(days=1))
    clashing.mergeable, clashing.base = False, "release-2"
    approved.check("unit", "success")
    approved.review("bo", at=rig.ago(days=1))
    from_github(rig, github, people={"ana": "U0ANA"})
    return rig


def listed(said):
    return sorted(int(row.split()[1][1:]) for row in said.splitlines() if row.startswith("• #"))


ANSWERS = {
    "queue not ana": [2],
    "queue -Net": [2, 3],
    "queue except Net, jorisvanrijn": [3],
    "queue failing": [1],
    "queue conflicts": [2],
    "queue not approved": [1, 2],
    "queue drafts": [4],
    'queue label:"needs work"': [1],
    'queue -label:"needs work",bug': [2, 3],
    "is:open is:pr author:@me review:approved": [3],
    "base:release-* -status:success": [2],
    "mine status:failure": [1],
    "find pool author:ana": [1],
    "find pool -author:ana": [],
    "PRs not by ana": [2],
    "PRs with merge conflicts": [2],
    "which PRs have failing CI?": [1],
    "which of my PRs are approved": [3],
    "what is waiting for review except Net?": [2],
    "everything except drafts and IO": [1],
    "PRs neither by ana nor by cy": [2],
    "PRs that bo has not reviewed": [1, 2],
    "PRs targeting release-2": [2],
    "IO and Net PRs": [1, 2, 3],
}


def test_each_condition_narrows_the_list(bot):
    got = {}
    for asked in ANSWERS:
        bot.clock.advance(seconds=4)
        got[asked] = listed(bot.slash(asked))
    assert got == ANSWERS


def test_what_is_not_understood_is_said(bot):
    expected = {
        "queue milestone:2": "I can't filter by “milestone:”",
        "queue status:red": "I know failure, success, pending",
        "queue is:merged": "This lists only what is open",
        "what is not stale": "I can't filter by “not stale”",
        "PRs without tests": "I can't filter by “without tests”",
        "large PRs waiting for review": "I did not use “large”",
        "what happened in IO yesterday": "I did not use “IO”",
        "what is waiting on joris": "Did you mean jorisvanrijn?",
        "queue author:jorisvanrjin": "Did you mean jorisvanrijn?",
        "queue joris": "Did you mean jorisvanrijn?",
    }
    assert {asked: said for asked, said in expected.items() if said not in bot.slash(asked)} == {}


def test_what_mail_cannot_tell_is_said(rig):
    rig.start().mail(Pull(1).opened("cy", rig.ago(days=1)))
    assert "Conflicts are not known for 1, which “is:conflicting” has left out" in rig.slash(
        "queue conflicts"
    )
    said = rig.slash("queue -label:bug")
    assert (listed(said), "Labels are not known for 1" in said) == ([1], True)


def test_the_first_response_is_a_review_and_a_draft_s_time_is_left_out(rig, github, token):
    pull = github.add_pull(REPO, 1, at=rig.ago(days=21))
    pull.set_draft("ana", False, rig.ago(hours=5))
    pull.comment("dee", "We hit this too.", rig.ago(hours=4, minutes=50))
    pull.review("bo", at=rig.ago(hours=4))
    said = from_github(rig, github).slash("report")
    assert "First response, median: 1 hour over 1 PR" in said
    assert "by number of PRs\nbo 1\n" in said
