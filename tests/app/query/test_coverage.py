from datetime import timedelta

import pytest

from bot.app.audience import operator_audience
from bot.app.query.report import load_report
from bot.digest.freshness import first_gap
from bot.times.dates import Period
from tests.mails import Pull

LEAK, OLD = Pull(1, "Fix a leak"), Pull(50, "An old one")


@pytest.mark.parametrize(
    ("covered", "gap"),
    [
        ([(0, 30)], None),
        ([(0, 15), (12, 30)], None),
        ([(15, 30)], (10, 15)),
        ([(0, 15)], (15, 20)),
        ([(0, 12), (14, 30)], (12, 14)),
        ([(25, 30)], (10, 20)),
        ([(0, 20), (25, 30)], None),
    ],
)
def test_the_first_gap(covered, gap):
    assert first_gap([Period(*period) for period in covered], Period(10, 20)) == gap


@pytest.mark.parametrize("command", ["digest {}d", "stale {}d"])
def test_a_period_from_before_the_backfill_carries_a_warning(rig, command):
    rig.start(sources=[rig.source(backfill_days=30)]).mail(LEAK.opened("cy", rig.ago(days=2)))
    assert "⚠" not in rig.slash(command.format(29))
    assert "sent from 9 Apr 2026 to 19 Apr 2026 has not all been read" in rig.slash(command.format(40))


def test_a_look_up_does_not_widen_the_period_that_is_held(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=2)), OLD.opened("cy", rig.ago(days=400)))
    assert "An old one" in rig.slash("50")
    with rig.ctx.db.read() as tx:
        week = Period(rig.ago(days=207), rig.ago(days=200))
        report, warnings = load_report(rig.ctx, tx, operator_audience(rig.ctx, tx), week)
    assert "has not all been read" in warnings[0]
    assert report.held.start == rig.clock.now() - timedelta(days=90)
