"""SIGTERM ends the process well and soon, whatever it is doing."""

import signal

from tests.mails import Pull
from tests.process.deployment import CHANNEL, LIST
from tests.process.digest_checks import complaints

DOCKER_WAITS = 10  # seconds, and then it kills


def stop(process):
    status, seconds = process.terminate()
    assert status == 0, process.log
    assert seconds < DOCKER_WAITS


def test_an_idle_process_closes_everything(deployment):
    process = deployment.open()
    process.send(signal.SIGINT)
    assert process.exit_status() == 0
    assert process.log.endswith("Stopped.\n")


def test_a_backfill_is_stopped_and_resumed(deployment):
    for number in range(1, 301):
        deployment.archive.add(LIST, Pull(number).opened("dee", deployment.ago(hours=5 * number)))
    deployment.archive.fail("5xx", on="mbox", times=None)
    deployment.config["pull"]["pause_seconds"] = 0.05
    process = deployment.start()
    process.until(lambda: process.metrics()["records"])
    stop(process)
    assert deployment.digests() == []

    deployment.archive.heal()
    process = deployment.start()
    process.until(deployment.digests)
    deployment.settle(process)
    assert complaints(deployment.slack, CHANNEL, mails=300) == []


def test_a_stalled_archive_is_not_waited_for(deployment):
    process = deployment.open()
    deployment.archive.fail("stall", times=None)
    process.until(lambda: deployment.archive.has_stalled)
    question = deployment.slack.slash("status 404")  # its look-up queues behind the poll
    process.wait_for_text("Looking that up", lambda: question.responses)
    stop(process)


def test_a_long_back_off_is_not_waited_for(deployment):
    deployment.archive.fail("429", times=None, retry_after=29)
    process = deployment.start()
    process.until(lambda: "Trying again" in process.log)
    stop(process)


def test_a_post_that_slack_sits_on_is_settled_by_the_next_start(deployment):
    deployment.slack.fail("stall-after-accept")
    deployment.merge(1)
    process = deployment.start()
    process.until(deployment.digests)
    stop(process)

    deployment.clock.advance(minutes=1)
    deployment.settle(deployment.start())
    assert complaints(deployment.slack, CHANNEL, mails=2) == []


def test_a_start_that_slack_does_not_answer_can_be_stopped(deployment):
    deployment.slack.fail("stall", "auth.test")
    process = deployment.launch()
    process.until(lambda: deployment.slack.calls)
    stop(process)
