import gzip
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from email.utils import format_datetime

import pytest

from bot import limits
from bot.errors import SourceError
from bot.sources.archive_client import TRIES, ArchiveClient
from tests.doubles.server import Answer, Server, as_json


class Site(Server):
    def __init__(self, clock):
        super().__init__(clock)
        self.pages = {"/": as_json({"fine": "x" * 500})}

    def answer(self, request):
        return self.pages.get(request.path, Answer(status=404))


@pytest.fixture
def site(clock):
    with Site(clock) as server:
        yield server


def test_requests_to_a_host_are_spaced_and_signed(clock, site):
    with closing(ArchiveClient(clock, pause=2)) as http, Site(clock) as other:
        http.get(site.url)
        http.get(other.url)
        assert clock.slept == []
        clock.advance(seconds=0.5)
        http.get(site.url)
    assert clock.slept == [1.5]
    assert site.requests[0].headers["User-Agent"].startswith("prdigest/")


def test_threads_take_turns_at_a_host(clock, http):
    class Narrow(Site):
        inside = threading.Lock()

        def respond(self, request):
            if not self.inside.acquire(blocking=False):
                return Answer(status=409)
            self.closing.wait(0.002)
            self.inside.release()
            return super().respond(request)

    with Narrow(clock) as site, ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: http.get(site.url).status, range(24))) == {200}


@pytest.mark.parametrize("fault", ["5xx", "html", "cut", "break", "reset"])
def test_a_passing_error_is_waited_out(clock, http, site, fault):
    site.fail(fault, times=2)
    assert "fine" in http.json(site.url)[0]
    assert clock.slept == [1, 2]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("5xx", "answered 503"),
        ("429", "answered 429"),
        ("html", "where JSON was due"),
        ("stall", "did not answer in time"),
        ("drip", "did not answer in time"),
    ],
)
def test_a_lasting_error_is_named(hasty, http, site, fault, words):
    client = hasty if "in time" in words else http
    client.get(site.url)  # so that the first faulty reply comes on a kept connection
    site.fail(fault, times=None)
    with pytest.raises(SourceError, match=words):
        client.json(site.url, {"page": "2"})
    assert sum("page" in request.params for request in site.requests) <= TRIES


@pytest.mark.parametrize("as_date", [False, True])
def test_a_short_retry_after_is_slept(clock, http, site, as_date):
    until = format_datetime(clock.now() + timedelta(seconds=20), usegmt=True)
    site.fail("429", retry_after=until if as_date else 20)
    http.get(site.url)
    assert sum(clock.slept) == 20


def test_a_long_retry_after_is_remembered_and_not_slept(clock, http, site):
    site.fail("429", retry_after=600)
    for _ in range(2):
        with pytest.raises(SourceError, match="no requests until 09:10:00"):
            http.get(site.url)
    assert len(site.requests) == 1
    assert sum(clock.slept) <= 1
    clock.advance(minutes=10)
    assert http.get(site.url).status == 200


def test_a_refusal_is_not_asked_again(http, site):
    with pytest.raises(SourceError, match="404 Not Found"):
        http.get(f"{site.url}/gone")
    assert len(site.requests) == 1


def test_gzip_is_undone_but_a_bomb_is_refused(http, site):
    packed = {"Content-Encoding": "gzip"}
    site.pages["/small"] = Answer(gzip.compress(b"mail"), headers=packed)
    site.pages["/bomb"] = Answer(gzip.compress(bytes(limits.MAIL_BYTES + 1)), headers=packed)
    site.fail("cut")
    assert http.get(f"{site.url}/small").body.read() == b"mail"
    with pytest.raises(SourceError, match="expands more than"):
        http.get(f"{site.url}/bomb")


def test_a_reply_over_the_limit_is_refused(http, site):
    with pytest.raises(SourceError, match="over the limit"), http.download(site.url, limit=100):
        pass


def test_a_password_is_sent_to_its_own_host_and_shown_nowhere(clock, http, site, caplog):
    caplog.set_level(logging.DEBUG)
    with Site(clock) as other:
        site.pages["/a"] = Answer(status=302, headers={"Location": "/b"})
        site.pages["/b"] = Answer(status=302, headers={"Location": other.url})
        other.fail("5xx", times=None)
        with pytest.raises(SourceError) as caught:
            http.get(site.url.replace("//", "//ana:hunter2@") + "/a")
    assert {request.headers["Authorization"] for request in site.requests} == {"Basic YW5hOmh1bnRlcjI="}
    assert {request.headers["Authorization"] for request in other.requests} == {None}
    assert "hunter2" not in repr(caught.value) + caplog.text


@pytest.mark.parametrize(
    "url", ["ana:hunter2@localhost", "http://ana:hunter2/x@localhost", "file:///hunter2"]
)
def test_a_bad_url_is_not_quoted(http, url):
    with pytest.raises(SourceError, match="not valid") as caught:
        http.get(url)
    assert "hunter2" not in repr(caught.value)
    assert caught.value.__context__ is None


def test_a_circle_of_redirects_ends(http, site):
    site.pages["/"] = Answer(status=301, headers={"Location": "/"})
    with pytest.raises(SourceError, match="circle"):
        http.get(site.url)
