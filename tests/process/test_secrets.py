"""No token or password reaches the log or the HTTP port."""

import socket

import pytest

from tests.doubles.slack import text_of


@pytest.mark.parametrize(
    ("name", "token"), [("SLACK_BOT_TOKEN", "xoxb-1-mistyped"), ("SLACK_APP_TOKEN", "xapp-1-mistyped")]
)
def test_a_wrong_token_is_named_and_not_shown(deployment, name, token):
    deployment.environment[name] = token
    process = deployment.launch()
    assert process.exit_status() == 1
    assert "invalid_auth" in process.log
    assert name in process.log
    assert "mistyped" not in process.log


@pytest.mark.parametrize("form", ["bot:{}@{}/prdigest", "bot@{1}/prdigest?password={0}"])
def test_a_database_that_cannot_be_reached_keeps_its_password(deployment, form):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{unanswered.getsockname()[1]}"
        deployment.environment["PRDIGEST_DB"] = "postgresql://" + form.format("open%20sesame", server)
        process = deployment.launch()
        assert process.exit_status() == 1
    assert "Cannot use the database" in process.log
    assert "sesame" not in process.log


def test_errors_of_a_running_process_show_no_token_ticket_or_response_url(deployment, monkeypatch):
    slack, invite = deployment.slack, deployment.slack.sockets.invitation
    invitations = []

    def first_one_spoilt():
        invitations.append(invite())
        return invitations[-1] + "-spoilt" * (len(invitations) <= 2)  # the first only checks the token

    monkeypatch.setattr(slack.sockets, "invitation", first_one_spoilt)
    process = deployment.open()
    slack.fail("500", "response_url", times=2)
    lost = slack.slash("help")
    process.until(lambda: "A reply was lost" in process.log)
    slack.revoke()
    slack.dm("help")
    process.until(lambda: "token_revoked" in str(process.health()))
    told = (
        process.get("/healthz")[1] + process.get("/metrics")[1] + "".join(map(text_of, deployment.digests()))
    )
    process.terminate()

    assert len(invitations) > 2
    tickets = [url.partition("ticket=")[2] for url in invitations]
    secrets = [slack.bot_token, slack.app_token, lost.payload["response_url"], *tickets]
    assert [secret for secret in secrets if secret in told + process.log] == []
