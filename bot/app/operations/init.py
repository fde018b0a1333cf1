"""`prdigest init`: writes a working config for Apache projects, or for repositories on GitHub."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.app.clients import Clients
from bot.app.source_list import SourceList
from bot.clock import Clock
from bot.config.settings import GITHUB_URL, PONYMAIL_URL, Config, GitHubSettings, SourceSettings
from bot.errors import ConfigError, InputError
from bot.names import owner_of, short_name
from bot.render.phrases import names
from bot.sources.github.owner import OwnerSource
from bot.sources.ponymail import discover
from bot.times.zones import zone_name
from bot.typed_names import check_channel, project_name, repo_outside_apache, require_a_wildcard


class _Found(NamedTuple):
    name: str  # for the subscription
    reads: str  # in words
    lines: list[str]  # of the config


def write_first_config(
    clock: Clock,
    path: Path,
    projects: Sequence[str],
    channel: str | None,
    timezone: str,
    *,
    exclude: Sequence[str],
    archive_url: str,
    github_url: str,
) -> str:
    """Find where the projects can be read, write a config for them, and return what that reads."""
    if path.exists():
        raise ConfigError(f"{path} already exists.", "Remove it, or name another file with --config.")
    require_a_wildcard(exclude, projects)
    channel, zone = channel and check_channel(channel), zone_name(timezone)
    distinct = {repo_outside_apache(project) or project_name(project): project for project in projects}
    found = []
    with closing(Clients(Config(github=GitHubSettings(url=github_url)), clock)) as clients:
        for project in distinct.values():
            if not (repo := repo_outside_apache(project)):
                found.append(_from_lists(clients, project, archive_url))
            elif "*" in repo:
                found.append(_from_wildcard(clients, repo, exclude, channel))
            else:
                found.append(_from_repo(clients, repo, channel))
        lacks_a_token = any("/" in name for name in distinct) and not clients.github().has_credentials
    subscription = [
        "[[subscriptions]]",
        f"name = {json.dumps(found[0].name)}",
        f'channel = "{channel or "#reviews"}"',
        'schedule = "0 9 * * 1-5"  # weekdays at 9:00',
        f'timezone = "{zone}"',
    ]
    if not channel:
        subscription = [
            "# Subscribe from Slack, or name the channel here.",
            *(f"# {s}" for s in subscription),
        ]
    lines = [
        "# docs/configuration.md lists every key. Tokens go in the environment.",
        'database = "prdigest.db"',
        *(line for one in found for line in ("", *one.lines)),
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
    advice = " (a token in GITHUB_TOKEN makes that complete)" if lacks_a_token else ""
    return "; ".join(one.reads for one in found) + advice


def _from_lists(clients: Clients, project: str, url: str) -> _Found:
    lists, name = ", ".join(discover(clients.http(), url, project.lower())), project_name(project)
    server = [] if url == PONYMAIL_URL else [f"url = {json.dumps(url)}"]
    return _Found(
        name, lists, ["[[sources]]", f"# Today that is {lists}.", f"project = {json.dumps(name)}", *server]
    )


def _from_repo(clients: Clients, repo: str, channel: str | None) -> _Found:
    lines = _github_source(repo)
    if clients.github().for_owner(owner_of(repo)).repository(repo).is_private:
        lines += ["", "# What is private is shown only in these channels.", *_access(repo, channel)]
    return _Found(short_name(repo), f"{repo} from GitHub", lines)


def _from_wildcard(clients: Clients, wildcard: str, exclude: Sequence[str], channel: str | None) -> _Found:
    """Private repositories stay hidden, since nobody has named them."""
    source = SourceSettings(type="github", repos=(wildcard,), exclude=tuple(exclude))
    listing = OwnerSource(clients.github().for_owner(owner_of(wildcard)), wildcard).listing()
    repos = list(SourceList([source], {source.label: listing}).by_repo)
    if not repos:
        raise InputError(
            f"All that match {wildcard} are archived, forks or excluded.", "Name one as OWNER/NAME."
        )
    reads = f"{names(repos, 4)} from GitHub"
    lines = [*_github_source(wildcard), *([f"exclude = {json.dumps(source.exclude)}"] if exclude else [])]
    if private := set(repos) & set(listing.private):
        reads += f" ({len(private):,} private, and hidden until you fill in [[access]] there)"
        access = _access(wildcard, channel or "#reviews")
        lines += ["", "# Private repositories are shown only where this allows.", *(f"# {a}" for a in access)]
    return _Found(owner_of(wildcard), reads, lines)


def _github_source(pattern: str) -> list[str]:
    return ["[[sources]]", 'type = "github"', f"repos = {json.dumps([pattern])}"]


def _access(pattern: str, channel: str | None) -> list[str]:
    channels = [channel] if channel else []
    return ["[[access]]", f"repos = {json.dumps([pattern])}", f"channels = {json.dumps(channels)}"]
