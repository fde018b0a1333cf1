"""Whole processes, timed from outside: prdigest and its peers."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PRDIGEST = Path(sys.executable).with_name("prdigest")
PERCEVAL = Path(__file__).parents[2] / ".tools/perceval/bin/python"

_MAILBOX = """
import mailbox, sys
for mail in mailbox.mbox(sys.argv[1]):
    mail["subject"], mail["date"], (mail.get_payload(decode=True) or b"").decode("utf-8", "replace")
"""
_PERCEVAL = """
import sys
from perceval.backends.core.mbox import MBox
for mail in MBox("bench", sys.argv[1]).fetch():
    pass
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at its highest (PSS)


def run(*command, database=None, watch_memory=False):
    environment = {"PATH": os.defpath} | ({"PRDIGEST_DB": str(database)} if database else {})
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, env=environment, cwd=database and database.parent, **quiet) as process:
        while watch_memory and process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(0.1)
    assert process.returncode == 0, f"{command[:2]} exited with {process.returncode}"
    return Cost(time.perf_counter() - start, peak / 1e6)


def prdigest_import(mbox, database, **options):
    database.unlink(missing_ok=True)
    return run(PRDIGEST, "import", mbox, database=database, **options)


def mailbox_read(mbox):
    return run(sys.executable, "-c", _MAILBOX, mbox)


def perceval_fetch(mbox):
    return run(PERCEVAL, "-c", _PERCEVAL, mbox) if PERCEVAL.exists() else None


def resident(pid):
    """From Linux's /proc; elsewhere 0."""
    with suppress(OSError, TypeError):
        return int(re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) * 1024
    return 0
