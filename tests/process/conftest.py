import pytest

from tests.process.testbed import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as it:
        yield it
    assert it.slack.violations == []
    assert [process.log for process in it.processes if "Traceback" in process.log] == []
