import gc
import os
import shutil
import socket

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from tests.clocks import FakeClock
from tests.postgres import postgres
from tests.rig import rigged
from tests.shell import Shell

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# What these test differs between the two databases.
ALWAYS_ON_POSTGRES = ("tests/store/", "test_search", "test_privacy", "test_sender", "test_standby")


def pytest_collection_modifyitems(config, items):
    """Elsewhere repeat only a file's first test on PostgreSQL, unless PRDIGEST_TEST_ALL asks for all."""
    if os.environ.get("PRDIGEST_TEST_ALL"):
        return
    files, repeats = set(), set()
    for item in items:
        on_postgres = hasattr(item, "callspec") and item.callspec.params.get("database") == "postgres"
        if on_postgres and not any(part in item.nodeid for part in ALWAYS_ON_POSTGRES):
            if item.path in files:
                repeats.add(item)
            files.add(item.path)
    config.hook.pytest_deselected(items=list(repeats))
    items[:] = [item for item in items if item not in repeats]


def pytest_collection_finish():
    """Keep the garbage collector from searching the libraries and the collected tests, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def sealed(monkeypatch, tmp_path):
    """No test sees the developer's settings or reaches past loopback."""
    for name in list(os.environ):
        ours = (
            name.startswith(("PRDIGEST_", "SLACK_", "SUMMARIES_", "GITHUB_TOKEN", "GITHUB_APP_"))
            and "_TEST_" not in name
        )
        if ours or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **options):
        assert host in ("127.0.0.1", "localhost", "::1"), f"a test tried to reach {host}"
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(scope="session")
def postgres_server():
    with postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """Where an empty database is. A test that takes this runs on both kinds."""
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    Database(str(path)).close()
    return path


@pytest.fixture
def rig(database, clock, migrated_file):
    """The bot between its doubles, not yet started. Every test is also a test of Slack's limits."""
    if "://" not in database:
        shutil.copy(migrated_file, database)  # quicker than migrating
    with rigged(database, clock) as rig:
        yield rig
        assert (rig.slack.violations, rig.slack.pings, rig.slack.rate_limited) == ([], [], 0)


@pytest.fixture
def prdigest(clock, capsys):
    return Shell(clock, capsys)
