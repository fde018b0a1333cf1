"""The part of GitHub's REST API that the check uses, with ETags, paging, renames and a rate limit.

with GitHubDouble(clock) as github:
    pull = github.add_pull("apache/widget", 12, author="ana", at=monday)
    pull.review("bo", "APPROVED", at=tuesday)
    github.slow()  # or .limit(), .down(); .heal() undoes them
"""

import hashlib
import re
from dataclasses import replace
from datetime import UTC, timedelta
from itertools import count

from tests.doubles.server import Answer, Server, as_json

HOURLY = 5000
NOT_FOUND = as_json({"message": "Not Found"}, 404)
ROUTE = re.compile(
    r"/(?:repos/(?P<name>[^/]+/[^/]+)|repositories/(?P<id>\d+))/"
    r"(?:(?:pulls|issues)/(?P<number>\d+)|commits/(?P<sha>\w+))(?:/(?P<part>[\w-]+))?"
)
_ids = count(1000)


def _user(login):
    return login and {"login": login}


class PullDouble:
    """Each method is something a person does on GitHub, at `at` or else now."""

    def __init__(self, clock, number, title, author, at, body, draft):
        self._clock = clock
        self.reviews, self.timeline, self.check_runs, self.statuses = [], [], [], []
        self.data = {
            "number": number,
            "state": "open",
            "title": title,
            "body": body,
            "user": _user(author),
            "draft": draft,
            "labels": [],
            "requested_reviewers": [],
            "head": {"sha": f"{next(_ids):040}"},
            "base": {"ref": "main"},
            **dict.fromkeys(("closed_at", "merged_at", "merged_by")),
        }
        self.data["created_at"] = self._touch(at)

    def _stamp(self, at):
        return f"{(at or self._clock.now()).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"

    def _touch(self, at):
        self.data["updated_at"] = max(self._stamp(at), self.data.get("updated_at", ""))
        return self._stamp(at)

    def event(self, name, who, at=None, **details):
        self.timeline.append({"event": name, "actor": _user(who), "created_at": self._touch(at), **details})

    def review(self, who, state="APPROVED", at=None, body=""):
        review = {"id": next(_ids), "user": _user(who), "state": state, "body": body}
        self.reviews.append(review if state == "PENDING" else {**review, "submitted_at": self._touch(at)})
        self.data["requested_reviewers"] = [
            one for one in self.data["requested_reviewers"] if one != _user(who)
        ]
        return self.reviews[-1]

    def dismiss(self, review, who, at=None):
        was = {"review_id": review["id"], "state": review["state"].lower()}
        self.event("review_dismissed", who, at, dismissed_review=was)
        review["state"] = "DISMISSED"

    def request_review(self, who, reviewer, at=None):
        self.event("review_requested", who, at, requested_reviewer=_user(reviewer))
        self.data["requested_reviewers"].append(_user(reviewer))

    def push(self, who, at=None, *, force=False):
        self.data["head"] = {"sha": f"{next(_ids):040}"}
        self.check_runs, self.statuses = [], []
        self.timeline.append({"event": "committed", "committer": {"date": self._touch(at)}, "parents": [{}]})
        if force:
            self.event("head_ref_force_pushed", who, at)

    def set_draft(self, who, draft, at=None):
        self.event("convert_to_draft" if draft else "ready_for_review", who, at)
        self.data["draft"] = draft

    def label(self, who, name, at=None):
        self.event("labeled", who, at, label={"name": name})
        self.data["labels"].append({"name": name})

    def retitle(self, who, title, at=None):
        self.event("renamed", who, at, rename={"from": self.data["title"], "to": title})
        self.data["title"] = title

    def check(self, name, conclusion, at=None):
        """`conclusion` is None while it runs."""
        times = {"started_at": self._stamp(at), "completed_at": conclusion and self._stamp(at)}
        self.check_runs.append({"name": name, "conclusion": conclusion, **times})

    def status(self, context, state, at=None):
        self.statuses.append({"context": context, "state": state, "updated_at": self._stamp(at)})

    def close(self, who, at=None, commit=None):
        self.event("closed", who, at, commit_id=commit)
        self.data |= {"state": "closed", "closed_at": self._stamp(at)}

    def reopen(self, who, at=None):
        self.event("reopened", who, at)
        self.data |= {"state": "open", "closed_at": None}

    def merge(self, who, at=None):
        self.event("merged", who, at)
        self.close(who, at)
        self.data |= {"merged_at": self._stamp(at), "merged_by": _user(who)}


class GitHubDouble(Server):
    def __init__(self, clock=None, *, token=None):
        super().__init__(clock)
        self.token = token  # if set, any other is refused
        self.remaining = HOURLY
        self.links_to = None  # another base URL for redirects and paging
        self._resets = self.clock.now() + timedelta(hours=1)
        self._pulls = {}
        self._renamed = []

    def add_pull(
        self, repo, number, title="Fix the frobnicator", *, author="ana", at=None, body=None, draft=False
    ):
        pull = self._pulls[repo, number] = PullDouble(self.clock, number, title, author, at, body, draft)
        return pull

    def add_review(self, repo, number, who, state="APPROVED", at=None, body=""):
        return self._pulls[repo, number].review(who, state, at, body)

    def rename(self, repo):
        """From now on its old name redirects."""
        self._renamed.append(repo)

    def slow(self):
        self.fail("stall", times=None)

    def down(self):
        self.fail("5xx", times=None)

    def limit(self, remaining=0):
        """Allow so many more requests in the next hour."""
        self.remaining, self._resets = remaining, self.clock.now() + timedelta(hours=1)

    def heal(self):
        super().heal()
        self.limit(HOURLY)

    def answer(self, request):
        if self.clock.now() >= self._resets:
            self.limit(HOURLY)
        credentials = request.headers["Authorization"]
        if credentials and self.token and credentials != f"Bearer {self.token}":
            return as_json({"message": "Bad credentials"}, 401)
        if request.path == "/rate_limit":
            answer = as_json({"resources": {"core": {"remaining": self.remaining}}})
        elif not self.remaining:
            answer = as_json({"message": "API rate limit exceeded"}, 403)
        else:
            answer = self._conditional(request, self._resource(request))
            self.remaining -= not (credentials and answer.status == 304)
        budget = {"X-RateLimit-Remaining": self.remaining, "X-RateLimit-Reset": int(self._resets.timestamp())}
        return replace(answer, headers=answer.headers | budget)

    def _conditional(self, request, answer):
        etag = f'W/"{hashlib.sha1(answer.body).hexdigest()}"'
        if answer.status == 200 and request.headers["If-None-Match"] == etag:
            return Answer(status=304)
        return replace(answer, headers={**answer.headers, "ETag": etag})

    def _resource(self, request):
        if not (route := ROUTE.fullmatch(request.path)):
            return NOT_FOUND
        base = self.links_to or self.url
        if route["name"] in self._renamed:
            place = f"/repositories/{self._renamed.index(route['name'])}{request.path[route.end('name') :]}"
            return as_json({"message": "Moved Permanently"}, 301, Location=base + place)
        repo = route["name"] or self._renamed[int(route["id"])]
        for (name, number), pull in self._pulls.items():
            if name == repo and (str(number) == route["number"] or pull.data["head"]["sha"] == route["sha"]):
                return self._page(request, pull, route["part"], base) if route["part"] else as_json(pull.data)
        return NOT_FOUND

    def _page(self, request, pull, part, base):
        wrapper = {"check-runs": "check_runs", "status": "statuses"}.get(part)
        items = getattr(pull, wrapper or part)
        size, page = min(int(request.params.get("per_page", 30)), 100), int(request.params.get("page", 1))
        shown = items[size * (page - 1) : size * page]
        link = f'<{base}{request.path}?per_page={size}&page={page + 1}>; rel="next"'
        body = {"total_count": len(items), wrapper: shown} if wrapper else shown
        return as_json(body, **({"Link": link} if len(items) > size * page else {}))
