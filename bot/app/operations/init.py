"""`prdigest init`: writes a working config for an Apache project, or for any repository on GitHub."""

import json
from contextlib import closing
from pathlib import Path

from bot.clock import Clock
from bot.config import secrets
from bot.config.settings import GITHUB_URL, PONYMAIL_URL
from bot.errors import ConfigError
from bot.render.phrases import names
from bot.sources.archive_client import ArchiveClient
from bot.sources.github.client import GitHubClient
from bot.sources.github.repos import repos_matching
from bot.sources.ponymail import discover
from bot.times.zones import zone_name
from bot.typed_names import check_channel, project_name, repo_outside_apache


def write_first_config(
    clock: Clock,
    path: Path,
    project: str,
    channel: str | None,
    timezone: str,
    *,
    archive_url: str,
    github_url: str,
) -> str:
    """Find where a project can be read, write a config for it, and return what that reads."""
    if path.exists():
        raise ConfigError(f"{path} already exists.", "Remove it, or name another file with --config.")
    repo, channel = repo_outside_apache(project), channel and check_channel(channel)
    subscription = [
        "[[subscriptions]]",
        f"name = {json.dumps(_subscription_name(repo) if repo else project_name(project))}",
        f'channel = "{channel or "#reviews"}"',
        'schedule = "0 9 * * 1-5"  # weekdays at 9:00',
        f'timezone = "{zone_name(timezone)}"',
    ]
    if not channel:
        subscription = [
            "# Subscribe from Slack, or name the channel here.",
            *(f"# {s}" for s in subscription),
        ]
    read, source = (
        _from_github(clock, repo, github_url, channel) if repo else _from_lists(clock, project, archive_url)
    )
    lines = [
        "# docs/configuration.md lists every key. Tokens go in the environment.",
        'database = "prdigest.db"',
        "",
        *source,
        *(["", "[github]", f"url = {json.dumps(github_url)}"] if github_url != GITHUB_URL else []),
        "",
        *subscription,
        "",
    ]
    try:
        path.write_text("\n".join(lines), encoding="utf-8")
    except OSError as error:
        raise ConfigError(
            f"Cannot write {path}: {error.strerror}.", "Name another file with --config."
        ) from None
    return read


def _from_lists(clock: Clock, project: str, url: str) -> tuple[str, list[str]]:
    with closing(ArchiveClient(clock)) as http:
        lists = ", ".join(discover(http, url, project.lower()))
    server = [] if url == PONYMAIL_URL else [f"url = {json.dumps(url)}"]
    return lists, [
        "[[sources]]",
        f"# Today that is {lists}.",
        f"project = {json.dumps(project_name(project))}",
        *server,
    ]


def _subscription_name(repo: str) -> str:
    owner, _, name = repo.partition("/")
    return owner if "*" in name else name


def _from_github(clock: Clock, pattern: str, url: str, channel: str | None) -> tuple[str, list[str]]:
    with closing(GitHubClient(clock, url, secrets.optional("GITHUB_TOKEN"))) as client:
        repos = repos_matching(client, pattern)
    lines = ["[[sources]]", 'type = "github"', f"repos = {json.dumps(list(repos))}"]
    if private := [repo for repo, is_private in repos.items() if is_private]:
        lines += [
            "",
            "# What is private is shown only in these channels.",
            "[[access]]",
            f"repos = {json.dumps(private)}",
            f"channels = {json.dumps([channel] if channel else [])}",
        ]
    advice = "" if client.has_token else " (a token in GITHUB_TOKEN makes that complete)"
    return f"{names(list(repos), 4)} from GitHub{advice}", lines
