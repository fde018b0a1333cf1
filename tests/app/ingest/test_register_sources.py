"""A source can be renamed, moved, given another type or removed."""

from bot.store import sources
from tests.doubles.mail_archive import MailArchiveDouble
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import LIST, SUBSCRIPTION

LEAK, DOCS = Pull(1, "Fix a leak"), Pull(2, "Document sinks")


def test_a_renamed_source_goes_on_from_where_it_was(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=2)))
    rig.start(sources=[rig.source(name="renamed")]).archive.requests.clear()
    assert (rig.pull(), len(rig.archive.requests)) == ([], 1)


def test_a_source_of_another_type_starts_afresh_and_no_news_is_lost_between_the_two(rig):
    with MailArchiveDouble(rig.clock, LIST) as site:
        site.add(LEAK.opened("cy", rig.ago(days=2)))
        rig.start(sources=[{"type": "mail-archive", "list": LIST, "url": site.url}]).pull()
    rig.post()
    rig.clock.advance(days=3)
    assert rig.start().mail(DOCS.merged("bo", rig.ago(days=2))) == []
    (digest,) = rig.post()
    assert "1 merged" in text_of(digest)
    assert "⚠" not in text_of(digest)


def test_a_subscription_whose_source_is_gone_says_so(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=2)))
    rig.post()
    (digest,) = rig.start(sources=[]).next_morning(days=40)
    assert "no source is configured for apache/widget any more" in text_of(digest)
    assert any("No source is configured for apache/widget" in finding for finding in rig.findings())


def test_one_of_several_repositories_is_mentioned_only_for_a_month(rig):
    other, everything = "github@gadget.apache.org", [SUBSCRIPTION | {"repos": ["*"]}]
    rig.archive.add(other, Pull(1, "Oil it", "apache/gadget").opened("cy", rig.ago(days=2)))
    rig.start(sources=[rig.source(), rig.source(other)]).mail(LEAK.opened("cy", rig.ago(days=2)))
    assert "apache/gadget any more" in rig.start(subscriptions=everything).slash("queue")
    rig.clock.advance(days=31)
    rig.pull()
    assert "any more" not in rig.slash("queue")


def test_a_bookmark_that_cannot_be_read_costs_one_pull(rig):
    rig.start().mail(LEAK.opened("cy", rig.ago(days=2)))
    with rig.ctx.db.write() as tx:
        sources.advance(tx, 1, [], {"of": "another type"})
    (error,) = rig.mail(DOCS.opened("cy", rig.clock.now()))
    assert "Unexpected TypeError" in str(error)
    assert (rig.pull(), "Document sinks" in rig.slash("queue")) == ([], True)
