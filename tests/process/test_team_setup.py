"""The steps of docs/teams.md, with the real service."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.doubles.github import GitHubDouble, schemas
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.process.deployment import Deployment
from tests.shell import Shell

CHANNEL = "C0TEAM"


@pytest.fixture
def deployment(tmp_path):
    with Deployment(tmp_path) as one:
        one.slack.kick(CHANNEL)
        yield one


def first_digest(deployment, manifest, config, team):
    slack = deployment.slack
    slack.scopes = set(json.loads(manifest)["oauth_config"]["scopes"]["bot"])
    del deployment.config["subscriptions"]
    deployment.config |= {key: table for key, table in tomllib.loads(config).items() if key != "database"}
    process = deployment.start()
    slack.invite_bot(CHANNEL)
    slack.click(process.until(lambda: slack.messages(CHANNEL))[0], "Set up a digest…")
    modal = process.until(lambda: (one := slack.modal()) and one.entered and one)
    process.until(lambda: all(n for name, n in process.metrics().items() if name.startswith("last_pull")))
    slack.press(modal, "Preview the digest", {"Team": team, "Response target": "1 working day"})
    process.wait_for_text(f"{team} · ", lambda: [modal.view])
    assert not slack.submit(modal, {}).ack
    process.wait_for_text("Subscribed.", lambda: slack.ephemerals)
    digest = text_of(process.until(lambda: slack.messages(CHANNEL)[1:])[0])
    assert (slack.violations, slack.pings) == ([], [])
    return digest


def test_an_organisation(deployment, capsys, monkeypatch):
    schemas.require()
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    deployment.environment["GITHUB_TOKEN"] = "made-up"
    with GitHubDouble(deployment.clock) as github:
        github.teams["acme/payments"], at = ["bo"], deployment.ago(days=5)
        for name in ("shop", "vault", "sandbox-1"):
            github.add_pull(f"acme/{name}", 1, f"Paint the {name}", at=at).request_review(
                "ana", "acme/payments", at
            )
        github.add_pull("acme/shop", 2, "Index the aisles", at=at)
        github.repo("acme/vault").private = True
        ran = Shell(deployment.clock, capsys)(
            "init", "acme/*", "--exclude", "sandbox-*", "--github-url", github.url
        )
        assert "1 private, and hidden until" in ran.err
        config = Path("prdigest.toml").read_text()
        assert "access" not in tomllib.loads(config)
        for commented in ("[[access]]", "repos =", "channels ="):
            config = config.replace(f"# {commented}", commented)
        digest = first_digest(deployment, ran.out, config.replace("#reviews", "#team"), "acme/payments")
        deployment.processes[0].kill()
    assert [word in digest for word in ("Overdue", "the shop", "the vault", "sandbox", "aisles")] == [
        True
    ] * 3 + [False] * 2


def test_three_apache_projects(deployment, capsys):
    for project, author in (("arrow", "bo"), ("kafka", "cy"), ("flink", "dee")):
        deployment.archive.add_list(address := f"github@{project}.apache.org")
        pull = Pull(1, f"Tune {project}", repo=f"apache/{project}")
        deployment.archive.add(address, pull.opened(author, deployment.ago(days=5)))
    ran = Shell(deployment.clock, capsys)(
        "init", "arrow", "kafka", "flink", "--archive-url", deployment.archive.url
    )
    config = Path("prdigest.toml").read_text() + '[teams]\nplatform = ["bo", "cy"]\n'
    digest = first_digest(deployment, ran.out, config, "platform")
    assert [f"Tune {project}" in digest for project in ("arrow", "kafka", "flink")] == [True, True, False]
