"""What every source must do. Each pull is by a new instance, so only the bookmark and ids carry over."""

import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from bot.errors import SourceError
from bot.model import Record
from bot.parse.reader import read
from bot.sources import batches, imap
from bot.sources.github.client import GitHubClient
from bot.sources.github.credentials import Credentials
from bot.sources.github.source import GitHubSource
from bot.sources.hyperkitty import HyperKitty
from bot.sources.local import LocalMailbox
from bot.sources.mail_archive import MailArchive
from bot.sources.pipermail import Pipermail
from bot.sources.ponymail import PonyMail
from tests.clocks import NOW
from tests.doubles.dovecot import PASSWORD
from tests.doubles.github import GitHubDouble, schemas
from tests.doubles.mail_archive import MailArchiveDouble
from tests.doubles.mailman import HyperKittyDouble, PipermailDouble
from tests.doubles.ponymail import PonyMailDouble
from tests.mails import mbox
from tests.sources.reader import note, numbers

LIST = "github@widget.apache.org"
OLD = list(range(40))
WEB = {"ponymail", "mail-archive", "hyperkitty", "pipermail"}


@dataclass
class Rig:
    source: Callable
    add: Callable
    broken: Callable  # a context in which the source fails
    server: object = None


def web_rig(kind, http, clock, stack):
    server, source = {
        "ponymail": (PonyMailDouble(clock), partial(PonyMail, address=LIST)),
        "mail-archive": (MailArchiveDouble(clock, LIST), partial(MailArchive, address=LIST)),
        "hyperkitty": (HyperKittyDouble(clock, LIST), partial(HyperKitty, address=LIST)),
        "pipermail": (PipermailDouble(clock), Pipermail),
    }[kind]
    stack.enter_context(server)

    @contextmanager
    def broken():
        server.fail("reset", times=None)
        yield
        server.heal()

    add = partial(server.add, LIST) if kind == "ponymail" else server.add
    return Rig(partial(source, http, clock, url=server.url, backfill_days=90), add, broken, server)


def github_rig(has_token, clock, stack):
    if has_token:
        schemas.require()
    server = stack.enter_context(GitHubDouble(clock, validates=False))
    client = stack.enter_context(
        closing(GitHubClient(clock, server.url, Credentials("made-up" if has_token else None)))
    )

    def add(*mails):
        """Write each mail's comment on GitHub, where none can appear that is dated before the last poll."""
        is_first = not server.repos
        server.limit(5000)  # What a small limit does is tested elsewhere.
        for (event,) in (read(Record(mail)).events for mail in mails):
            at = event.at if is_first else max(event.at, NOW)
            server.add_pull(*event.ref, at=at).comment(event.actor, event.text, at)

    @contextmanager
    def broken():
        server.fail("reset", times=None)
        yield
        server.heal()

    return Rig(
        partial(GitHubSource, client, clock, repo="apache/widget", backfill_days=90), add, broken, server
    )


def imap_rig(clock, server, user, monkeypatch):
    connections, connect = [], socket.create_connection

    def watched(*args, **options):
        connections.append(connect(*args, **options))
        return connections[-1].dup()

    @contextmanager
    def broken():
        connections[-1].shutdown(socket.SHUT_RDWR)
        yield

    monkeypatch.setattr(socket, "create_connection", watched)
    url = f"imaps://{user}@127.0.0.1:{server.tls_port}/INBOX"
    source = partial(imap.Imap, clock, url=url, password=PASSWORD, backfill_days=90)
    return Rig(source, partial(server.deliver, user), broken)


def local_rig(kind, clock, path):
    serial = count(1000)

    def add(*mails):
        if kind == "mbox":
            with path.open("ab") as file:
                file.write(mbox(mails))
            return
        for part in ("new", "cur"):
            (path / part).mkdir(parents=True, exist_ok=True)
        for mail in mails:
            (path / "new" / f"{next(serial)}.host").write_bytes(mail)

    @contextmanager
    def broken():
        away = path.rename(path.with_name("away"))
        yield
        away.rename(path)

    return Rig(partial(LocalMailbox, clock, path=path), add, broken)


@pytest.fixture(params=[*sorted(WEB), "imap", "mbox", "maildir", "github", "github with a token"])
def rig(request, clock, tmp_path, monkeypatch):
    """A source that holds the OLD notes, from ten minutes to two months old."""
    for module in (batches, imap):
        monkeypatch.setattr(module, "BATCH_RECORDS", 10)
    kind, fixture = request.param, request.getfixturevalue
    with ExitStack() as stack:
        if kind in WEB:
            made = web_rig(kind, fixture("http"), clock, stack)
        elif kind.startswith("github"):
            made = github_rig("token" in kind, clock, stack)
        elif kind == "imap":
            made = imap_rig(clock, fixture("imap_server"), fixture("mailbox"), monkeypatch)
        else:
            made = local_rig(kind, clock, tmp_path / "mail")
        made.add(*(note(n, hours=36 * n, minutes=10) for n in reversed(OLD)))
        yield made


def test_first_pull(rig, reader):
    rig.source().check()
    reader.pull(rig.source())
    assert (reader.notes, reader.news) == (OLD, [])
    page = 100 if isinstance(rig.server, GitHubDouble) else batches.BATCH_RECORDS
    assert max(len(numbers(batch.records)) for batch in reader.batches) <= page
    events = [
        event for record in reader.records for event in read(record).events if event.verb == "commented"
    ]
    assert sorted((event.ref.number, event.text, event.at) for event in events) == [
        (n + 1, f"This is note {n}.", NOW - timedelta(hours=36 * n, minutes=10)) for n in OLD
    ]


def test_nothing_new(clock, rig, reader):
    reader.pull(rig.source())
    for minutes in (5, 5, 600):
        clock.advance(minutes=minutes)
        before = len(rig.server.requests) if rig.server else 0
        assert reader.pull(rig.source()) == []
        assert not rig.server or minutes > 5 or len(rig.server.requests) == before + 1


def test_new_mail_is_news_even_when_late_or_after_downtime(clock, rig, reader):
    reader.pull(rig.source())
    clock.advance(minutes=5)
    rig.add(note(100, clock.now()))
    assert reader.pull(rig.source()) == [100]
    clock.advance(days=40)
    rig.add(*(note(n, clock.now(), hours=7 * (230 - n)) for n in range(101, 230)), note(230, days=2))
    reader.pull(rig.source())
    assert reader.news == list(range(100, 231))
    assert reader.notes == OLD + reader.news


def test_an_error_in_mid_pull_loses_nothing(clock, rig, reader):
    pull = rig.source().pull(reader.bookmark, reader.unseen)
    reader.keep(pull, most=1)
    with rig.broken(), pytest.raises(SourceError):  # noqa: PT012 - an open file outlasts its name
        reader.keep(pull)
        reader.pull(rig.source())
    clock.advance(minutes=5)
    rig.add(note(100, clock.now()))
    reader.pull(rig.source())
    assert reader.notes == [*OLD, 100]
    assert set(reader.news) <= {100}


def test_a_restart_after_any_batch_repeats_nothing(clock, rig, reader):
    while reader.pull(rig.source(), most=1):
        clock.advance(minutes=50)
    assert (reader.notes, reader.news) == (OLD, [])
    clock.advance(minutes=5)
    rig.add(*(note(n, clock.now()) for n in range(100, 125)))
    while reader.pull(rig.source(), most=1):
        pass
    assert reader.notes == OLD + reader.news
    assert reader.news == list(range(100, 125))
