"""Questions are answered while the database cannot be written."""

from contextlib import closing

import pytest

from bot.app.ingest.rebuild import rebuild_derived
from bot.store.database import Database
from tests.mails import Pull


@pytest.fixture
def bot(rig, monkeypatch):
    monkeypatch.setattr("bot.app.handlers.dispatch.WAIT_BEFORE_AN_ANSWER", 0)
    monkeypatch.setattr("bot.app.commands.catalog.WAIT_BEFORE_A_CHANGE", 0)
    monkeypatch.setattr("bot.store.database._TRY_SECONDS", 0.01)
    rig.start().mail(Pull(1, "Fix a leak").opened("cy", rig.ago(hours=1)))
    return rig


def test_during_a_rebuild_by_another_process(bot):
    with closing(Database(bot.database)) as other, other.write() as tx:
        rebuild_derived(bot.ctx, tx)
        assert "Fix a leak" in bot.slash("queue")
        assert "Fix a leak" in bot.mention("status 1")
        assert "nothing was changed" in bot.slash("snooze 1")
        asked = bot.answered(bot.slack.mention("1"))
        bot.answered(asked.redeliver())
        assert len(bot.slack.thread("C0REVIEWS", asked.ts)) == 1
