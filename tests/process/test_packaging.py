"""Installed away from the checkout, it works: its demo mail and its migrations travel with it."""

import os
import shutil
import subprocess
import sys

from tests.process.deployment import ROOT
from tests.programs import program

# Taken before any test is sealed off: pip needs the developer's index and proxy.
INSTALLING = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, env=INSTALLING):
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository_of_the_checkout(folder):
    """With the edits that are not committed yet, and without what .gitignore hides."""
    shutil.copytree(ROOT / "bot", folder / "bot")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = program("git"), "-C", folder, "-c", "user.name=Ana", "-c", "user.email=ana@example.org"
    for step in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *step, env={"PATH": os.defpath})
    return folder


def test_it_runs_its_demo_from_a_wheel_and_from_a_git_url(tmp_path):
    source, venv = repository_of_the_checkout(tmp_path / "source"), tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = sys.executable, "-m", "pip", "--python", venv / "bin" / "python"
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("prdigest-*.whl")

    # The first install fills an empty environment, which proves the list of dependencies.
    for origin in ([wheel], ["--no-deps", f"git+{source.as_uri()}"]):
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", *origin)
        shown = run(venv / "bin" / "prdigest", "demo", env={})
        assert "made-up mails" in shown
        assert "Somebody asks" in shown
        service = run(
            venv / "bin" / "python",
            "-c",
            "import bot.app.operations.service as service; print(service.__file__)",
            env={},
        )
        assert service.startswith(str(venv))
        run(*pip, "uninstall", "--yes", "prdigest")
