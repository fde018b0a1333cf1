"""SIGTERM ends the process well and soon, whatever it is doing."""

import signal

from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.process.digest_checks import complaints
from tests.process.testbed import CHANNEL, LIST

DOCKER_WAITS = 10  # seconds, and then it kills


def stop(process):
    status, seconds = process.terminate()
    assert status == 0, process.log
    assert seconds < DOCKER_WAITS


def test_an_idle_process_closes_everything(stage):
    process = stage.open()
    process.send(signal.SIGINT)
    assert process.exit_status() == 0
    assert process.log.endswith("Stopped.\n")


def test_a_backfill_is_stopped_and_resumed(stage):
    for number in range(1, 301):
        stage.archive.add(LIST, Pull(number).opened("dee", stage.ago(hours=5 * number)))
    stage.archive.fail("5xx", on="mbox", times=None)
    stage.config["pull"]["pause_seconds"] = 0.05
    process = stage.start()
    process.until(lambda: process.metrics()["records"])
    stop(process)
    assert stage.digests() == []

    stage.archive.heal()
    process = stage.start()
    process.until(stage.digests)
    stage.settle(process)
    assert complaints(stage.slack, CHANNEL, mails=300) == []


def test_a_stalled_archive_is_not_waited_for(stage):
    process = stage.open()
    stage.archive.fail("stall", times=None)
    polls = len(stage.archive.requests)
    process.until(lambda: len(stage.archive.requests) > polls)
    question = stage.slack.slash("status 404")  # its look-up queues behind the poll
    process.until(lambda: "Looking that up" in "".join(map(text_of, question.responses)))
    stop(process)


def test_a_long_back_off_is_not_waited_for(stage):
    stage.archive.fail("429", times=None, retry_after=29)
    process = stage.start()
    process.until(lambda: "Trying again" in process.log)
    stop(process)


def test_a_post_that_slack_sits_on_is_settled_by_the_next_start(stage):
    stage.slack.fail("stall-after-accept")
    stage.merge(1)
    process = stage.start()
    process.until(stage.digests)
    stop(process)

    stage.clock.advance(minutes=1)
    stage.settle(stage.start())
    assert complaints(stage.slack, CHANNEL, mails=2) == []


def test_a_start_that_slack_does_not_answer_can_be_stopped(stage):
    stage.slack.fail("stall", "auth.test")
    process = stage.launch()
    process.until(lambda: stage.slack.calls)
    stop(process)
