from contextlib import closing
from uuid import uuid4

import pytest

from bot.sources.archive_client import ArchiveClient
from tests.doubles.dovecot import dovecot
from tests.doubles.ponymail import PonyMailDouble
from tests.sources.reader import Reader


@pytest.fixture
def http(clock):
    with closing(ArchiveClient(clock, pause=0)) as client:
        yield client


@pytest.fixture
def hasty(clock):
    """For replies that never end: sockets wait by the real clock."""
    with closing(ArchiveClient(clock, pause=0, timeout=0.1)) as client:
        yield client


@pytest.fixture
def reader():
    return Reader()


@pytest.fixture
def archive(clock):
    with PonyMailDouble(clock) as double:
        yield double


@pytest.fixture(scope="session")
def imap_server():
    with dovecot() as server:
        yield server


@pytest.fixture
def mailbox(imap_server, monkeypatch):
    """A new user's name, on a server whose certificate is trusted."""
    monkeypatch.setenv("SSL_CERT_FILE", str(imap_server.certificate))
    return f"ana{uuid4().hex}@example.org"
