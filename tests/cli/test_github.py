"""From a repository's name to a digest, and mail from GitHub Enterprise Server."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from tests.clocks import NOW
from tests.doubles.github import GitHubDouble, schemas
from tests.doubles.slack import SlackDouble, text_of
from tests.mails import mail

AT = NOW - timedelta(hours=3)


@pytest.fixture
def github(clock):
    with GitHubDouble(clock) as double:
        double.add_pull("acme/gear", 7, "Oil the gears", at=AT).review("bo", at=AT + timedelta(hours=1))
        yield double


def test_a_digest_of_any_repository_needs_no_config(prdigest, github):
    ran = prdigest("digest", "--project", "https://github.com/acme/gear", "--github-url", github.url)
    assert "Approved\n  - #7 Oil the gears" in ran.out
    assert list(Path().iterdir()) == []
    assert (
        "GitHub does not show acme/gaer"
        in prdigest("digest", "--project", "acme/gaer", "--github-url", github.url, ok=False).err
    )


@pytest.mark.parametrize("is_private", [False, True])
def test_the_steps_in_the_docs_lead_to_a_digest_in_slack(prdigest, clock, github, monkeypatch, is_private):
    if is_private:
        schemas.require()
        github.repo("acme/gear").private = True
        monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    with SlackDouble(clock) as slack:
        manifest = prdigest("init", "acme/gear", "--channel", "#reviews", "--github-url", github.url).out
        slack.scopes = set(json.loads(manifest)["oauth_config"]["scopes"]["bot"])
        with Path("prdigest.toml").open("a") as config:
            config.write(f'[slack]\nurl = "{slack.url}"\n')
        monkeypatch.setenv("SLACK_BOT_TOKEN", slack.bot_token)
        monkeypatch.setenv("SLACK_APP_TOKEN", slack.app_token)
        assert "ok    source github:acme/gear: readable" in prdigest("doctor").out
        prdigest("pull")
        prdigest("post")
        approved = "Ready to merge" if is_private else "Approved"  # Only with a token is write access known.
        assert f"{approved}\n• #7 Oil the gears" in text_of(slack.messages("C0REVIEWS")[0])


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("", "needs `repos`"),
        ("repos = ['gear']", "OWNER/NAME"),
        ("repos = ['*/*']", "OWNER/NAME"),
        ("repos = ['acme/gear']\nexclude = ['gear']", "goes with a wildcard"),
        ("repos = ['acme/gear']\nurl = 'https://git.example.org'", "Move `url` to [github]"),
        ("repos = ['acme/gear']\nprivate = false", "GitHub says which repositories are private"),
    ],
)
def test_a_bad_github_source_gets_its_fix(prdigest, toml, said):
    Path("prdigest.toml").write_text(f"[[sources]]\ntype = 'github'\n{toml}")
    assert said in prdigest("list", ok=False).err


def test_enterprise_mail_is_read_once_its_server_is_configured(prdigest):
    sent = mail(
        "ana <noreply@git.example.org>",
        "[acme/gear] Oil it (PR #7)",
        "Less noise.\n",
        AT,
        "X-GitHub-Sender: ana",
    )
    Path("in.eml").write_bytes(b"Message-ID: <acme/gear/pull/7@git.example.org>\n" + sent)
    assert 'set github.url = "https://git.example.org/api/v3"' in prdigest("import", "in.eml").err
    assert prdigest("list", "--all", "--json").rows == []

    Path("prdigest.toml").write_text('[github]\nurl = "https://git.example.org/api/v3"')
    (item,) = prdigest("list", "--all", "--json").rows
    assert (item["title"], item["url"]) == ("Oil it", "https://git.example.org/acme/gear/pull/7")
    Path("prdigest.toml").unlink()
    assert prdigest("list", "--all", "--json").rows == [item]


def test_a_digest_without_a_token_first_says_that_it_needs_one(prdigest, github):
    github.validates = False
    for number in range(10, 260):
        at = NOW - timedelta(minutes=15 * number)
        pull = github.add_pull("acme/gear", number, at=at)
        if number % 5 == 0:
            pull.merge("bo", at)
    ran = prdigest("digest", "--project", "acme/gear", "--github-url", github.url)
    assert ran.err.startswith("A whole digest of a busy repository needs a token in GITHUB_TOKEN.")
    assert "50 merged" in ran.out


def test_an_owner_with_a_wildcard_is_its_repositories_less_exclusions(prdigest, github):
    github.add_pull("acme/axle", 1, "Grease the axle", at=AT)
    github.repo("acme/attic").archived = True
    github.repo("other/gear")
    flags = "--exclude", "gear", "--github-url", github.url
    shown = prdigest("digest", "--project", "acme/*", *flags).out
    assert ("Grease the axle" in shown, "Oil the gears" in shown) == (True, False)
    for command in (["init"], ["digest", "--project"]):
        assert "no organisation or user named nobody" in prdigest(*command, "nobody/*", *flags, ok=False).err
        assert "goes with a wildcard" in prdigest(*command, "acme/gear", *flags, ok=False).err
    assert "reading acme/axle from GitHub" in prdigest("init", "acme/*", *flags).err
    assert 'repos = ["acme/*"]\nexclude = ["gear"]' in Path("prdigest.toml").read_text()
