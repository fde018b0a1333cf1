"""What a GitHub source does beyond the contract of every source."""

from datetime import timedelta

import pytest

from bot.errors import SourceError
from bot.parse.reader import read
from bot.sources.github.source import GitHubSource
from tests.clocks import NOW

REPO = "acme/gear"


def pulled(reader, clock, client):
    """Pull once, and return the events that came."""
    source = GitHubSource(client, clock, repo=REPO, backfill_days=90)
    return [
        e for record in reader.keep(source.pull(reader.bookmark, reader.unseen)) for e in read(record).events
    ]


def numbers(events, verb):
    return [event.ref.number for event in events if event.verb == verb]


def test_a_query_that_github_gives_up_on_is_halved_and_one_pull_request_read_by_rest(
    clock, github, client, reader
):
    for number in range(1, 11):
        github.add_pull(REPO, number)
    github.too_slow = lambda asked: len(asked) > 3 or 7 in asked
    assert sorted(numbers(pulled(reader, clock, client), "opened")) == list(range(1, 11))
    assert {state.ref.number for batch in reader.batches for state in batch.states if state.error} == {7}


def test_when_every_query_fails_the_pull_fails(clock, github, client, reader):
    for number in range(1, 11):
        github.add_pull(REPO, number)
    github.too_slow = lambda asked: True
    with pytest.raises(SourceError, match="502"):
        pulled(reader, clock, client)


def test_without_a_token_it_reads_newest_first_keeps_some_for_polls_and_says_how_far(
    clock, github, anonymous, reader
):
    for number in range(1, 151):
        github.add_pull(REPO, number, at=NOW - timedelta(hours=151 - number)).review(
            "bo", at=NOW - timedelta(hours=151 - number)
        )
    approved = numbers(pulled(reader, clock, anonymous), "approved")
    assert approved == list(range(150, 150 - len(approved), -1))
    assert reader.batches[-1].read_back_to == NOW - timedelta(hours=len(approved) + 1)
    assert 30 < github.spent["core"] < 40
    for _ in range(12 * 5):  # No poll is refused.
        clock.advance(minutes=5)
        approved += numbers(pulled(reader, clock, anonymous), "approved")
    assert approved == list(range(150, 0, -1))
    assert reader.batches[-1].read_back_to is None


def test_comments_on_issues_are_left_out(clock, github, anonymous, reader):
    comment = github.add_pull(REPO, 1).comment("bo", "Why?")
    github.repo(REPO).issue_comments.append(comment.at)
    assert numbers(pulled(reader, clock, anonymous), "commented") == [1]


def test_an_old_pull_request_that_stirs_brings_its_past_but_not_as_news(clock, github, client, reader):
    old = github.add_pull(REPO, 1, at=NOW - timedelta(days=400))
    old.close("ana", NOW - timedelta(days=399))
    github.add_pull(REPO, 2)
    pulled(reader, clock, client)
    clock.advance(minutes=10)
    old.comment("bo", "Still wanted?")
    assert {event.verb for event in pulled(reader, clock, client)} == {"opened", "closed", "commented"}
    assert [read(r).events[0].verb for batch in reader.batches if batch.polled for r in batch.records] == [
        "commented"
    ]


def test_an_unsent_review_is_never_stored(clock, github, client, reader):
    pull = github.add_pull(REPO, 1)
    pull.review("bo", "PENDING", body="secret")
    pull.code_comment("bo", "secret", pending=True)
    assert numbers(pulled(reader, clock, client), "opened") == [1]
    assert not any(b"secret" in record.data for record in reader.records)
