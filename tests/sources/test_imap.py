import socket
import traceback

import pytest

from bot.errors import SourceError
from bot.sources import imap
from bot.sources.imap import Imap
from tests.doubles.dovecot import PASSWORD, dovecot
from tests.sources.reader import note


@pytest.fixture
def source(clock, imap_server, mailbox):
    def make(scheme="imaps", host="127.0.0.1", folder="INBOX", password=PASSWORD, days=30):
        port = imap_server.tls_port if scheme == "imaps" else imap_server.port
        return Imap(
            clock, url=f"{scheme}://{mailbox}@{host}:{port}/{folder}", password=password, backfill_days=days
        )

    return make


@pytest.mark.parametrize("scheme", ["imaps", "imap"])
def test_reading_leaves_every_flag_alone(imap_server, mailbox, source, reader, scheme):
    imap_server.deliver(mailbox, note(0))
    assert reader.pull(source(scheme)) == [0]
    with imap_server.session(mailbox) as connection:
        assert b"(RECENT 1 UNSEEN 1)" in connection.status("INBOX", "(RECENT UNSEEN)")[1][0]


def test_backfill_keeps_to_its_days_and_can_be_lengthened(imap_server, mailbox, source, reader, monkeypatch):
    monkeypatch.setattr(imap, "_SEARCH_SPAN", 1)
    imap_server.deliver(mailbox, note(0, days=50), note(1, days=5), note(2))
    assert sorted(reader.pull(source())) == [1, 2]
    assert reader.pull(source(days=60)) == [0]
    assert reader.news == []


def test_a_renumbered_folder_gives_only_its_new_mail(imap_server, mailbox, source, reader):
    imap_server.deliver(mailbox, note(0), note(1), note(2), folder="lists")
    reader.pull(source(folder="lists"))
    with imap_server.session(mailbox) as connection:
        connection.delete("lists")
    imap_server.deliver(mailbox, note(3), note(1), folder="lists")
    assert reader.pull(source(folder="lists")) == reader.news == [3]


def test_an_empty_folder_with_an_awkward_name(imap_server, mailbox, source, reader):
    imap_server.deliver(mailbox, folder='"R&-D caf&AOk-"')
    awkward = source(folder="R&D%20café")
    assert reader.pull(awkward) == []
    imap_server.deliver(mailbox, note(0), folder='"R&-D caf&AOk-"')
    assert reader.pull(awkward) == reader.news == [0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"password": "hunter2-wrong"}, "refused the login"),
        ({"folder": "Nowhere"}, "has no folder 'Nowhere'"),
        ({"host": "localhost"}, "not trusted"),
        ({"host": "localhost", "scheme": "imap"}, "not trusted"),
    ],
)
def test_an_error_is_named_without_the_password(source, change, words):
    with pytest.raises(SourceError, match=words) as caught:
        source(**change).check()
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_an_unknown_authority_is_not_trusted(source, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(SourceError, match="not trusted"):
        source().check()


def test_a_password_goes_in_the_clear_only_on_loopback(clock, monkeypatch):
    with dovecot(tls=False) as server:
        source = Imap(clock, url=f"imap://ana@127.0.0.1:{server.port}", password=PASSWORD, backfill_days=1)
        source.check()
        monkeypatch.setattr(imap, "_LOOPBACK", ())
        with pytest.raises(SourceError, match="password was not sent"):
            source.check()


def test_a_silent_server_times_out(clock, monkeypatch):
    monkeypatch.setattr(imap, "_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(SourceError, match="no answer"):
        Imap(
            clock, url=f"imap://ana@127.0.0.1:{silent.getsockname()[1]}", password="", backfill_days=1
        ).check()


@pytest.mark.parametrize(
    "url", ["imaps://ana:hunter2@localhost/", "imaps://localhost", "imap://a@localhost:hunter2"]
)
def test_a_bad_url_is_not_quoted(clock, url):
    with pytest.raises(SourceError, match="not valid") as caught:
        Imap(clock, url=url, password="", backfill_days=1).check()
    assert "hunter2" not in repr(caught.value)
