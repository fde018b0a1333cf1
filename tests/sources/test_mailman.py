import pytest

from bot.errors import SourceError
from bot.sources.hyperkitty import HyperKitty
from bot.sources.pipermail import Pipermail
from tests.doubles.mailman import HyperKittyDouble, PipermailDouble
from tests.sources.reader import note

LIST = "github@widget.example.org"


@pytest.fixture(params=["hyperkitty", "pipermail", "pipermail-gzip"])
def mailman(request, http, clock):
    """A server, and a way to make its source."""
    if request.param == "hyperkitty":
        server, source, named = HyperKittyDouble(clock, LIST), HyperKitty, {"address": LIST}
    else:
        server, source, named = PipermailDouble(clock, only_gzip="gzip" in request.param), Pipermail, {}
    with server:
        yield (
            server,
            lambda days=30, path="": source(http, clock, url=server.url + path, backfill_days=days, **named),
        )


@pytest.mark.parametrize(("fault", "options"), [("cut", {"at": 0.77}), ("html", {})])
def test_a_spoiled_export_loses_nothing_and_stores_no_cut_mail(mailman, reader, fault, options):
    server, source = mailman
    server.add(*(note(n, hours=n) for n in range(20)))
    server.fail(fault, on="export" if isinstance(server, HyperKittyDouble) else ".txt", times=2, **options)
    with pytest.raises(SourceError):
        reader.pull(source())
    server.heal()
    reader.pull(source())
    assert (reader.notes, reader.news) == (list(range(20)), [])
    assert all(b"the specific comment." in record.data for record in reader.records)


def test_backfill_keeps_to_its_days_and_can_be_lengthened(clock, mailman, reader):
    server, source = mailman
    server.add(note(0, days=50), note(1, days=10), note(2, days=1), note(3, days=-400))
    assert sorted(reader.pull(source(3))) == [2, 3]
    clock.advance(hours=2)
    server.add(note(4, clock.now()))
    assert reader.pull(source(3)) == [4]
    assert sorted(reader.pull(source(60))) == [0, 1]
    assert reader.news == [4]


def test_the_first_mail_of_an_empty_list_is_news(mailman, reader):
    server, source = mailman
    assert reader.pull(source()) == []
    server.add(note(0))
    assert reader.pull(source()) == reader.news == [0]


def test_a_wrong_url_is_an_error(mailman):
    with pytest.raises(SourceError, match=r"no list|404"):
        mailman[1](path="/nowhere").check()


@pytest.mark.parametrize("volume", ["%Y", "%Yq2", "%Y%m%d", "Week-of-Mon-20260518"])
def test_pipermail_volumes_of_any_length(http, clock, reader, volume):
    with PipermailDouble(clock, volume=volume) as server:
        source = Pipermail(http, clock, url=server.url, backfill_days=3)
        server.add(note(0, days=1))
        assert reader.pull(source) == [0]
        server.add(note(1))
        assert reader.pull(source) == [1]


def test_hyperkitty_keeps_its_place_when_the_last_mail_is_deleted(http, clock, reader):
    with HyperKittyDouble(clock, LIST) as server:
        source = HyperKitty(http, clock, url=server.url, address=LIST, backfill_days=3)
        server.add(note(0, days=50), note(1), note(2))
        reader.pull(source)
        server.mails.pop()
        server.add(note(3, days=900))
        assert reader.pull(source) == [3]


def test_hyperkitty_without_exports_says_what_to_do(http, clock):
    with HyperKittyDouble(clock, LIST) as server:
        server.exports = False
        with pytest.raises(SourceError, match="does not export"):
            HyperKitty(http, clock, url=server.url, address=LIST, backfill_days=3).check()
