"""One bad thing is set aside and reported, and blocks nothing else."""

import os
from datetime import timedelta
from pathlib import Path

import pytest

from bot.digest import cards
from bot.patterns import title_pattern
from bot.review import status
from tests.doubles.slack import text_of
from tests.mails import Pull, mbox
from tests.rig import LIST, SUBSCRIPTION

LEAK, DOCS = Pull(1, "Fix a leak"), Pull(2, "Document sinks")
YEAR = timedelta(days=365)


def break_for_the_first(monkeypatch, module, name):
    original = getattr(module, name)

    def broken(discussion, *rest):
        if discussion.history.ref.number == 1:
            raise ZeroDivisionError
        return original(discussion, *rest)

    monkeypatch.setattr(module, name, broken)


def test_a_pull_request_whose_status_raises_is_reported_and_tried_again(rig, monkeypatch):
    with monkeypatch.context() as patch:
        break_for_the_first(patch, status, "decide_turn")
        assert (
            rig.start().mail(LEAK.opened("cy", rig.ago(hours=2)), DOCS.opened("cy", rig.ago(hours=1))) == []
        )
        (overview,) = rig.post()
        assert "#2 Document sinks" in text_of(overview)
        assert "A bug kept me from reading #1" in text_of(overview)
        assert list(rig.problems()) == ["statuses"]
        assert rig.findings() == [
            "FAIL status of apache/widget#1: Computing it raised ZeroDivisionError. Please report it."
        ]
    rig.pull()
    assert ("#1 Fix a leak" in rig.slash("queue"), rig.problems()) == (True, {})


def test_a_card_that_cannot_be_made_costs_no_digest(rig, monkeypatch):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=2)))
    rig.post()
    break_for_the_first(monkeypatch, cards, "summarize")
    review = LEAK.review("bo", rig.clock.now(), "Why a list?", "Use a set.", "Add a test.")
    (digest,) = rig.next_morning(review, DOCS.merged("bo", rig.clock.now()))
    assert "1 merged" in text_of(digest)
    assert "A bug kept me from reading #1" in text_of(digest)


def test_mail_that_the_archive_will_not_deliver_is_reported_and_is_news_when_it_comes(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(hours=2)))
    rig.post()
    (bad,) = rig.archive.add(LIST, LEAK.merged("bo", rig.clock.now()))
    rig.archive.fail("5xx", on=bad, times=None)
    (digest,) = rig.next_morning(DOCS.merged("bo", rig.clock.now()))
    assert f"{LIST} could not deliver 1 mail" in text_of(digest)
    assert bad in rig.problems()[f"source {LIST}"]
    assert bad in rig.findings()[0]
    rig.archive.heal()
    (digest,) = rig.next_morning(days=3)
    assert ("Merged\n• #1 Fix a leak" in rig.thread_text(digest), rig.problems()) == (True, {})


def test_a_file_name_that_is_not_utf8_is_read_once(rig):
    for folder in ("new", "cur"):
        Path("inbox", folder).mkdir(parents=True)
    Path("inbox/new", os.fsdecode(b"caf\xe9")).write_bytes(LEAK.opened("cy", rig.ago(hours=1)))
    rig.start(sources=[{"type": "local", "path": "inbox"}])
    assert rig.pull() + rig.pull() == []
    assert "Fix a leak" in rig.slash("1")


def test_a_slow_title_filter_is_ignored_and_reported(rig):
    slow = r"^([\w ]|[a-z])+$"
    title = "Reject dictionary arrays whose indices overflow when concatenating chunked columns (again)"
    title_pattern.cache_clear()
    rig.start(subscriptions=[SUBSCRIPTION | {"exclude": {"titles": [slow]}}])
    rig.mail(*(Pull(number, title).opened("cy", rig.ago(hours=1)) for number in range(1, 31)))
    assert "is too slow, and was ignored" in text_of(rig.post()[0])
    assert title_pattern(slow).timeouts == 5
    assert "is too slow" in rig.findings()[0]


@pytest.mark.parametrize("on_code", [False, True])
def test_a_comment_from_the_future_does_not_outrank_later_acts(rig, on_code):
    ask = LEAK.review if on_code else LEAK.comment
    Path("inbox").write_bytes(
        mbox(
            [
                LEAK.opened("cy", rig.ago(days=3)),
                ask("bo", rig.clock.now() + YEAR, "Please add a test."),
                LEAK.comment("cy", rig.ago(hours=5), "Done, PTAL"),
                LEAK.comment("bo", rig.ago(hours=4), "LGTM"),
                DOCS.opened("cy", rig.clock.now() + YEAR),
                DOCS.closed("bo", rig.ago(hours=1)),
            ]
        )
    )
    rig.start(sources=[{"type": "local", "path": "inbox"}]).pull()
    assert ("Approved in a comment" in rig.slash("1"), "Closed by bo" in rig.slash("2")) == (True, True)
    assert "dated in the future" in rig.findings()[0]


def test_mail_that_was_read_on_a_clock_far_behind_keeps_its_dates(rig):
    Path("inbox").write_bytes(mbox([LEAK.opened("cy", rig.ago(days=3))]))
    rig.clock.advance(days=-60)
    rig.start(sources=[{"type": "local", "path": "inbox"}]).pull()
    rig.clock.advance(days=60)
    rig.pull()
    assert ("3 days" in rig.slash("queue"), rig.findings()) == (True, [])
