"""Replay weeks of mail through the real process, while everything around it fails.

The seed fixes the mail and the plan of faults. Where a kill lands is up to the machine's timing.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.app.handlers.dispatch import LOOKING
from tests.doubles.slack import text_of
from tests.postgres import postgres
from tests.process import hand_overs, traffic
from tests.process.deployment import CHANNEL, LIST, Deployment
from tests.process.digest_checks import complaints
from tests.process.faults import CONFIG_CHANGES, SlackFaults, UnreliableArchive

HISTORY = timedelta(days=2)  # in the archive before the bot first starts
_STEP = timedelta(hours=8)
_STEPS_TO_A_HAND_OVER = 3
_TRIES = 10
_TICK_SECONDS = 0.04
_STUCK_SECONDS = 180
# Of the faults asked for. Slack's come on top, as often as the bot posts.
_ARCHIVE_SHARE, _KILL_SHARE, _LATE_SHARE = 0.4, 0.15, 0.1


class Outcome(NamedTuple):
    mails: int
    digests: int
    replies: int
    dms: int
    faults: Counter
    complaints: list


class Replay:
    def __init__(self, deployment, random, flags):
        self._stage, self._random, self._flags = deployment, random, flags
        self._slack_trouble = SlackFaults(deployment.slack, random, self._kill)
        self._own_faults = Counter()
        self._killed = set()
        self.handed_over = []
        self._config_changes = cycle(CONFIG_CHANGES)

    @property
    def faults(self):
        return self._own_faults + self._slack_trouble.fired + self._stage.archive.fired

    def play(self, mails, days, faults):
        """Returns how many mails the digests must account for."""
        deployment, start = self._stage, self._stage.clock.now()
        steps = timedelta(days=days) // _STEP
        arrivals = self._arrivals(mails, start, round(faults * _LATE_SHARE))
        kills = Counter(self._random.choices(range(steps), k=round(faults * _KILL_SHARE)))
        # An outage leaves enough mail to be fetched by export, and a slot or two to catch up on.
        outages = {step + n for step in range(4, steps - 4, 20) for n in range(4)}
        for step in range(steps + 1):
            if step in outages:
                self._own_faults["SIGKILL, then over a day down"] += self._kill()
            now = max(start + step * _STEP, deployment.clock.now())
            while arrivals and (arrivals[-1][0] <= now or step == steps):
                arrives, mail = arrivals.pop()
                deployment.archive.add(LIST, mail.raw)
                self._own_faults["late mail"] += arrives != mail.at
            deployment.clock.set(now)
            deployment.archive.owes = 1 + round(faults * _ARCHIVE_SHARE * step / max(steps, 1))
            if step not in outages:
                for _ in range(kills[step]):
                    self._kill_at_random()
                self._settle()
            if step == 0:
                self._run_until(deployment.digests)
            if step % _STEPS_TO_A_HAND_OVER == 1 and step not in outages:
                self._hand_over(hand_overs.FIRST_NUMBER + step)
        deployment.archive.owes += max(0, faults - self.faults.total())
        self._run_until(lambda: self.faults.total() >= faults)
        return sum(mail.counts for mail in mails) + 3 * len(self.handed_over) + self._flush()

    def _hand_over(self, number):
        self.handed_over.append(number)
        self._stage.archive.add(LIST, *hand_overs.answered_review(number, self._stage.clock.now()))
        for command, done in hand_overs.commands(number):
            # It is typed again, as a person would, if a kill swallows the reply.
            assert any(done in self._reply_to(command) for _ in range(_TRIES)), self._process.log

    def _reply_to(self, command):
        self._settle()
        self._run_until(lambda: self._process.metrics().get("slack_connected"))
        process = self._process
        try:
            asked = self._stage.slack.slash(command)
        except (AssertionError, OSError):
            assert process in self._killed, process.log
            return ""

        def replies():
            return "".join(text for text in map(text_of, asked.responses) if text != LOOKING)

        self._run_until(lambda: replies() or process in self._killed)
        return replies()

    def _arrivals(self, mails, start, late):
        """When each mail reaches the archive, the last first."""
        held = self._random.sample([mail for mail in mails if mail.at > start + _STEP], late)
        delays = {mail: timedelta(hours=self._random.uniform(9, 96)) for mail in held}
        return sorted(((mail.at + delays.get(mail, timedelta()), mail) for mail in mails), reverse=True)

    def _flush(self):
        """Chatter waits for news to be told with, so the run ends on a merge."""
        deployment = self._stage
        self._settle()
        deployment.clock.advance(hours=2)  # late mail is looked for hourly
        deployment.merge(999_999, "The last word")
        self._settle()
        deployment.clock.advance(days=1)
        self._run_until(lambda: self._has_told_of(999_999))
        self._settle()
        return 2

    def _has_told_of(self, number):
        """Whether a digest or its thread links a PR. On a busy day, not every merge is named by its title."""
        digests = self._stage.digests()
        posts = [
            *digests,
            *(post for one in digests for post in self._stage.slack.thread(CHANNEL, one["ts"])),
        ]
        return f"/pull/{number}" in str(posts)

    def _settle(self):
        """Until the mail is pulled, and any digest that this makes due is out."""
        for _ in range(2):
            self._run_until(partial(self._pulled_since, self._stage.clock.now().timestamp()))
        self._run_until(lambda: self._process.metrics().get("outbox_waiting") == 0)

    def _pulled_since(self, moment):
        name = self._stage.config["sources"][0].get("name", LIST)
        return self._process.metrics().get(f"last_pull_timestamp_seconds {name}", 0) > moment

    def _kill_at_random(self):
        self._run_until(lambda: self._process.get("/"))  # a kill during Python's imports would prove little
        end = time.monotonic() + self._random.uniform(0, 1.2)
        self._run_until(lambda: time.monotonic() > end)
        self._own_faults["SIGKILL at a random moment"] += self._kill()

    def _run_until(self, condition):
        """Restart the process whenever it is killed, and hurry the clock through pauses and back-offs."""
        deadline = time.monotonic() + _STUCK_SECONDS
        while True:
            if not self._stage.processes or not self._process.alive:
                self._restart()
            if condition():
                return
            assert time.monotonic() < deadline, f"stuck: {self._process.health()}\n{self._process.log}"
            time.sleep(_TICK_SECONDS)
            refused = "Slack answered" in str(self._process.health())  # It then waits two minutes.
            self._stage.clock.advance(seconds=30 if refused else 1)

    def _restart(self):
        if self._stage.processes:
            last = self._process
            assert last in self._killed, f"it died by itself:\n{last.log}"
            if len(self._stage.processes) % 2:
                self._own_faults[next(self._config_changes)(self._stage.config)] += 1
        self._stage.launch(*self._flags)

    def _kill(self):
        process = self._process
        was_alive = process.alive
        self._killed.add(process)
        process.kill()
        return was_alive

    @property
    def _process(self):
        return self._stage.processes[-1]


def fault_run(folder, *, seed, days, faults, mboxes=(), start=None, database=None, recovery=True):
    random = Random(seed)
    start = (start or datetime(2026, 3, 2)).replace(hour=2, tzinfo=UTC)  # noqa: DTZ001
    period = start - HISTORY, start + timedelta(days=days)
    mails = traffic.from_mboxes(mboxes, *period) if mboxes else traffic.made_up(random, *period, 18)
    if len(mails) < faults:
        raise SystemExit(f"Only {len(mails)} mails are dated in those days. Check --start and --days.")
    with Deployment(folder, start, partial(UnreliableArchive, seed)) as deployment:
        deployment.config["pull"]["every_seconds"] = 0.2
        deployment.config["people"] = hand_overs.PEOPLE
        if database:
            deployment.environment["PRDIGEST_DB"] = database
        replay = Replay(deployment, random, [] if recovery else ["--no-recovery"])
        sent = replay.play(mails, days, faults)
        found = complaints(deployment.slack, CHANNEL, sent)
        found += hand_overs.complaints(deployment.slack, replay.handed_over)
        found += [f"crash: {process.log}" for process in deployment.processes if "Traceback" in process.log]
        replies = sum(digest.get("reply_count", 0) for digest in deployment.digests())
        dms = sum(len(deployment.slack.messages(f"D{user[1:]}")) for user in hand_overs.PEOPLE.values())
        return Outcome(sent, len(deployment.digests()), replies, dms, replay.faults, found)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.process.fault_run", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--faults", type=int, default=200, help="at least so many must fire")
    parser.add_argument("--mbox", type=Path, nargs="+", action="extend", default=[], metavar="FILE")
    parser.add_argument("--start", type=datetime.fromisoformat, metavar="DATE", help="the first day")
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL server, and use it")
    parser.add_argument("--no-recovery", action="store_true", help="never find a post again; this must fail")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the logs and the database here")
    options, began = parser.parse_args(), time.monotonic()
    if options.mbox and not options.start:
        parser.error("--mbox needs --start")
    if options.keep:
        options.keep.mkdir(parents=True)
    with ExitStack() as stack:
        outcome = fault_run(
            (options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve(),
            seed=options.seed,
            days=options.days,
            faults=options.faults,
            mboxes=options.mbox,
            start=options.start,
            database=stack.enter_context(postgres()).new_database() if options.postgres else None,
            recovery=not options.no_recovery,
        )
    for kind, count in sorted(outcome.faults.items()):
        print(f"{count:5} {kind}")
    print(
        f"{outcome.faults.total()} faults, {outcome.mails:,} mails, {outcome.digests} digests, "
        f"{outcome.replies} replies, {outcome.dms} DMs, {time.monotonic() - began:.0f} s"
    )
    print(
        "\n".join(outcome.complaints)
        or "No gap, no overlap, no double; every mail counted and every DM sent once."
    )
    sys.exit(bool(outcome.complaints))


if __name__ == "__main__":
    main()
