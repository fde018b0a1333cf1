from datetime import timedelta

import pytest

from bot.app.ingest.first_pr_lookup import look_up_newcomers
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import LIST

REPORT = "Please look at the coverage of the changed lines, which is {}% on this branch."
LEAK = Pull(12, "Fix a leak")


def reported_on(rig, number):
    pull = Pull(number)
    return pull.opened("cy", rig.ago(minutes=30)), pull.comment(
        "robin", rig.ago(minutes=9), REPORT.format(number)
    )


def test_an_account_found_to_be_a_bot_stops_counting_on_earlier_pull_requests_too(rig):
    rig.start().mail(*reported_on(rig, 1))
    assert "Probably waiting on cy" in rig.slash("status 1")
    rig.mail(*(mail for number in range(2, 6) for mail in reported_on(rig, number)))
    assert "#1 " in rig.slash("queue reviewers")
    assert "Probably waiting on cy" in rig.start(rules={"humans": ["Robin"]}).slash("status 1")


@pytest.mark.parametrize(
    ("old_mail", "description", "is_first"),
    [
        ([("x-cy", 500), ("bo", 400)], "Fixes it.", True),
        ([("cy", 500)], "Fixes it.", False),
        ([("cy", 500)], "This is my first contribution.", False),
        ([("bo", 100)], "Fixes it.", False),
        ([("bo", 100)], "This is my first contribution.", True),
    ],
)
def test_a_first_pull_request_is_claimed_only_on_good_evidence(rig, old_mail, description, is_first):
    old = (Pull(n).opened(who, rig.ago(days=days)) for n, (who, days) in enumerate(old_mail, 1))
    rig.start(sources=[rig.source(backfill_days=30)]).archive.add(LIST, *old)
    rig.mail(LEAK.opened("cy", rig.ago(days=1), description))
    look_up_newcomers(rig.ctx)
    assert (", first PR" in text_of(rig.post()[0])) == is_first


def test_the_archive_is_asked_once_about_each(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=1)))
    for _ in range(2):
        look_up_newcomers(rig.ctx)
        rig.clock.time += timedelta(days=1)
    assert [params["q"] for params in rig.archive.asked("stats") if "q" in params] == ['"cy opened a"']
