import pytest

from bot.app.operations.jobs import LeaderJobRunner
from bot.errors import StoreError


class FakeLease:
    held = True

    def hold(self):
        return self.held


def fail():
    raise StoreError("The connection was ended.", "Check the server.")


@pytest.fixture
def lease():
    return FakeLease()


@pytest.fixture
def jobs(lease):
    return LeaderJobRunner(lease, is_stopping=lambda: False)


def test_an_error_is_logged_once_and_kept_until_the_job_succeeds(jobs, caplog):
    assert not jobs.run("Pull", fail)
    assert not jobs.run("Pull", fail)
    assert jobs.errors() == {"Pull": "The connection was ended. Check the server."}
    assert caplog.text.count("Pull failed") == 1

    assert jobs.run("Pull", lambda: None)
    assert jobs.errors() == {}


def test_a_job_that_fails_after_the_lease_is_lost_leaves_no_error(jobs, lease):
    def pull():
        lease.held = False
        jobs.run("Posting", fail)  # another thread finds out first
        fail()

    jobs.run("Pull", pull)
    assert (jobs.leading, jobs.errors()) == (False, {})

    lease.held = True
    jobs.run("Posting", lambda: None)
    assert (jobs.leading, jobs.errors()) == (True, {})
