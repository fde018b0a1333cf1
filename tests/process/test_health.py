"""The HTTP port tells the truth about pulls, the outbox and the Slack connection."""

import socket
import time

import pytest

from tests.doubles.slack import text_of
from tests.process.deployment import CHANNEL, LIST


def unwell(process, part):
    cause = process.until(lambda: process.health()["problems"].get(part))
    assert process.health()["status"] == 503
    assert process.metrics()["healthy"] == 0
    return cause


def recover(process):
    process.until(lambda: process.health()["status"] == 200)


def test_a_well_process_says_so_on_loopback_only(deployment):
    process = deployment.open()
    assert process.health() == {
        "status": 200,
        "healthy": True,
        "role": "leader",
        "problems": {},
        "warnings": {},
    }
    metrics = process.metrics()
    assert 0 <= deployment.clock.now().timestamp() - metrics.pop(f"last_pull_timestamp_seconds {LIST}") < 60
    assert metrics == {
        "healthy": 1,
        "leader": 1,
        "slack_connected": 1,
        "records": 1,
        "outbox_waiting": 0,
        "outbox_oldest_seconds": 0,
        "outbox_dropped": 0,
        **dict.fromkeys(["github_fallback", "github_set_aside", "github_warnings"], 0),
        **dict.fromkeys(["model_calls", "model_replies", "model_tokens"], 0),
        **dict.fromkeys(["model_sentences_kept", "model_sentences_dropped"], 0),
    }
    assert process.get("/slack/events")[0] == 404
    # A port that is open on every address would answer on this other one of the loopback interface too.
    with socket.socket() as probe:
        probe.settimeout(2)
        assert probe.connect_ex(("127.0.0.2", process.port)) != 0


def test_health_follows_pulls_and_the_outbox(deployment):
    process = deployment.open()
    deployment.archive.fail("5xx", times=None, status=404)
    process.until(lambda: "answered 404" in process.log)
    assert process.health()["healthy"], "one failed pull is no cause for alarm"
    deployment.clock.advance(minutes=16)
    assert "answered 404" in unwell(process, f"source {LIST}")
    deployment.archive.heal()
    recover(process)

    deployment.slack.kick(CHANNEL)
    deployment.merge(2)
    deployment.settle(process)
    deployment.clock.advance(days=1)
    assert "/invite" in unwell(process, f"outbox {CHANNEL}")
    assert process.metrics()["outbox_waiting"] > 0
    deployment.slack.invite(CHANNEL)
    deployment.clock.advance(minutes=3)
    recover(process)
    process.until(lambda: not process.metrics()["outbox_waiting"])  # Health is well once the request leaves.
    assert "1 merged" in text_of(deployment.digests()[-1])


@pytest.mark.parametrize("reason", ["refresh_requested", None], ids=["told", "cut"])
def test_health_follows_the_slack_connection(deployment, reason):
    process = deployment.open()
    deployment.slack.fail("500", "apps.connections.open", times=10_000)
    deployment.slack.disconnect(reason)
    lost_at = time.monotonic()
    assert "no Socket Mode connection" in unwell(process, "slack")
    assert process.metrics()["slack_connected"] == 0

    deployment.slack.heal()
    recover(process)
    assert time.monotonic() - lost_at < 20  # the SDK alone takes longer than this to notice a cut
    question = deployment.slack.slash("status 1")
    process.wait_for_text("Add a sprocket", lambda: question.responses)
    assert deployment.slack.connected == 1


def test_mail_is_pulled_while_slack_is_down_at_the_start(deployment):
    for method in ("auth.test", "apps.connections.open", "chat.postMessage"):
        deployment.slack.fail("502-html", method, times=10_000)
    deployment.merge(1)
    process = deployment.launch()
    process.until(lambda: process.metrics().get("outbox_waiting"))
    assert unwell(process, "slack")

    deployment.slack.heal()
    deployment.clock.advance(minutes=1)
    recover(process)
    process.until(lambda: deployment.clock.advance(seconds=0.2) or deployment.digests())
