import pytest

from bot.model import Ref
from bot.store import status_cache
from tests.doubles.github import GitHubDouble, schemas
from tests.rig import SUBSCRIPTION

REPO = "apache/widget"
TOKEN = "made-up-token"


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "test.db")


@pytest.fixture
def github(clock):
    with GitHubDouble(clock, token=TOKEN) as double:
        yield double


@pytest.fixture
def token(monkeypatch):
    schemas.require()
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)


@pytest.fixture(params=["graphql", "rest"])
def either_api(request):
    if request.param == "graphql":
        request.getfixturevalue("token")
    return request.param


@pytest.fixture
def pull(rig, github):
    github.repo(REPO).owners.add("bo")  # REST tells of nobody else that they have write access.
    return github.add_pull(
        REPO, 12, "Oil the gears", at=rig.ago(hours=9), body="Stops the squeaking of the main gear."
    )


def from_github(rig, github, *more_sources, **settings):
    """Start with a GitHub source, and pull."""
    sources = [{"type": "github", "repos": list(github.repos)}, *more_sources]
    rig.start(sources=sources, github={"url": github.api_url}, **{"subscriptions": [SUBSCRIPTION]} | settings)
    assert rig.pull() == []
    return rig


def later(rig, **period):
    rig.clock.advance(**period or {"minutes": 20})
    assert rig.pull() == []
    return rig


def status(rig, number=12):
    with rig.ctx.db.read() as tx:
        return status_cache.get(tx, [Ref(REPO, number)])[0]
