"""The real service between the doubles."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.clocks import FakeClock
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.process.deployment import LIST, Deployment
from tests.rig import rigged


def questions_during_a_backfill(folder, askers=50):
    """The seconds to the slowest acknowledgement, and to the last answer."""
    with Deployment(folder) as deployment:
        for number in range(1, 20_000):
            deployment.archive.add(LIST, Pull(number).opened("cy", deployment.ago(minutes=6 * number)))
        process = deployment.start()
        process.until(lambda: process.metrics()["records"])
        start = time.perf_counter()
        with ThreadPoolExecutor(askers) as pool:
            asked = list(
                pool.map(lambda n: deployment.slack.slash("status 1", user=f"U0ASKER{n}"), range(askers))
            )
        process.until(
            lambda: all(any("by cy" in text_of(response) for response in one.responses) for one in asked)
        )
        answered = time.perf_counter() - start
        assert not process.metrics()[f"last_pull_timestamp_seconds {LIST}"], "the backfill ended too soon"
        return max(one.ack_seconds for one in asked), answered


def requests_of_an_idle_poll(folder):
    with rigged(str(folder / "poll.db"), FakeClock()) as rig:
        rig.start().mail(Pull(1).opened("cy", rig.ago(hours=2)))
        rig.archive.requests.clear()
        rig.clock.advance(minutes=5)
        rig.pull()
        return len(rig.archive.requests)
