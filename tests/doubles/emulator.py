"""Vercel's API emulator: Slack and GitHub as somebody else understood them."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.ports import free_port
from tests.programs import missing

TOOLS = Path(__file__).resolve().parents[2] / ".tools"
NODE = TOOLS / "node/bin/node"
ENTRY = TOOLS / "emulate/node_modules/emulate/dist/index.js"

_BOT = {"app_id": "A0DIGEST", "bot_id": "B0DIGEST", "bot_user_id": "U0DIGEST"}
# Post to "reviews" (a leading # is not understood), or to the built-in C000000001.
SLACK_SEED = {
    "strict_scopes": True,
    "team": {"name": "Widget", "domain": "widget"},
    "users": [{"name": "ana", "real_name": "Ana"}],
    "channels": [{"name": "reviews"}],
    "oauth_apps": [
        {
            **_BOT,
            "name": "prdigest",
            "bot_name": "prdigest",
            "client_id": "7.7",
            "client_secret": "unused",
            "redirect_uris": ["http://127.0.0.1/unused"],
        }
    ],
    "tokens": [
        {
            **_BOT,
            "token": "xoxb-test",
            "type": "bot",
            "user_id": _BOT["bot_user_id"],
            "scopes": ["chat:write", "channels:history", "channels:read", "groups:history", "im:history"],
        }
    ],
}


@contextmanager
def emulator(service: str, seed: dict, folder: Path) -> Iterator[str]:
    """Run one service and yield its base URL, with no final slash. Slack's API is under `/api/`.

    `seed` is that service's own section of the emulator's start-up data.
    """
    if not (NODE.exists() and ENTRY.exists()):
        missing("the API emulator (run .ci/install-emulator)")
    folder.mkdir(parents=True, exist_ok=True)
    data, log = folder / f"emulate-{service}.json", folder / f"emulate-{service}.log"
    data.write_text(json.dumps(seed if service in seed else {service: seed}))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [NODE, ENTRY, "start", "--service", service, "--seed", data]
    command += ["--host", "127.0.0.1", "--port", str(port), "--base-url", url]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as node,
    ):
        try:
            deadline = time.monotonic() + 60
            while not _listening(port):
                if node.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"the emulator did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield url
        finally:
            node.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
