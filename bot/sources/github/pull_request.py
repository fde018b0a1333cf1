"""Asks GitHub about one pull request."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from bot.clock import Clock
from bot.errors import SourceError
from bot.model import Ref
from bot.names import SHA, valid_repo
from bot.parse.github_api import responses
from bot.parse.github_api.facts import Fact, dated_facts, undated_facts
from bot.parse.github_api.responses import Json
from bot.sources.base import Batch, Bookmark
from bot.sources.github.client import GitHubClient
from bot.sources.http import display_url

PER_PAGE = 100
MAX_PAGES = 30


class GitHub:
    """Fetches facts. Thread-safe. The bookmark has each page's ETag and fields, and the undated facts."""

    def __init__(self, clock: Clock, *, url: str, token: str | None) -> None:
        self._clock = clock
        self._url = url.rstrip("/")
        self._api = GitHubClient(clock, self._url, token)

    def close(self) -> None:
        self._api.close()

    def check(self) -> None:
        answer = self._api.get(f"{self._url}/rate_limit", self._clock.now() + timedelta(seconds=10))
        # An Enterprise Server with no rate limit says so in a 404.
        expected = {200: "resources", 404: "rate limit"}.get(answer.status)
        if not expected or expected not in str(answer.data).lower():
            raise self._api.unexpected_response()

    def facts(self, ref: Ref, bookmark: Bookmark, *, deadline: datetime) -> Batch:
        """Return every fact if any has changed since the bookmark, and otherwise none."""
        known = bookmark if bookmark.get("api") == display_url(self._url) else {}
        pages = _Pages(self._api, known.get("pages", {}), deadline)
        own = f"/pulls/{ref.number}"
        found = (
            pages.read("pull", f"{self._url}/repos/{ref.repo}{own}", responses.pull)
            if valid_repo(ref.repo)
            else []
        )
        if not found:
            return Batch()
        (pull,) = found
        # After a rename, one redirect is enough to learn the repository's new place.
        repo = (
            pages.last_url.removesuffix(own)
            if pages.last_url.endswith(own)
            else f"{self._url}/repos/{ref.repo}"
        )
        paged = f"?per_page={PER_PAGE}"
        reviews = pages.read("reviews", f"{repo}{own}/reviews{paged}", responses.reviews)
        events = pages.read("timeline", f"{repo}/issues/{ref.number}/timeline{paged}", responses.timeline)
        checks = []
        if pull["open"] and re.fullmatch(SHA, pull["head"]):
            head = f"{repo}/commits/{pull['head']}"
            checks += pages.read(f"checks {pull['head']}", f"{head}/check-runs{paged}", responses.check_runs)
            checks += pages.read(f"status {pull['head']}", f"{head}/status{paged}", responses.statuses)
        title = known.get("title", pull["title"])
        dated = dated_facts(pull, events, reviews, checks, title)
        standing = [Fact(*fields) for fields in known.get("standing", ())]
        standing += list(undated_facts(pull, reviews, dated + standing, first_sight=not known))
        state = {"api": display_url(self._url), "pages": pages.kept, "title": title, "standing": standing}
        facts = dict.fromkeys(dated + standing) if pages.changed else {}
        return Batch([fact.record(ref) for fact in facts], bookmark=state)


class _Pages:
    """Fetches all pages of a resource with conditional requests."""

    def __init__(self, api: GitHubClient, known: Json, deadline: datetime) -> None:
        self._api = api
        self._known = known
        self._deadline = deadline
        self.kept: Json = {}
        self.changed = False
        self.last_url = ""

    def read(self, name: str, first: str, extract: Callable[[Any], list[Json]]) -> list[Json]:
        items: list[Json] = []
        url = first
        for number in range(MAX_PAGES):
            page = self._page(f"{name} {number}", url, extract)
            if page is None:
                break
            items += page["items"]
            if not (url := page["next"]):
                break
        return items

    def _page(self, key: str, url: str, extract: Callable[[Any], list[Json]]) -> Json | None:
        known: Json = self._known.get(key, {})
        answer = self._api.get(url, self._deadline, known.get("etag"))
        self.last_url = answer.url
        if answer.status == 403 and extract in (responses.pull, responses.reviews):
            raise SourceError(
                f"GitHub will not show {display_url(url)}.", "Give the token read access to pull requests."
            )
        if answer.status in (403, 404):
            return None
        page = known
        if answer.status == 200 or not known:
            try:
                items = extract(answer.data)
            except (KeyError, TypeError, AttributeError):
                raise self._api.unexpected_response() from None
            # A full last page keeps its ETag when another begins after it, so a 304 would hide that one.
            full = isinstance(answer.data, list) and len(answer.data) >= PER_PAGE and not answer.next
            page = {"etag": None if full else answer.etag, "next": answer.next, "items": items}
        self.changed |= page["items"] != known.get("items")
        self.kept[key] = page
        return page
