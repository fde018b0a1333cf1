"""The main job: mail in, digests and answers out."""

from concurrent.futures import ThreadPoolExecutor

from tests.doubles.github import GitHubDouble
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.slack import text_of
from tests.mails import Pull, human
from tests.process.deployment import CHANNEL, LIST, Deployment
from tests.process.digest_checks import complaints, facts_of


def said(messages):
    return "\n".join(map(text_of, messages))


def test_the_executable_posts_on_schedule_and_answers_while_a_pull_is_stalled(tmp_path):
    with Deployment(tmp_path, start=None) as deployment:
        slack = deployment.slack
        deployment.config["subscriptions"][0]["schedule"] = "* * * * *"
        deployment.config["pull"]["timeout_seconds"] = 600  # so that the stall outlasts the test
        process = deployment.open()
        assert "where things stand" in text_of(deployment.digests()[0])

        deployment.archive.add(LIST, human(deployment.ago(minutes=1)))
        deployment.merge(2)
        deployment.settle(process)
        deployment.archive.fail("stall", times=None)
        process.until(lambda: deployment.archive.has_stalled)

        command = slack.slash("status 2")
        mention = slack.mention("status of #2", channel="C0TEAM")
        slack.dm("what's up with 2?")
        process.wait_for_text("Oil the gears", lambda: command.responses)
        process.wait_for_text("Oil the gears", lambda: slack.thread("C0TEAM", mention.ts))
        process.wait_for_text("Oil the gears", lambda: slack.messages("U0ANA"))
        assert command.responses[-1]["response_type"] == "ephemeral"

        digest = process.until(lambda: deployment.digests()[1:])[0]
        assert "1 merged" in text_of(digest)
        process.wait_for_text("Oil the gears", lambda: slack.thread(CHANNEL, digest["ts"]))
        assert complaints(slack, CHANNEL, mails=3) == []
        assert slack.rate_limited == 0


def test_fifty_questions_at_once_during_a_backfill(deployment):
    slack, pull = deployment.slack, Pull(1, "Add a sprocket")
    deployment.archive.add(LIST, pull.opened("cy", deployment.ago(hours=1)))
    for number in range(2, 3000):
        deployment.archive.add(LIST, Pull(number).opened("dee", deployment.ago(minutes=40 * number)))
    # With its exports broken the backfill goes mail by mail, and stays busy for as long as the test needs.
    deployment.archive.fail("5xx", on="mbox", times=None)
    deployment.config["pull"]["pause_seconds"] = 0.02
    process = deployment.start()
    process.until(lambda: process.metrics()["records"])

    def ask(number):
        user = f"U0ASKER{number}"
        if number % 2:
            command = slack.slash("status 1", user=user)
            return lambda: command.responses
        slack.dm("status 1", user=user)
        return lambda: slack.messages(user)

    with ThreadPoolExecutor(50) as askers:
        asked = list(askers.map(ask, range(50)))

    process.until(lambda: all(pull.title in said(replies()) for replies in asked))
    assert process.metrics()[f"last_pull_timestamp_seconds {LIST}"] == 0, "the backfill ended too soon"


def test_a_redelivered_event_is_answered_once_even_after_a_restart(deployment):
    first = deployment.open()
    mention = deployment.slack.mention("status 1", channel="C0TEAM").redeliver()
    first.wait_for_text("Add a sprocket", lambda: deployment.slack.thread("C0TEAM", mention.ts))
    first.terminate()
    second = deployment.start()
    mention.redeliver()

    # A channel's posts leave in order, so a second answer would come before this one.
    later = deployment.slack.mention("help", channel="C0TEAM")
    second.wait_for_text("Ask in your own words", lambda: deployment.slack.thread("C0TEAM", later.ts))
    deployment.settle(second)
    assert said(deployment.slack.thread("C0TEAM", mention.ts)).count("Add a sprocket") == 1


def test_a_failing_source_holds_up_no_other_and_the_digest_says_so(deployment):
    commits, other = "commits@widget.apache.org", deployment.enter_context(PonyMailDouble(deployment.clock))
    other.add(commits, Pull(9).commit("bo", deployment.ago(days=1)))
    deployment.config["sources"].append({"list": commits, "url": other.url})
    deployment.config["pull"]["timeout_seconds"] = 600
    process = deployment.open()
    assert "may be missing" not in text_of(deployment.digests()[0])

    other.fail("stall", times=None)
    process.until(lambda: other.has_stalled)
    deployment.clock.advance(hours=20)
    deployment.merge(2)
    deployment.settle(process)
    for _ in range(7):
        deployment.clock.advance(minutes=11)
        deployment.settle(process)

    digest = text_of(process.until(lambda: deployment.digests()[1:])[0])
    assert "1 merged" in digest
    assert f"Mail may be missing: {commits} was last read" in digest
    assert list(process.health()["problems"]) == [f"source {commits}"]


def test_mail_that_could_not_be_pulled_in_time_is_warned_of_and_comes_in_the_next_digest(deployment):
    process = deployment.open()
    deployment.archive.fail("5xx", times=None, status=404)
    deployment.merge(2)
    deployment.clock.advance(days=1)
    warning = process.until(lambda: deployment.digests()[1:])[0]
    assert "Mail may be missing" in text_of(warning)
    assert facts_of(warning)["mails"] == "0"
    assert not warning["text"].endswith((": ", " · "))

    deployment.archive.heal()
    deployment.settle(process)
    deployment.clock.advance(days=1)
    digest = process.until(lambda: deployment.digests()[2:])[0]
    deployment.settle(process)
    assert "1 merged" in text_of(digest)
    assert complaints(deployment.slack, CHANNEL, mails=3) == []


def test_downtime_gives_one_digest_that_catches_up(deployment):
    deployment.open().terminate()
    for number in range(2, 7):
        deployment.clock.advance(days=1)
        deployment.merge(number)
    deployment.archive.fail("5xx")  # so that the slot is noticed well before the mail is in

    process = deployment.start()
    process.until(lambda: deployment.digests()[1:])
    deployment.settle(process)

    _, digest = deployment.digests()
    assert facts_of(digest)["mails"] == "10"
    assert "5 merged" in text_of(digest)
    assert "may be missing" not in text_of(digest)
    assert complaints(deployment.slack, CHANNEL, mails=11) == []


def test_mail_from_downtime_is_news_even_if_its_pull_request_is_to_be_looked_up(deployment):
    """A look-up's mail is not news, so it must not get to the archive before the poll does."""
    old = Pull(7, "Older than the backfill")
    deployment.archive.add(LIST, old.comment("bo", deployment.ago(days=1), "Please add a test."))
    deployment.archive.fail("5xx", on="/pull/7", times=None, status=404)
    first = deployment.open()
    first.until(lambda: "Looking up" in first.log)
    first.terminate()
    deployment.archive.heal()
    deployment.archive.add(LIST, old.merged("bo", deployment.clock.now()))
    deployment.clock.advance(days=3)
    deployment.archive.fail("5xx", on="lte=4d")

    process = deployment.start()
    deployment.settle(process)
    process.until(lambda: deployment.digests()[1:])
    assert "1 merged" in text_of(deployment.digests()[1])


def test_a_repository_on_github_reaches_a_channel_given_by_name(deployment):
    github = deployment.enter_context(GitHubDouble(deployment.clock, validates=False))
    github.limit(100_000)
    github.add_pull("acme/gear", 7, "Oil the gears", at=deployment.ago(hours=3)).review("bo")
    deployment.slack.scopes |= {"channels:read", "groups:read"}
    deployment.config["subscriptions"][0]["channel"] = "#reviews"
    deployment.config |= {
        "sources": [{"type": "github", "repos": ["acme/gear"]}],
        "github": {"url": github.url},
    }
    process = deployment.start()
    process.until(deployment.digests)
    assert "Approved\n• #7 Oil the gears" in text_of(deployment.digests()[0])
