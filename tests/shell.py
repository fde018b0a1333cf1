"""The `prdigest` command, run in this process."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from bot.cli import main
from tests.mails import mbox


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Shell:
    def __init__(self, clock, capsys):
        self._clock, self._capsys = clock, capsys

    def __call__(self, *arguments, ok=True):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, arguments)), self._clock)
        ran = Ran(int(end.value.code or 0), *self._capsys.readouterr())
        assert (ran.code == 0) == ok, ran
        assert "PRDIGEST_DEBUG" not in ran.out + ran.err, ran
        return ran

    def load(self, *mails):
        Path("in.mbox").write_bytes(mbox(mails))
        return self("import", "in.mbox", "--json").rows[0]
