from contextlib import closing

import pytest

from bot.archive.http import Http
from tests.archive.reader import Reader
from tests.doubles.ponymail import PonyMailDouble


@pytest.fixture
def http(clock):
    with closing(Http(clock, pause=0)) as client:
        yield client


@pytest.fixture
def hasty(clock):
    """For replies that never end: sockets wait by the real clock."""
    with closing(Http(clock, pause=0, timeout=0.1)) as client:
        yield client


@pytest.fixture
def reader():
    return Reader()


@pytest.fixture
def archive(clock):
    with PonyMailDouble(clock) as double:
        yield double
