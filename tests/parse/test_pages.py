"""Saved listings and pull request pages, beyond what their fixtures show."""

import textwrap

import pytest

from bot.model import Outcome, RecordFormat
from bot.parse.pages import listing
from bot.parse.reader import read
from bot.verbs import Verb
from tests.parse.samples import FOLDER, parsed_from, sample

OPEN_PAGE = (FOLDER / "page-open.txt").read_text(encoding="utf-8")


def entry(comment_id, text="Fine."):
    link = f"https://github.com/apache/widget/pull/12#issuecomment-{comment_id}"
    return f"bo commented on PR #12:\nURL: {link}\n{text}\n"


@pytest.mark.parametrize(
    ("ids", "places"),
    [([7, 7], [1, 0]), ([9, 8, 5], [2, 1, 0]), ([5, 8, 9], [0, 1, 2]), ([8, 9, 5, 6], [3, 2, 1, 0])],
)
def test_places_rise_with_time_whichever_way_the_page_was_sorted(ids, places):
    assert [record.page_position.order for record in listing.records_of("".join(map(entry, ids)))] == places


def test_notification_pasted_into_a_comment_starts_no_entry():
    assert len(listing.records_of(entry(2, "   I got this:\n   cy merged PR #12:\n   Odd.") + entry(1))) == 2


def test_relay_is_one_entry():
    (record,) = listing.records_of(sample("jira-comment").decode().partition("\n\n")[2])
    assert read(record).form == "jira-relay"


@pytest.mark.parametrize(("state", "verb"), [("Closed", Verb.CLOSED), ("Draft", Verb.DRAFTED)])
def test_page_ends_in_the_state_it_shows_and_blames_nobody(state, verb):
    last = parsed_from(OPEN_PAGE.replace("\nOpen\n", f"\n{state}\n").encode(), RecordFormat.PR_PAGE).events[
        -1
    ]
    assert (last.verb, last.actor, last.at) == (verb, None, None)


def test_page_tells_who_closed_reopened_and_was_dismissed():
    acts = "cy closed this May 2, 2024\nana reopened this May 3, 2024\n"
    acts += "ana dismissed bo’s stale review via 5e6f7a8\n"
    page = OPEN_PAGE.replace("Reviewers\n", acts + "Reviewers\n")
    told = [(event.verb, event.actor) for event in parsed_from(page.encode(), RecordFormat.PR_PAGE).events]
    assert told[-4:-1] == [(Verb.CLOSED, "cy"), (Verb.REOPENED, "ana"), (Verb.REVIEW_DISMISSED, "bo")]


def test_page_with_no_repository_fails():
    assert parsed_from(OPEN_PAGE.partition("\n")[2].encode(), RecordFormat.PR_PAGE).outcome is Outcome.FAILED


def test_title_wrapped_on_saving_is_whole():
    title = "Speed up the gear loader by keeping every parsed gear in memory until the box is closed"
    lines = OPEN_PAGE.replace("Speed up the gear loader #", f"{title} #").split("\n")
    page = "\n".join(textwrap.fill(line, 72) for line in lines)
    assert parsed_from(page.encode(), RecordFormat.PR_PAGE).events[0].title == title
