"""Teams: whose they are, whom a request reaches, and a team's digest."""

import pytest

from tests.app.github.conftest import later
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL

TEAM = "acme/payments"
SUBSCRIPTION = {"name": "pay", "channel": CHANNEL, "schedule": "0 9 * * *"}
OF_THE_TEAM = SUBSCRIPTION | {"include": {"teams": [TEAM]}}
PEOPLE = {"bo": "U0BO", "cy": "U0CY"}


@pytest.fixture
def asked(rig, github, token):
    github.teams = {TEAM: ["Bo", "cy"], "acme/search": ["dee"]}
    github.add_pull("acme/till", 2, "Index the aisles", at=rig.ago(days=5)).request_review(
        "ana", "acme/search", rig.ago(days=5)
    )
    pull = github.add_pull("acme/shop", 1, "Round the cents", at=rig.ago(days=5))
    pull.request_review("ana", TEAM, rig.ago(days=5))
    return pull


def start(rig, github, subscription=SUBSCRIPTION, **settings):
    sources = [{"type": "github", "repos": ["acme/*"]}]
    rig.start(sources=sources, github={"url": github.api_url}, subscriptions=[subscription], **settings)
    assert rig.pull() == []
    return rig


def who_has_it(rig):
    lists = {login: rig.slash(f"mine {login}").partition("Nobody has")[0] for login in ("bo", "cy", "dee")}
    return [login for login, said in lists.items() if "to review (" in said and "Round the cents" in said]


def test_a_request_is_in_each_member_s_list_until_one_reviews(rig, github, asked):
    assert who_has_it(start(rig, github)) == ["bo", "cy"]
    assert "Round the cents · for acme/payments · review requested · 5 days" in rig.slash("mine bo")
    asked.review("cy")
    assert who_has_it(later(rig)) == []


@pytest.mark.parametrize(
    ("taking", "undo"), [("claim 1", "claim 1 undo"), ("assign 1 cy", "assign 1 nobody")]
)
def test_or_until_one_takes_it_in_slack(rig, github, asked, taking, undo):
    start(rig, github, people=PEOPLE).slash(taking, user="U0CY")
    assert who_has_it(rig) == ["cy"]
    assert "Waiting on cy ·" in rig.slash("status 1")
    rig.slash(undo, user="U0CY")
    assert who_has_it(rig) == ["bo", "cy"]


def test_an_outsider_s_claim_does_not_answer_for_the_team_and_a_member_may_decline(rig, github, asked):
    start(rig, github, people=PEOPLE | {"dee": "U0DEE"}).slash("claim 1", user="U0DEE")
    assert who_has_it(rig) == ["bo", "cy", "dee"]
    assert "will not review" in rig.slash("unclaim 1", user="U0BO")
    assert who_has_it(rig) == ["cy", "dee"]


def test_a_member_is_not_asked_to_review_their_own_nor_a_draft(rig, github, asked):
    asked.author = "bo"
    assert who_has_it(start(rig, github)) == ["cy"]
    asked.set_draft("bo", True)
    assert who_has_it(later(rig)) == []


def test_a_code_owner_s_request_that_outlasts_a_member_s_review_is_that_member_s(rig, github, asked):
    asked.review("cy", "COMMENTED", rig.ago(days=4), body="Why round down?")
    asked.requested = [TEAM]
    asked.comment("ana", "The bank does.", rig.ago(days=3))
    assert who_has_it(start(rig, github)) == ["cy"]


def test_members_come_from_github_or_else_the_config_and_changes_are_followed(rig, github, asked):
    assert who_has_it(start(rig, github, teams={"@Acme/Payments": ["dee"]})) == ["bo", "cy"]
    github.teams[TEAM] = ["bo"]
    assert who_has_it(later(rig, minutes=31)) == ["bo"]
    github.fail("5xx", on="/members", times=None)
    assert who_has_it(later(rig, minutes=31)) == ["bo"]
    github.heal()
    del github.teams[TEAM]
    assert who_has_it(later(rig, minutes=31)) == ["dee"]
    assert (rig.problems(), rig.health().github.warnings, rig.findings()) == ({}, {}, [])


@pytest.mark.parametrize(
    "typed",
    [
        TEAM,
        "payments",
        "@ACME/payments",
        "team payments",
        "reviewers team:acme/payments",
        "<!subteam^S0PAY|@pay>",
    ],
)
def test_queue_takes_a_team(rig, github, asked, typed):
    github.add_pull("acme/till", 3, "Sort the coins", author="cy", at=rig.ago(days=1))
    listed = start(rig, github, slack={"team_groups": {TEAM: "S0PAY"}}).slash(f"queue {typed}")
    assert [title in listed for title in ("Round the", "Sort the", "Index the")] == [True, True, False]


def test_a_team_that_nobody_has_asked_yet_is_looked_up(rig, github, asked):
    github.teams["acme/docs"] = ["ana"]
    assert "Needs a reviewer (2)" in start(rig, github).slash("queue acme/docs")
    said = rig.slash("queue acme/paymnets")
    assert said.startswith("GitHub does not show the team acme/paymnets.")
    assert said.endswith("Did you mean “acme/payments”?")
    requests = len(github.requests)
    assert "I know no team" in rig.slash("queue @other/secret")
    assert "which team that user group is" in rig.slash("queue <!subteam^S0X>")
    assert len(github.requests) == requests


def test_a_repository_of_the_same_name_goes_first_and_says_so(rig, github, asked):
    github.add_pull(TEAM, 7, "Tidy the ledger", at=rig.ago(days=1))
    listed = start(rig, github).slash(f"queue {TEAM}")
    assert ("Tidy" in listed, "Round" in listed, "for the team, say @acme/payments" in listed) == (
        True,
        False,
        True,
    )
    assert "Round" in rig.slash(f"queue @{TEAM}")


def test_a_team_s_digest_has_what_it_wrote_or_must_review_and_mentions_its_group(rig, github, asked):
    github.add_pull("acme/till", 3, "Sort the coins", author="cy", at=rig.ago(days=2))
    github.add_pull("acme/till", 4, "Stack the notes", at=rig.ago(days=4)).request_review(
        "ana", "bo", rig.ago(days=4)
    )
    start(rig, github, OF_THE_TEAM | {"mentions": True}, slack={"team_groups": {TEAM: "S0PAY"}})
    said = rig.whole_text(rig.post()[0])
    assert said.startswith("acme/payments · where things stand")
    assert [title in said for title in ("Round", "Sort", "Stack", "Index")] == [True, True, True, False]
    assert said.endswith("• @S0PAY · shop#1 Round the cents (5 days)")
    assert rig.slack.pings == ["@S0PAY"]
    rig.slack.pings.clear()


def test_a_team_that_cannot_be_seen_is_named_with_the_cure_and_the_rest_goes_on(rig, github, asked):
    github.teams = {}
    said = text_of(start(rig, github, OF_THE_TEAM).post()[0])
    assert "I don't know who is in acme/payments" in said
    assert "Round the cents" in said
    assert "`read:org`" in rig.problems()[f"team {TEAM}"]
    assert "list its members under [teams]" in rig.health().github.warnings["team acme/search"]
    assert any(finding.startswith(f"FAIL team {TEAM}: GitHub does not show") for finding in rig.findings())
    github.teams = {TEAM: ["bo"]}
    assert later(rig, minutes=5).problems() == {}


def test_a_subscription_can_keep_one_base_branch(rig, github, asked):
    asked.base = "release-2"
    assert "Round" in start(rig, github, SUBSCRIPTION | {"include": {"branches": ["release-*"]}}).slash(
        "queue"
    )
    assert "Index" not in rig.slash("queue")
    rig.slash("subscribe all", channel="C0TEAM")
    rig.slash("settings include branch main", channel="C0TEAM")
    listed = rig.slash("queue", channel="C0TEAM")
    assert ("Round" in listed, "Index" in listed) == (False, True)
    asked.merge("bo")
    assert "Round" in later(rig).slash("changes 1d")


def test_teams_work_for_mail_too(rig):
    pull = Pull(1, "Round the cents")
    rig.start(teams={TEAM: ["bo", "cy"], "platform": ["ana"]})
    rig.mail(pull.opened("ana", rig.ago(days=2)), pull.comment("ana", rig.ago(days=1), f"r? @{TEAM}"))
    assert who_has_it(rig) == ["bo", "cy"]
    assert "Round" in rig.slash("queue platform")
    rig.mail(pull.comment("cy", rig.ago(minutes=1), "Please add a test."))
    assert who_has_it(rig) == []
    assert "Waiting on acme/payments" not in rig.slash("status 1")
    rig.start(teams={"platform": ["dee"]}).pull()
    assert "Nothing like that" in rig.slash("queue platform")
