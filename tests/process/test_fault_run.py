"""A short fault run, and proof that its checks can fail one."""

import pytest

from tests.doubles.slack import SlackDouble
from tests.process import hand_overs
from tests.process.deployment import CHANNEL
from tests.process.digest_checks import complaints
from tests.process.fault_run import fault_run
from tests.process.faults import KILL


def test_nothing_is_lost_or_doubled(tmp_path):
    outcome = fault_run(tmp_path, seed=1, days=3, faults=20)
    assert outcome.complaints == []
    assert outcome.digests >= 3
    assert outcome.dms >= 3
    assert outcome.faults.total() >= 20
    assert {KILL, "Slack post: drop-after-accept", "late mail"} <= outcome.faults.keys()


def test_it_fails_with_recovery_switched_off(tmp_path):
    outcome = fault_run(tmp_path, seed=1, days=0, faults=0, recovery=False)
    assert any(complaint.startswith("doubled") for complaint in outcome.complaints)


@pytest.mark.parametrize(
    ("flaw", "kinds"),
    [
        ({}, []),
        ({"after": "6"}, ["gap"]),
        ({"after": "4"}, ["overlap"]),
        ({"mails": "3"}, ["text", "count"]),
        ({"replies": "1"}, ["thread"]),
        ({"key": "a"}, ["doubled"]),
    ],
)
def test_the_check_sees_each_flaw(flaw, kinds):
    slack = SlackDouble()
    first = {"key": "a", "after": "0", "through": "5", "mails": "4", "replies": "0"}
    for facts in (first, first | {"key": "b", "after": "5", "through": "9"} | flaw):
        slack.store(slack.find(CHANNEL), {"text": "from 4 mails", "metadata": {"event_payload": facts}})
    assert [complaint.partition(":")[0] for complaint in complaints(slack, CHANNEL, mails=8)] == kinds


@pytest.mark.parametrize(("mails", "kinds"), [(0, []), (4, ["text"])])
def test_only_a_digest_of_no_mail_may_give_no_count(mails, kinds):
    slack = SlackDouble()
    facts = {"key": "a", "after": "0", "through": "5", "mails": str(mails), "replies": "0"}
    slack.store(slack.find(CHANNEL), {"text": "Mail may be missing", "metadata": {"event_payload": facts}})
    assert [complaint.partition(":")[0] for complaint in complaints(slack, CHANNEL, mails)] == kinds


@pytest.mark.parametrize(("times", "kinds"), [(0, ["lost"]), (1, []), (2, ["doubled"])])
def test_the_check_sees_a_dm_that_is_lost_or_doubled(times, kinds):
    slack = SlackDouble()
    for text in ["ana asks you to review #7", *["ana reminds you of widget#7"] * times]:
        slack.store(slack.find("U0SAM"), {"text": text})
    slack.store(slack.find("U0RITA"), {"text": "zed answered your review of #7"})
    assert [complaint.partition(":")[0] for complaint in hand_overs.complaints(slack, [7])] == kinds
