"""`prdigest run`: pulls on an interval, posts on schedule and answers at any time.

APScheduler only runs the jobs at intervals. What is due is decided from the database, so a missed run or a
restart loses nothing. Every process answers questions; only the one that holds the lease pulls and sends.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from queue import SimpleQueue

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from bot.app.context import Context
from bot.app.handlers.dispatch import Dispatcher
from bot.app.ingest.pull import pull_source
from bot.app.ingest.rebuild import bring_up_to_date
from bot.app.operations import web
from bot.app.operations.health import Health, check_health
from bot.app.operations.jobs import AFTER_A_PULL, JobRunner, LeaderJobRunner
from bot.app.operations.pull_workers import PullWorkers
from bot.app.post.alerts import Alerter
from bot.app.post.channel_names import require_channel_ids
from bot.app.post.round import post_due
from bot.app.post.sender import Sender
from bot.app.query import freshness
from bot.config import secrets
from bot.config.settings import SourceSettings
from bot.digest.freshness import CatchUpWait
from bot.errors import PrdigestError
from bot.patterns import title_pattern
from bot.slack.api import SlackApi
from bot.slack.errors import RefusedError
from bot.slack.listeners import build_app
from bot.slack.socket_mode import Socket
from bot.sources.base import Batch
from bot.store import model_replies, notices, outbox
from bot.store.lease import lease_on

log = logging.getLogger(__name__)

_TICK_SECONDS = 5
_IDLE_SECONDS = 0.5
_LONGEST_PULL_SECONDS = 240
_GRACE_SECONDS = 5  # Docker kills after 10
_KEEP_FINISHED = timedelta(days=30)
_KEEP_MODEL_REPLIES = timedelta(days=365)


class Service:
    def __init__(self, ctx: Context) -> None:
        slack = ctx.config.slack
        self._ctx = ctx
        self._api = SlackApi(slack.url, secrets.required("SLACK_BOT_TOKEN"), slack.timeout_seconds)
        signing_secret = secrets.required("SLACK_SIGNING_SECRET") if slack.mode == "http" else None
        self._app_token = secrets.required("SLACK_APP_TOKEN") if slack.mode == "socket" else None
        self._stop_requests: SimpleQueue[bool] = SimpleQueue()
        self._stopping, self._stopped = threading.Event(), threading.Event()
        self._outbox_changed = threading.Event()
        self._dispatcher = Dispatcher(ctx, self._api, self._outbox_changed.set)
        self._app = build_app(
            self._api, slack.command, signing_secret, self._dispatcher.accept, self._dispatcher.form.errors_in
        )
        self._socket: Socket | None = None
        self._lease = lease_on(ctx.db)
        self._upgrading, self._up_to_date = threading.Lock(), False
        self._catch_up = CatchUpWait(ctx.config.pull.every_seconds)
        self._jobs = JobRunner(self._stopping.is_set)
        self._leader_jobs = LeaderJobRunner(self._lease, self._stopping.is_set)
        self._workers = PullWorkers(
            lambda one: self._run_as_leader(f"Pull of {one.label}", partial(self._pull, one))
        )

    def run(self) -> None:
        """Serve until `stop` is called. Then shut down requests, jobs, answers and the outbox, in order."""
        threading.Thread(target=self._await_stop, name="stop", daemon=True).start()
        with ExitStack() as running:
            running.callback(self._stopped.set)
            running.callback(self._lease.release)
            self._check_tokens()
            self._start_sender(running)
            running.callback(self._dispatcher.close)
            running.callback(self._workers.close)
            scheduler = self._paused_scheduler(running)
            if self._ctx.config.http.port:
                slack_app = self._app if self._ctx.config.slack.mode == "http" else None
                running.enter_context(web.serving(self._ctx, self.health, slack_app))
            if self._app_token:
                self._socket = Socket(self._app, self._app_token)
                running.callback(self._socket.close)
            running.callback(self._stopping.set)
            scheduler.resume()
            while not self._stopping.is_set():
                if self._socket:
                    self._jobs.run("Slack connection", self._socket.connect)
                self._stopping.wait(_TICK_SECONDS)
        log.info("Stopped.")

    def stop(self) -> None:
        """Ask the service to stop. Safe in a signal handler, where setting an Event could deadlock."""
        self._stop_requests.put(True)

    def health(self) -> Health:
        connected = self._socket.is_alive() if self._socket else self._app_token is None
        leading, errors = bool(self._leader_jobs.leading), self._jobs.errors() | self._leader_jobs.errors()
        return check_health(self._ctx, connected=connected, leading=leading, errors=errors)

    def _await_stop(self) -> None:
        """Wait for `stop`, and exit if shutdown overruns: a thread on a stalled socket cannot be woken."""
        self._stop_requests.get()
        self._stopping.set()
        if not self._stopped.wait(_GRACE_SECONDS):
            log.info("Stopped, with work under way. The next start takes it up.")
            os._exit(0)

    def _check_tokens(self) -> None:
        """Raise if Slack rejects a token. An outage is only logged, since mail can still be pulled."""
        try:
            log.info("Signed in to %s.", self._api.identity().team or "Slack")
            if self._app_token:
                self._api.check_app_token(self._app_token)
        except RefusedError:
            raise
        except PrdigestError as error:
            log.warning("%s", error)

    def _paused_scheduler(self, running: ExitStack) -> BackgroundScheduler:
        every = self._ctx.config.pull.every_seconds
        jobs: list[tuple[str, Callable[[], None], float]] = [
            ("Pulls", lambda: self._workers.submit(self._ctx.sources.all), every),
            ("Channel names", partial(require_channel_ids, self._ctx, self._api), min(every, 60)),
            ("Posting", self._post, min(every, _TICK_SECONDS)),
            (
                "Alerts",
                partial(Alerter(self._ctx, self._api).run, between_pulls=True),
                min(every, _TICK_SECONDS),
            ),
            *(
                (
                    job.name,
                    partial(job.run, self._ctx, self._stopping.is_set),
                    min(every, job.max_interval_seconds),
                )
                for job in AFTER_A_PULL
            ),
            ("Housekeeping", self._prune, 24 * 3600),
            ("Slow patterns", self._retry_slow_patterns, 3600),
        ]
        # A thread each, so that no stalled job holds up another, or a digest.
        scheduler = BackgroundScheduler(timezone=UTC, executors={"default": ThreadPoolExecutor(len(jobs))})
        for name, job, seconds in jobs:
            options = {"seconds": seconds, "next_run_time": datetime.now(UTC), "misfire_grace_time": None}
            scheduler.add_job(self._run_as_leader, "interval", args=[name, job], **options)
        scheduler.start(paused=True)
        running.callback(scheduler.shutdown)
        return scheduler

    def _start_sender(self, running: ExitStack) -> None:
        sender, done = Sender(self._ctx, self._api, self._lease), threading.Event()

        def send() -> None:
            self._outbox_changed.clear()
            wake = sender.step()
            wait = (wake - self._ctx.clock.now()).total_seconds() if wake else _IDLE_SECONDS
            self._outbox_changed.wait(min(wait, _IDLE_SECONDS))

        def keep_sending() -> None:
            while not done.is_set():
                if not self._jobs.run("Sending", send):
                    done.wait(_TICK_SECONDS)

        thread = threading.Thread(target=keep_sending, name="sender")
        thread.start()
        running.callback(thread.join)
        running.callback(done.set)

    def _run_as_leader(self, name: str, job: Callable[[], None]) -> None:
        """Run a job once what is derived is up to date. The first job sees to that, while questions go on."""

        def after_upgrade() -> None:
            with self._upgrading:
                if not self._up_to_date:
                    bring_up_to_date(self._ctx)
                    self._up_to_date = True
            job()

        self._leader_jobs.run(name, after_upgrade)

    def _pull(self, source: SourceSettings) -> None:
        def on_batch(batch: Batch) -> None:
            if batch.progress:
                log.info("%s: backfill at %d of %d.", source.label, *batch.progress)

        def should_stop() -> bool:
            # A long backfill gives its worker up, and goes on from its bookmark in the next round.
            has_run_long = time.monotonic() - began > _LONGEST_PULL_SECONDS
            return self._stopping.is_set() or (has_run_long and self._workers.has_others_waiting(source))

        began, known = time.monotonic(), self._ctx.sources.labels
        pulled = pull_source(self._ctx, source, on_batch=on_batch, should_stop=should_stop)
        if source.wildcard:
            self._workers.submit(one for one in self._ctx.sources.found if one.label not in known)
        if pulled.error:
            log.warning("%s: %s", source.label, pulled.error)
        for remark in (*pulled.counts.remarks(), *pulled.remarks()):
            log.warning("%s: %s", source.label, remark)

    def _post(self) -> None:
        if self._catching_up():
            return
        for result in post_due(self._ctx):
            post = result.scheduled_post
            self._leader_jobs.record(f"Post {post.name}", result.error)
            if result.queued:
                log.info("Queued %s for %s.", post.name, post.channel)
                self._outbox_changed.set()

    def _catching_up(self) -> bool:
        with self._ctx.db.read() as tx:
            configured = self._ctx.source_states(tx)
        return self._catch_up.should_wait(configured, self._ctx.clock.now())

    def _retry_slow_patterns(self) -> None:
        title_pattern.cache_clear()
        for pattern in self._ctx.rules.configured_patterns():
            pattern.timeouts = 0

    def _prune(self) -> None:
        long_ago = self._ctx.clock.now() - _KEEP_FINISHED
        with self._ctx.db.write() as tx:
            outbox.prune(tx, long_ago)
            outbox.prune_requests(tx, long_ago)
            notices.prune(tx, long_ago)
            model_replies.prune(tx, self._ctx.clock.now() - _KEEP_MODEL_REPLIES)
        with self._ctx.db.read() as tx:
            for advice in freshness.missing_commit_list_warnings(tx):
                log.warning("%s", advice)
