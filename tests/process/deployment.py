"""An archive, a Slack workspace and a config file, for real processes to run against."""

import json
import os
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.clock import SystemClock
from bot.slack.manifest import SCOPES
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.slack import SlackDouble
from tests.mails import Pull
from tests.ports import free_port
from tests.process.launcher import SharedClock
from tests.process.running import Running

ROOT = Path(__file__).parents[2]
LIST, CHANNEL = "github@widget.apache.org", "C0REVIEWS"
NOON = datetime(2026, 5, 18, 12, tzinfo=UTC)  # far from the digest's slot, at 9:00


class Deployment(ExitStack):
    """With no `start` it runs the installed executable, on the real clock. Leaving it kills what it ran."""

    def __init__(self, folder, start=NOON, archive=PonyMailDouble):
        super().__init__()
        self.folder, self.processes = folder, []
        self.clock = SharedClock(folder / "clock") if start else SystemClock()
        if start:
            self.clock.set(start)
        self.archive = self.enter_context(archive(self.clock))
        self.archive.add_list(LIST)
        self.slack = self.enter_context(SlackDouble(self.clock))
        self.slack.scopes = set(SCOPES)
        self.config = {
            "sources": [{"list": LIST, "url": self.archive.url}],
            "subscriptions": [{"name": "widget", "channel": CHANNEL, "schedule": "0 9 * * *"}],
            "pull": {"every_seconds": 0.3, "pause_seconds": 0},
            "slack": {"url": self.slack.url},
            "github": {"url": self.archive.url},
        }
        self.environment = {
            "PRDIGEST_DB": str(folder / "prdigest.db"),
            "SLACK_BOT_TOKEN": self.slack.bot_token,
            "SLACK_APP_TOKEN": self.slack.app_token,
        }

    def launch(self, *flags):
        """Start a process, and do not wait for it."""
        port, stem = free_port(), self.folder / f"run{len(self.processes)}"
        stem.with_suffix(".toml").write_text(_toml(self.config | {"http": {"port": port}}))
        command = [Path(sys.executable).with_name("prdigest")]
        if isinstance(self.clock, SharedClock):
            command = [sys.executable, "-m", "tests.process.launcher", self.clock.path, *flags]
        command += ["run", "--config", stem.with_suffix(".toml")]
        environment = {"PATH": os.defpath, "PYTHONPATH": str(ROOT), **self.environment}
        process = Running(command, environment, stem.with_suffix(".log"), port)
        self.callback(process.kill)
        self.processes.append(process)
        return process

    def start(self):
        """Start a process, and wait until Slack can reach it."""
        process = self.launch()
        process.until(lambda: process.metrics().get("slack_connected"))
        return process

    def settle(self, process, source=LIST):
        """Wait for a whole pull that begins after now, and then for an empty outbox."""
        now = self.clock.now().timestamp()
        process.until(lambda: process.metrics()[f"last_pull_timestamp_seconds {source}"] > now)
        process.until(lambda: not process.metrics()["outbox_waiting"])

    def open(self):
        """A process that has posted the overview of one pull request."""
        self.archive.add(LIST, Pull(1, "Add a sprocket").opened("cy", self.ago(days=2)))
        process = self.start()
        process.until(self.digests)
        process.until(lambda: not process.metrics()["outbox_waiting"])
        return process

    def merge(self, number, title="Oil the gears"):
        """Two mails, which give a digest with a thread."""
        pull = Pull(number, title)
        self.archive.add(
            LIST, pull.opened("dee", self.ago(minutes=2)), pull.merged("bo", self.ago(minutes=1))
        )

    def digests(self):
        return self.slack.messages(CHANNEL)

    def ago(self, **period):
        return self.clock.now() - timedelta(**period)


def _toml(config):
    lines = []
    for name, value in config.items():
        for table in value if isinstance(value, list) else [value]:
            lines.append(f"[[{name}]]" if isinstance(value, list) else f"[{name}]")
            lines += [f"{key} = {json.dumps(setting)}" for key, setting in table.items()]
    return "\n".join(lines)
