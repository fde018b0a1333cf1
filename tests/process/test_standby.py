"""Several processes on one database."""

from contextlib import closing

from bot.store import outbox
from bot.store.database import Database
from bot.store.outbox import Delivery, Post
from tests.doubles.slack import text_of
from tests.process.digest_checks import complaints
from tests.process.testbed import CHANNEL, NOON


def leader_and_standby(*processes):
    def roles():
        by_role = {process.health().get("role"): process for process in processes}
        return {"leader", "standby"} <= by_role.keys() and (by_role["leader"], by_role["standby"])

    return processes[0].until(roles)


def next_digest(stage, process, number):
    """It returns at the channel message, with the thread still to come."""
    before = len(stage.digests())
    stage.merge(number)
    stage.settle(process)
    stage.clock.advance(days=1)
    process.until(lambda: len(stage.digests()) > before)


def test_two_processes_post_once_and_the_standby_takes_over_in_mid_post(stage, database):
    stage.environment["PRDIGEST_DB"] = database
    stage.merge(1)
    both = stage.launch(), stage.launch()  # together, so that they race to create the tables too
    leader, standby = leader_and_standby(*both)
    leader.until(lambda: stage.digests() and stage.slack.connected == 2)
    stage.settle(leader)
    next_digest(stage, leader, 2)

    questions = [stage.slack.slash("status 2") for _ in both]  # the double takes its connections in turn
    leader.until(lambda: all(question.responses for question in questions))
    assert all("Oil the gears" in text_of(question.responses[-1]) for question in questions)
    stage.settle(leader)

    stage.slack.on_accept = lambda _: leader.kill()
    next_digest(stage, standby, 3)
    standby.until(lambda: standby.health()["role"] == "leader")
    stage.clock.advance(minutes=1)
    stage.settle(standby)
    next_digest(stage, standby, 4)
    stage.settle(standby)

    assert not leader.alive
    assert len(stage.digests()) == 4
    assert complaints(stage.slack, CHANNEL, mails=8) == []


def test_a_leader_whose_database_connections_are_ended_yields_and_stands_by(stage, postgres_server):
    url = postgres_server.new_database()
    stage.environment["PRDIGEST_DB"] = f"{url}?application_name=first"
    first = stage.open()
    stage.environment["PRDIGEST_DB"] = url
    second = stage.start()
    assert leader_and_standby(first, second) == (first, second)

    def cut_off():
        # Both may take the freed lease, so this goes on until the standby is the quicker.
        postgres_server.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'first'"
        )
        return second.health()["role"] == "leader"

    stage.slack.fail("stall-after-accept")
    next_digest(stage, first, 2)
    second.until(cut_off)
    stage.clock.advance(minutes=1)
    stage.settle(second)
    stage.slack.stall_seconds = 0
    first.until(lambda: first.health() == second.health() | {"role": "standby"})
    next_digest(stage, second, 3)
    stage.settle(second)

    assert first.health()["healthy"]
    assert complaints(stage.slack, CHANNEL, mails=5) == []
    assert "sesame" not in first.log + second.log


def test_a_deposed_sender_cannot_reopen_a_post_that_its_successor_has_claimed(database):
    with closing(Database(database)) as db, db.write() as tx:
        outbox.add(tx, [Post("key", CHANNEL, {})], NOON)
        deposed = outbox.get(tx, "key")
        assert outbox.claim(tx, deposed, look_at=NOON)
        successor = outbox.get(tx, "key")
        assert outbox.claim(tx, successor, look_at=NOON)

        outbox.unclaim(tx, deposed)  # its 429 has come at last
        assert outbox.get(tx, "key").state is Delivery.UNSURE
        outbox.unclaim(tx, successor)
        assert outbox.get(tx, "key").state is Delivery.PENDING
