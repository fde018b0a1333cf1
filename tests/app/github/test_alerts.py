"""Alerts for what only GitHub shows."""

import pytest

from tests.app.github.conftest import from_github, later, status
from tests.doubles.slack import text_of

pytestmark = pytest.mark.usefixtures("either_api")


@pytest.fixture
def bot(rig, github, pull):
    pull.request_review(pull.author, "eli", rig.ago(hours=1))
    people = {"bo": "U0BO", "eli": "U0ELI", pull.author: "U0AUTHOR"}
    rig.start(people=people, subscriptions=[]).post()
    from_github(rig, github, people=people).post()
    rig.clock.advance(minutes=1)
    return rig


def told(bot, user):
    """Poll twice, and return the first line of each DM so far."""
    later(bot).post()
    return [text_of(dm).partition(" #12")[0] for dm in later(bot).dms(user)]


def test_a_request_is_told_once_and_again_when_it_is_made_again(bot, pull):
    pull.request_review("dee", "bo")
    assert told(bot, "U0BO") == ["dee requested your review of"]
    pull.push(pull.author)
    pull.comment("dee", "Please rebase.")
    assert len(told(bot, "U0BO")) == 1
    pull.review("bo", "COMMENTED", body="Why a list?")
    bot.clock.advance(minutes=3)
    pull.comment(pull.author, "@bo it keeps the order.")
    pull.request_review(pull.author, "bo")
    assert told(bot, "U0BO")[1:] == [f"{pull.author} requested your review of"]
    assert told(bot, "U0ELI") == []  # That request is from before the first pull.


def test_ones_own_request_and_one_that_was_withdrawn_are_not_told(bot, pull):
    pull.request_review("bo", "bo")
    assert told(bot, "U0BO") == []
    pull.withdraw_request("bo", "bo")
    bot.clock.advance(minutes=5)
    pull.request_review("dee", "bo")
    bot.clock.advance(minutes=1)
    pull.withdraw_request("dee", "bo")
    assert told(bot, "U0BO") == []


def test_a_request_on_a_draft_waits_until_it_is_ready(bot, pull):
    pull.set_draft(pull.author, True)
    pull.request_review(pull.author, "bo")
    assert told(bot, "U0BO") == []
    pull.set_draft(pull.author, False)
    assert len(told(bot, "U0BO")) == 1


def test_the_author_hears_of_requested_changes(bot, pull):
    bot.slash("assign 12 eli")
    pull.review("bo", "CHANGES_REQUESTED", body="This leaks the handle.")
    assert told(bot, "U0AUTHOR") == ["bo requested changes to"]
    assert "bo: “This leaks the handle.”" in text_of(bot.dms("U0AUTHOR")[0])


def test_the_author_hears_of_failed_ci_once_it_is_approved_and_once_for_a_commit(bot, pull):
    pull.check("lint", "failure")
    assert told(bot, "U0AUTHOR") == []
    pull.push(pull.author)
    pull.review("bo")
    assert told(bot, "U0AUTHOR") == []
    for check in ("lint", "unit"):
        pull.check(check, "failure")
        assert told(bot, "U0AUTHOR") == ["CI failed on"]


def test_not_me_holds_against_a_request_until_it_is_made_anew(bot, pull):
    assert "GitHub still shows the request" in bot.slash("unclaim 12", user="U0ELI")
    pull.push(pull.author)
    assert (status(later(bot)).waiting_on, status(bot).requested) == ((), ("eli",))
    assert "#12" not in bot.slash("mine", user="U0ELI")
    pull.withdraw_request("dee", "eli")
    bot.clock.advance(minutes=1)
    pull.request_review("dee", "eli")
    assert (told(bot, "U0ELI"), status(bot).waiting_on) == (["dee requested your review of"], ("eli",))


def test_the_author_hears_of_a_conflict_in_what_is_approved(bot, pull):
    pull.mergeable = False
    pull.review("bo")
    assert told(bot, "U0AUTHOR") == ["There are conflicts in"]
