"""Reading GitHub as an app."""

from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization

from bot.app.operations.doctor import diagnose
from tests.app.github.conftest import TOKEN, later
from tests.doubles.github import schemas
from tests.doubles.github.app import pem, private_key
from tests.mails import Pull
from tests.rig import CHANNEL

PUBLIC_KEY = (
    private_key()
    .public_key()
    .public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
)


@pytest.fixture
def start(rig, github, monkeypatch):
    schemas.require()
    Path("app.pem").write_bytes(pem(private_key()))
    monkeypatch.setenv("GITHUB_APP_ID", github.app.id)
    monkeypatch.setenv("GITHUB_APP_KEY_FILE", "app.pem")
    for owner in ("acme", "beta"):
        github.add_pull(f"{owner}/shop", 1, f"Paint {owner}", at=rig.ago(days=2))
        github.repo(f"{owner}/shop").private = True
        github.app.install(owner)
    return lambda *more: rig.start(
        sources=[{"type": "github", "repos": ["acme/*", "beta/shop"]}, *more],
        github={"url": github.api_url},
        subscriptions=[{"name": "all", "channel": CHANNEL}],
        access=[{"repos": ["*"], "everyone": True}],
    )


def test_each_installation_has_a_token_that_is_renewed_before_it_expires(rig, github, start):
    assert start().pull() == []
    assert sorted(owner for owner, _ in github.app.tokens.values()) == ["acme", "beta"]
    later(rig, minutes=50)
    assert len(github.app.tokens) == 2
    github.add_pull("acme/shop", 2, "Sweep the floor")
    assert "Sweep the floor" in later(rig, minutes=6).slash("queue")
    assert (len(github.app.tokens), rig.problems(), rig.health().github.warnings) == (4, {}, {})


def test_a_revoked_token_is_replaced_at_once(rig, github, start):
    start().pull()
    github.app.tokens.clear()
    later(rig, minutes=5)


def test_one_installation_s_spent_budget_holds_up_no_other(rig, github, start):
    pull = github.repo("beta/shop").pulls[1]
    pull.review("bo", at=rig.ago(hours=3))
    start().pull()
    github.limit_of("acme")
    pull.check("unit", "failure")
    rig.clock.advance(minutes=20)
    assert {error.cause.partition(" until")[0] for error in rig.pull()} == {"GitHub's rate limit is spent"}
    assert "CI failed" in rig.slash("status beta/shop#1")


def test_where_it_is_not_installed_the_token_is_used_or_else_asked_for(rig, github, start, monkeypatch):
    github.app.uninstall("beta")
    (error,) = start().pull()
    assert error.cause == "The GitHub App is not installed on beta."
    assert "Paint acme" in rig.slash("queue")
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    assert start().pull() == []
    assert "Paint beta" in rig.slash("queue")


def test_it_may_be_removed_and_installed_again_while_the_bot_runs(rig, github, start):
    start().pull()
    github.app.uninstall("beta")
    rig.clock.advance(minutes=5)
    (error,) = rig.pull()
    assert "Check that the app is still installed there" in str(error)
    github.app.install("beta")
    later(rig, minutes=5)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda env: Path("app.pem").unlink(), "key file cannot be read: No such file"),
        (lambda env: Path("app.pem").write_text("not a key"), "holds no usable private key"),
        (lambda env: Path("app.pem").write_text(""), "holds no usable private key"),
        (lambda env: Path("app.pem").write_bytes(PUBLIC_KEY), "holds no usable private key"),
        (lambda env: Path("app.pem").write_bytes(pem(private_key(1))), "refused the app's signature"),
        (lambda env: env.setenv("GITHUB_APP_ID", "1"), "Check GITHUB_APP_ID"),
        (lambda env: env.delenv("GITHUB_APP_ID"), "needs both GITHUB_APP_ID and GITHUB_APP_KEY_FILE"),
        (lambda env: env.setenv("GITHUB_APP_KEY_FILE", pem(private_key()).decode()), "cannot be read"),
    ],
)
def test_bad_credentials_are_named_and_mail_goes_on(rig, start, monkeypatch, spoil, said):
    spoil(monkeypatch)
    errors = start(rig.source()).mail(Pull(5, "From the list").opened("cy", rig.ago(hours=1)))
    assert [said in str(error) for error in errors] == [True, True]
    assert "From the list" in rig.slash("queue")
    findings = "\n".join(rig.findings())
    assert said in findings
    assert "PRIVATE KEY" not in findings


def test_doctor_says_where_it_is_installed_and_what_it_may_not_read(rig, github, start):
    github.forbidden.add("teams")
    found = [
        f"{one.severity} {one.subject}: {one.detail}"
        for one in diagnose(lambda: start().ctx.config, rig.clock)
    ]
    assert "ok GitHub App: signed in, and installed on acme and beta" in found
    assert "ok source github:acme/*: 1 repository, 1 private; 0 archived, forked or excluded" in found
    assert any(
        one.endswith("The app may not read teams. Give it read access to the organisation's Members.")
        for one in found
    )
