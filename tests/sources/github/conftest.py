from contextlib import closing

import pytest

from bot.sources.github.client import GitHubClient
from bot.sources.github.credentials import Credentials
from tests.doubles.github import GitHubDouble, schemas

TOKEN = "made-up-token"


@pytest.fixture
def github(clock):
    with GitHubDouble(clock, token=TOKEN, validates=False) as double:
        yield double


@pytest.fixture
def client(clock, github):
    schemas.require()
    with closing(GitHubClient(clock, github.url, Credentials(TOKEN))) as one:
        yield one


@pytest.fixture
def anonymous(clock, github):
    with closing(GitHubClient(clock, github.url, Credentials(None))) as one:
        yield one
