"""GitHub as a second source, or switched on with `github.enabled`."""

import re

import pytest

from bot.app.ingest.github_refresh import UNCHECKED
from tests.app.github.conftest import REPO, from_github, later
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL

MAILED = Pull(12, "Oil the gears")


def enabled(rig, github, *, on=True):
    rig.start(github={"enabled": on, "url": github.url}).mail(MAILED.opened("ana", rig.ago(hours=9)))
    return rig


def id_in(mail):
    return int(re.search(rb"#(?:issuecomment-|discussion_r)(\d+)", mail)[1])


def test_switched_off_nothing_is_asked(rig, github, pull):
    pull.review("bo", at=rig.ago(hours=2))
    assert "no review seen" in enabled(rig, github, on=False).slash("12")
    assert github.requests == []


@pytest.mark.parametrize("question", ["12", "digest", "queue"])
def test_what_is_shown_is_checked_first(rig, github, pull, either_api, question):
    enabled(rig, github)
    pull.review("bo", at=rig.clock.now())
    rig.clock.advance(minutes=3)
    assert "approved by bo" in rig.slash(question)


@pytest.mark.parametrize("trouble", ["down", "limit"])
def test_when_github_cannot_answer_mail_does_and_says_so(rig, github, pull, either_api, trouble):
    pull.review("bo", at=rig.ago(hours=2))
    getattr(github, trouble)()
    for reply in (enabled(rig, github).slash("12"), text_of(rig.post()[0])):
        assert UNCHECKED in reply
        assert "no review seen" in reply or "Nobody has it" in reply


def test_every_row_of_a_list_is_checked_at_300_ms_a_request(rig, github, either_api):
    github.validates = False
    at = rig.ago(hours=9)
    rig.start().mail(*(Pull(number).opened("ana", at) for number in range(1, 16)))
    for number in range(1, 16):
        github.add_pull(REPO, number, at=at).review("bo", "CHANGES_REQUESTED")
    github.seconds_per_request = 0.3
    reply = rig.start(github={"enabled": True, "url": github.url}).slash("queue")
    assert (reply.count("requested changes"), UNCHECKED in reply) == (15, False)


def test_a_followed_card_a_dm_and_the_weekly_review_hear_of_an_approval_unasked(
    rig, github, pull, either_api
):
    enabled(rig, github).slash("iam ana")
    rig.slash("daily daily 9:00")
    rig.mention("follow 12")
    pull.review("bo")
    later(rig).send()
    assert "Ready to merge" in text_of(rig.slack.messages(CHANNEL)[-1])
    assert "ready to merge" in text_of(rig.next_morning(channel="D0ANA")[-1])
    assert "bo" in rig.slash("weekly")


@pytest.mark.parametrize("first", ["mail", "github"])
def test_what_both_deliver_counts_once(rig, github, pull, either_api, first):
    at, said = rig.ago(minutes=30), ("Please use less oil.", "Same here.", "And here.")
    review, comment = MAILED.review("bo", at, *said), MAILED.comment("cy", at, "Why oil?")

    def on_github():
        for place, text in enumerate(said):
            pull.code_comment("bo", text, at, hunk=f"@@ -{place} +1 @@", id=id_in(review) + place)
        pull.comment("cy", "Why oil?", at, id_in(comment))
        pull.updated_at = pull.stamp(None)

    from_github(rig, github, rig.source()).mail(MAILED.opened("ana", rig.ago(hours=9)))
    rig.mention("follow 12")
    card = rig.slack.messages(CHANNEL)[-1]
    steps = {
        "mail": lambda: rig.archive.add("github@widget.apache.org", review, comment),
        "github": on_github,
    }
    for step in sorted(steps, key=lambda name: name != first):
        steps[step]()
        later(rig, minutes=61).send()
    assert "· 3 of 3 threads " in rig.slash("threads 12")
    assert len(rig.slack.thread(CHANNEL, card["ts"])) == 1
    assert rig.slash("12 since yesterday").count("cy 1") == 1


def test_a_mail_marks_a_pull_request_that_is_not_swept(rig, github, pull, token):
    pull.close("ana", rig.ago(hours=5))
    enabled(rig, github).mail(MAILED.closed("ana", rig.ago(minutes=1)))
    later(rig)
    asked = len(github.requests)
    later(rig)
    assert len(github.requests) == asked
    pull.label("bo", "wontfix")
    rig.clock.advance(minutes=1)
    rig.mail(MAILED.comment("bo", rig.clock.now(), "Sorry."))
    assert len(github.requests) > asked


def test_a_repository_that_the_token_cannot_see_is_warned_of(rig, github, either_api):
    assert "GitHub does not show apache/widget to the bot" in enabled(rig, github).slash("12")
    assert any("GitHub does not show apache/widget. Check" in finding for finding in rig.findings())
