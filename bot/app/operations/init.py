"""`prdigest init`: writes a working config for a project."""

import json
from contextlib import closing
from pathlib import Path

from bot.clock import Clock
from bot.config.settings import PONYMAIL_URL
from bot.errors import ConfigError
from bot.sources.archive_client import ArchiveClient
from bot.sources.ponymail import discover
from bot.times.zones import zone_name
from bot.typed_names import check_channel, project_name


def write_first_config(
    clock: Clock, path: Path, project: str, url: str, channel: str | None, timezone: str
) -> list[str]:
    """Find a project's lists, write a config that reads them, and return their addresses."""
    if path.exists():
        raise ConfigError(f"{path} already exists.", "Remove it, or name another file with --config.")
    subscription = [
        "[[subscriptions]]",
        f"name = {json.dumps(project_name(project))}",
        f'channel = "{check_channel(channel) if channel else "#reviews"}"',
        'schedule = "0 9 * * 1-5"  # weekdays at 9:00',
        f'timezone = "{zone_name(timezone)}"',
    ]
    if not channel:
        subscription = [
            "# Subscribe from Slack, or name the channel here.",
            *(f"# {s}" for s in subscription),
        ]
    with closing(ArchiveClient(clock)) as http:
        lists = discover(http, url, project.lower())
    lines = [
        "# docs/configuration.md lists every key. Tokens go in the environment.",
        'database = "prdigest.db"',
        "",
    ]
    server = [] if url == PONYMAIL_URL else [f"url = {json.dumps(url)}"]
    lines += [
        "[[sources]]",
        f"# Today that is {', '.join(lists)}.",
        f"project = {json.dumps(project_name(project))}",
        *server,
        "",
    ]
    try:
        path.write_text("\n".join([*lines, *subscription, ""]), encoding="utf-8")
    except OSError as error:
        raise ConfigError(
            f"Cannot write {path}: {error.strerror}.", "Name another file with --config."
        ) from None
    return lists
