"""Lists the jobs that follow a pull, runs the service's jobs, and keeps each one's latest error."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from bot.app.context import Context
from bot.app.ingest.archive_lookup import fetch_missing_openings
from bot.app.ingest.first_pr_lookup import look_up_newcomers
from bot.app.ingest.github_refresh import refresh_due
from bot.app.ingest.model_readings import read_quiet_reviews
from bot.app.ingest.teams import refresh_teams
from bot.app.post.alerts import start_alerts_of_newly_listed
from bot.app.post.follows import refresh_followed_cards
from bot.errors import PrdigestError, as_user_error
from bot.store.lease import Lease

log = logging.getLogger(__name__)


class PullJob(NamedTuple):
    name: str
    run: Callable[[Context, Callable[[], bool]], None]  # It is told when to stop early.
    max_interval_seconds: float = float("inf")  # for one that the service runs more often than it pulls
    is_slow: bool = False  # `prdigest pull` gives it only `summaries.wait_seconds`


AFTER_A_PULL = (
    PullJob("Look-ups", fetch_missing_openings),
    PullJob("GitHub", refresh_due),
    PullJob("Teams", refresh_teams, max_interval_seconds=60),
    PullJob("Newcomers", look_up_newcomers),
    PullJob("People", lambda ctx, _: start_alerts_of_newly_listed(ctx)),
    PullJob("Language model", read_quiet_reviews, is_slow=True),
    PullJob("Follows", lambda ctx, _: refresh_followed_cards(ctx), max_interval_seconds=15),
)


def run_after_a_pull(ctx: Context) -> None:
    for job in AFTER_A_PULL:
        job.run(ctx, _time_limit(ctx, ctx.config.summaries.wait_seconds) if job.is_slow else lambda: False)


def _time_limit(ctx: Context, seconds: float) -> Callable[[], bool]:
    deadline = ctx.clock.now() + timedelta(seconds=seconds)
    return lambda: ctx.clock.now() > deadline


class JobRunner:
    def __init__(self, is_stopping: Callable[[], bool]) -> None:
        self._is_stopping = is_stopping
        self._errors: dict[str, str] = {}

    def run(self, name: str, job: Callable[[], None]) -> bool:
        """Run a job and return whether it succeeded. One that fails is tried again at its next interval."""
        try:
            job()
        except Exception as error:
            self.record(name, error)
            return False
        self.record(name, None)
        return True

    def record(self, name: str, error: Exception | None) -> None:
        """Keep a job's error until the job succeeds, and log each new error once."""
        if error is None:
            self._errors.pop(name, None)
            return
        expected = isinstance(error, PrdigestError | OSError)
        text = str(as_user_error(error)) if expected else f"Unexpected {type(error).__name__}; see the log."
        if self._errors.get(name) != text and not self._is_stopping():
            log.error("%s failed. %s", name, text, exc_info=None if expected else error)
        self._errors[name] = text

    def errors(self) -> dict[str, str]:
        return dict(self._errors)


class LeaderJobRunner(JobRunner):
    """Runs jobs only while this process holds the lease."""

    def __init__(self, lease: Lease, is_stopping: Callable[[], bool]) -> None:
        super().__init__(is_stopping)
        self._lease = lease
        self.leading: bool | None = None

    def run(self, name: str, job: Callable[[], None]) -> bool:
        leading = self._lease.hold()
        if leading != self.leading:
            self.leading = leading
            self._errors.clear()
            log.info("This process pulls and posts." if leading else "Standing by until the lease is free.")
        return leading and not self._is_stopping() and super().run(name, job)

    def errors(self) -> dict[str, str]:
        # A job can fail after the lease is lost, and a standby never runs it again to clear the error.
        return super().errors() if self.leading else {}
