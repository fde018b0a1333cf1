import pytest

from tests.process.deployment import Deployment


@pytest.fixture
def deployment(tmp_path):
    with Deployment(tmp_path) as running:
        yield running
    assert running.slack.violations == []
    assert [process.log for process in running.processes if "Traceback" in process.log] == []
