"""The real command on a clock that another process moves.

python -m tests.process.launcher CLOCK_FILE [--no-recovery] ARGUMENT...
"""

import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path


class SharedClock:
    """The real time, plus an offset that is kept in a file."""

    def __init__(self, path):
        self.path = path

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=float(self.path.read_text()))

    def sleep(self, seconds):
        end = self.now() + timedelta(seconds=seconds)
        while self.now() < end:
            time.sleep(0.01)

    def set(self, moment):
        draft = self.path.with_suffix(".new")
        draft.write_text(str((moment - datetime.now(UTC)).total_seconds()))
        draft.replace(self.path)  # so that no reader finds half a number

    def advance(self, **period):
        self.set(self.now() + timedelta(**period))


def launch(clock_file, *arguments):
    from bot.cli import main
    from bot.slack.api import SlackApi

    if arguments[0] == "--no-recovery":
        SlackApi.find = lambda *_: None
        arguments = arguments[1:]
    main(arguments, SharedClock(Path(clock_file)))


if __name__ == "__main__":
    launch(*sys.argv[1:])
