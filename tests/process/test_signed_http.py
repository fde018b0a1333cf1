"""Slack's requests by signed HTTP, in place of Socket Mode."""

import hmac
import json
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest


@pytest.fixture
def deployment(deployment):
    deployment.config["slack"]["mode"] = "http"
    del deployment.environment["SLACK_APP_TOKEN"]
    deployment.environment["SLACK_SIGNING_SECRET"] = deployment.slack.signing_secret
    return deployment


def send(process, body, secret, age=0):
    stamp = str(int(time.time()) - age)
    signature = "v0=" + hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), "sha256").hexdigest()
    headers = {
        "Content-Type": "application/json",
        "X-Slack-Request-Timestamp": stamp,
        "X-Slack-Signature": signature,
    }
    with closing(HTTPConnection("127.0.0.1", process.port)) as connection:
        connection.request("POST", "/slack/events", body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_signed_requests_are_answered_and_no_others(deployment):
    slack, process = deployment.slack, deployment.open()
    slack.request_url = f"http://127.0.0.1:{process.port}/slack/events"
    secret = slack.signing_secret

    status, reply = send(process, json.dumps({"type": "url_verification", "challenge": "marco"}), secret)
    assert (status, json.loads(reply)) == (200, {"challenge": "marco"})
    command, mention = slack.slash("status 1"), slack.mention("status 1", channel="C0TEAM")
    process.wait_for_text("Add a sprocket", lambda: command.responses)
    process.wait_for_text("Add a sprocket", lambda: slack.thread("C0TEAM", mention.ts))

    genuine = json.dumps(mention.payload)
    assert send(process, genuine, secret)[0] == 200
    assert send(process, genuine, "another secret")[0] == 401
    assert send(process, genuine, secret, age=400)[0] == 401
    assert send(process, "{not JSON", secret)[0] == 400
    assert "apps.connections.open" not in {call.method for call in slack.calls}
    assert process.terminate()[0] == 0


def test_it_does_not_start_without_a_secret(deployment):
    del deployment.environment["SLACK_SIGNING_SECRET"]
    process = deployment.launch()
    assert process.exit_status() == 1
    assert "SLACK_SIGNING_SECRET is not set" in process.log
