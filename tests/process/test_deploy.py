"""The files in deploy/ agree with the product."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import limits
from bot.cli import main
from bot.config.file import load_config
from tests.process.deployment import ROOT
from tests.programs import program

DEPLOY = ROOT / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
EXAMPLE = DEPLOY / "prdigest.example.toml"


def test_the_manifest_is_the_one_that_the_command_prints(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["manifest"])
    assert capsys.readouterr().out == (DEPLOY / "slack-manifest.json").read_text()


def test_the_example_config_loads_with_its_commented_source_too(tmp_path):
    assert [source.label for source in load_config(EXAMPLE).sources] == ["arrow"]
    opened_up = tmp_path / "prdigest.toml"
    opened_up.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", EXAMPLE.read_text()))
    assert len(load_config(opened_up).sources) == 2


def test_the_image_is_sent_the_files_that_it_copies_and_no_others():
    copied = {
        name for line in re.findall(r"(?m)^COPY (?!--from)(.*) \S+$", DOCKERFILE) for name in line.split()
    }
    assert copied == set(re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text()))
    assert [name for name in copied if not (ROOT / name).exists()] == []


def test_the_health_check_of_the_image_follows_the_service(deployment):
    process = deployment.open()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n *CMD (.*)", DOCKERFILE)[1])
    port = str(load_config(EXAMPLE).http.port)
    assert port in arguments[-1]
    check = [sys.executable, *(argument.replace(port, str(process.port)) for argument in arguments)]
    assert subprocess.run(check).returncode == 0

    deployment.archive.fail("5xx", times=None, status=404)
    process.until(lambda: "answered 404" in process.log)
    deployment.clock.advance(hours=1)
    assert subprocess.run(check).returncode == 1


def test_systemd_accepts_the_unit_and_finds_it_confined(tmp_path):
    analyze, unit = program("systemd-analyze"), tmp_path / "prdigest.service"
    text = (DEPLOY / unit.name).read_text()
    unit.write_text(text.replace("/opt/prdigest/bin", str(Path(sys.executable).parent)))

    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert unit.name not in verified.stderr  # a misspelt setting is only a warning
    rate = [analyze, "security", "--offline=true", "--threshold=15", unit]  # 1.5 on its scale of 10
    rated = subprocess.run(rate, capture_output=True, text=True)
    assert rated.returncode == 0, rated.stdout + rated.stderr


def test_the_operations_page_gives_every_limit_with_its_value():
    page = (ROOT / "docs" / "operations.md").read_text()
    assert dict(re.findall(r"(?m)^\| `([A-Z_]+)` \| ([0-9,]+(?: MB)?) \|", page)) == {
        name: f"{value // 2**20:,} MB" if name.endswith("_BYTES") else f"{value:,}"
        for name, value in vars(limits).items()
        if name[0].isupper()
    }
