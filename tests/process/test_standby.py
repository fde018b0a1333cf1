"""Several processes on one database."""

from contextlib import closing

from bot.store import outbox
from bot.store.database import Database
from bot.store.outbox import Delivery, Post
from tests.process.deployment import CHANNEL, NOON
from tests.process.digest_checks import complaints


def leader_and_standby(*processes):
    def roles():
        by_role = {process.health().get("role"): process for process in processes}
        return {"leader", "standby"} <= by_role.keys() and (by_role["leader"], by_role["standby"])

    return processes[0].until(roles)


def next_digest(deployment, process, number):
    """It returns at the channel message, with the thread still to come."""
    before = len(deployment.digests())
    deployment.merge(number)
    deployment.settle(process)
    deployment.clock.advance(days=1)
    process.until(lambda: len(deployment.digests()) > before)


def test_two_processes_post_once_and_the_standby_takes_over_in_mid_post(deployment, database):
    deployment.environment["PRDIGEST_DB"] = database
    deployment.merge(1)
    both = deployment.launch(), deployment.launch()  # together, so that they race to create the tables too
    leader, standby = leader_and_standby(*both)
    leader.until(lambda: deployment.digests() and deployment.slack.connected == 2)
    deployment.settle(leader)
    next_digest(deployment, leader, 2)

    # The double takes its connections in turn, so each process gets one.
    first, second = deployment.slack.slash("status 2"), deployment.slack.slash("status 2")
    leader.wait_for_text("Oil the gears", lambda: first.responses)
    leader.wait_for_text("Oil the gears", lambda: second.responses)
    deployment.settle(leader)

    deployment.slack.on_accept = lambda _: leader.kill()
    next_digest(deployment, standby, 3)
    standby.until(lambda: standby.health()["role"] == "leader")
    deployment.clock.advance(minutes=1)
    deployment.settle(standby)
    next_digest(deployment, standby, 4)
    deployment.settle(standby)

    assert not leader.alive
    assert len(deployment.digests()) == 4
    assert complaints(deployment.slack, CHANNEL, mails=8) == []


def test_a_leader_whose_database_connections_are_ended_yields_and_stands_by(deployment, postgres_server):
    url = postgres_server.new_database()
    deployment.environment["PRDIGEST_DB"] = f"{url}?application_name=first"
    first = deployment.open()
    deployment.environment["PRDIGEST_DB"] = url
    second = deployment.start()
    assert leader_and_standby(first, second) == (first, second)

    def cut_off():
        # Both may take the freed lease, so this goes on until the standby is the quicker.
        postgres_server.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'first'"
        )
        return second.health()["role"] == "leader"

    deployment.slack.fail("stall-after-accept")
    next_digest(deployment, first, 2)
    second.until(cut_off)
    deployment.clock.advance(minutes=1)
    deployment.settle(second)
    deployment.slack.stall_seconds = 0
    first.until(lambda: first.health() == second.health() | {"role": "standby"})
    next_digest(deployment, second, 3)
    deployment.settle(second)

    assert first.health()["healthy"]
    assert complaints(deployment.slack, CHANNEL, mails=5) == []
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
