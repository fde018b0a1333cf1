"""GitHub's HTTP side: tokens, an app, rate limits, ETags, paging and renames."""

import hashlib
import json
import re
from collections import ChainMap, defaultdict
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from tests.doubles.github import graphql, rest, schemas
from tests.doubles.github.app import AppDouble
from tests.doubles.github.pull import PullDouble, RepoDouble
from tests.doubles.server import Answer, Server, as_json

HOURLY, HOURLY_WITHOUT_A_TOKEN = 5000, 60
NOT_FOUND = as_json({"message": "Not Found"}, 404)
NOT_PERMITTED = as_json({"message": "Resource not accessible by personal access token"}, 403)
SAML = "Resource protected by organization SAML enforcement."
SSO = {"X-GitHub-SSO": "required; url=https://github.com/orgs/acme/sso?authorization_request=A1"}
OWNER_ROUTE = re.compile(
    r"/(?P<kind>orgs|users)/(?P<owner>[^/]+)/(?P<what>repos|teams)(?:/(?P<team>[^/]+)/members)?"
)
ROUTE = re.compile(r"/(?:repos/(?P<name>[^/]+/[^/]+)|repositories/(?P<id>\d+))(?P<rest>.*)")


class _Visible(NamedTuple):
    """The repositories that a request may see, by each of their names."""

    named: ChainMap
    has_token: bool
    installed_on: str | None

    def get(self, name):
        repo = self.named.get(name)
        may_see_private = self.has_token and self.installed_on in (None, name.partition("/")[0])
        return repo if repo and (may_see_private or not repo.private) else None

    def of(self, owner):
        return [
            repo
            for name, repo in self.named.maps[0].items()
            if name.startswith(f"{owner}/") and self.get(name)
        ]


class GitHubDouble(Server):
    def __init__(self, clock=None, *, token=None, enterprise=False, validates=True):
        super().__init__(clock)
        self.token = token  # if set, any other is refused
        self.validates = validates and schemas.are_installed()  # REST replies; it is slow
        self.prefix = "/api/v3" if enterprise else ""
        self.links_to = None  # another base URL for redirects and paging
        self.has_graphql = True
        # Words of the REST paths that answer 403. "check-runs", "commits" and "teams" are hidden in GraphQL.
        self.forbidden = set()
        self.has_read_org = True  # as a classic token's scope
        self.needs_saml = False
        self.too_slow = lambda numbers: False  # whether GitHub gives up on a query for these pull requests
        self.seconds_per_request = 0
        self.spent = {"core": 0, "graphql": 0}  # in all
        self.app = AppDouble(self.clock)
        self.users = set()  # the owners that are no organisation
        self.teams = {}  # the members of each ORG/TEAM
        self.repos, self._renamed, self._bugs = {}, {}, []
        self.limit(None)

    def __exit__(self, *error):
        super().__exit__(*error)
        assert not self._bugs, self._bugs[0]

    @property
    def api_url(self):
        return self.url + self.prefix

    def repo(self, name):
        return self.repos.setdefault(name, RepoDouble(name))

    def add_pull(
        self, repo, number, title="Fix the frobnicator", *, author="ana", at=None, body=None, draft=False
    ):
        pull = self.repo(repo).pulls[number] = PullDouble(
            self.clock, self.repo(repo), number, title, author, at, body, draft
        )
        return pull

    def rename(self, repo, to=None):
        """From now on its old name redirects."""
        moved = self.repos[to or repo] = self.repos.pop(repo)
        moved.name = to or repo
        self._renamed.pop(moved.name, None)
        if to != repo:
            self._renamed[repo] = moved

    def slow(self):
        self.fail("stall", times=None)

    def down(self):
        self.fail("5xx", times=None)

    def limit(self, remaining=0):
        """Start a new hour, with so many requests and points left, or else with all."""
        self._left, self._resets = defaultdict(lambda: remaining), self.clock.now() + timedelta(hours=1)

    def limit_of(self, owner):
        """Spend what is left of the hour's budgets of the app's installation there."""
        self._left["core", owner] = self._left["graphql", owner] = 0

    def heal(self):
        super().heal()
        self.limit(None)

    def answer(self, request):
        try:
            return self._limited(request)
        except Exception as bug:  # in the request or in the double; either must fail the test
            self._bugs.append(f"{bug!r} {getattr(bug, 'json_path', '')}"[:500])
            return Answer(status=500)

    def _limited(self, request):
        if self.seconds_per_request:
            self.clock.advance(seconds=self.seconds_per_request)
        if self.clock.now() >= self._resets:
            self.limit(None)
        credentials = request.headers["Authorization"]
        token = (credentials or "").removeprefix("Bearer ")
        if (path := request.path.removeprefix(self.prefix)).startswith("/app/"):
            return self._as_the_app(request, path, token)
        installed_on = self.app.owner_of(token)
        if token and not installed_on and (token.startswith("ghs_") or self.token not in (None, token)):
            return as_json({"message": "Bad credentials"}, 401)
        is_query = request.path == f"{self.prefix.removesuffix('/v3')}/graphql" and self.has_graphql
        budget, hourly = "graphql" if is_query else "core", HOURLY if credentials else HOURLY_WITHOUT_A_TOKEN
        account = budget, installed_on or bool(credentials)
        left = hourly if self._left[account] is None else self._left[account]
        visible = _Visible(ChainMap(self.repos, self._renamed), bool(token), installed_on)
        if request.path == f"{self.prefix}/rate_limit":
            answer, cost = as_json({"resources": {"core": {"remaining": left}}}), 0
        elif is_query:
            answer, cost = self._query(request, visible, left) if credentials else (as_json({}, 401), 0)
        elif left:
            answer = self._conditional(request, self._resource(request, visible))
            cost = not (credentials and answer.status == 304)
        else:
            answer, cost = as_json({"message": "API rate limit exceeded"}, 403), 0
        self.spent[budget] += cost
        self._left[account] = max(0, left - cost)
        figures = {"Limit": hourly, "Remaining": self._left[account], "Reset": int(self._resets.timestamp())}
        return replace(
            answer, headers=answer.headers | {f"X-RateLimit-{name}": n for name, n in figures.items()}
        )

    def _as_the_app(self, request, path, token):
        if not self.app.has_signed(token):
            return as_json({"message": "A JSON web token could not be decoded"}, 401)
        if request.method == "GET":
            return self._page(request, path, self.app.listed(), None)
        if not (body := self.app.new_token(path)):
            return NOT_FOUND
        template = "/app/installations/{installation_id}/access_tokens"
        return as_json(schemas.conformed(template, {}, body, "post", "201") if self.validates else body, 201)

    def _query(self, request, visible, left):
        sent = json.loads(request.body)
        if not left:
            return as_json({"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}), 0
        if not self.has_read_org and "on Team" in sent["query"]:
            refusal = {"type": "INSUFFICIENT_SCOPES", "locations": [], "message": "That needs read:org."}
            return as_json({"errors": [refusal]}), 0
        if self.needs_saml:
            refusal = {"type": "FORBIDDEN", "path": ["repository"], "message": SAML}
            return as_json({"data": {"repository": None}, "errors": [refusal]}, **SSO), 1
        if self.too_slow([int(number) for number in re.findall(r"number: (\d+)", sent["query"])]):
            return as_json({"data": None, "errors": [{"message": "Something went wrong"}]}, 502), 1
        reply = graphql.answer(sent["query"], sent["variables"], visible, forbidden=self.forbidden)
        return as_json(reply), graphql.cost(sent["query"])

    def _conditional(self, request, answer):
        etag = f'W/"{hashlib.sha1(answer.body).hexdigest()}"'
        if answer.status == 200 and request.headers["If-None-Match"] == etag:
            return Answer(status=304)
        return replace(answer, headers={**answer.headers, "ETag": etag})

    def _resource(self, request, visible):
        if self.needs_saml and request.headers["Authorization"]:
            return as_json({"message": SAML}, 403, **SSO)
        if route := OWNER_ROUTE.fullmatch(request.path.removeprefix(self.prefix)):
            return self._of_an_owner(request, visible, **route.groupdict())
        if request.path == f"{self.prefix}/installation/repositories" and visible.installed_on:
            body = [rest.resource(repo, "", {})[0] for repo in visible.of(visible.installed_on)]
            return self._page(request, "/installation/repositories", body, "repositories")
        route = ROUTE.fullmatch(request.path.removeprefix(self.prefix))
        if not route:
            return NOT_FOUND
        base, path = self.links_to or self.url, route["rest"]
        if route["name"] in self._renamed:
            place = f"{self.prefix}/repositories/{list(self._renamed).index(route['name'])}{path}"
            place += f"?{urlencode(request.params)}"
            return as_json({"message": "Moved Permanently"}, 301, Location=base + place)
        repo = visible.get(route["name"] or list(self._renamed)[int(route["id"])])
        if not (found := repo and rest.resource(repo, path, request.params)):
            return NOT_FOUND
        if any(word in path for word in self.forbidden):
            return NOT_PERMITTED
        return self._page(request, schemas.template_of(path), *found)

    def _of_an_owner(self, request, visible, kind, owner, what, team):
        repos = visible.of(owner)
        if (kind == "orgs" and owner in self.users) or not any(
            name.startswith(f"{owner}/") for name in self.repos
        ):
            return NOT_FOUND
        if what in self.forbidden:
            return NOT_PERMITTED
        if team:
            members = self.teams.get(f"{owner}/{team}") if visible.has_token and self.has_read_org else None
            if members is None:
                return NOT_FOUND
            body = [{"login": login} for login in members]
            return self._page(request, "/orgs/{org}/teams/{team_slug}/members", body, None)
        shown = [repo for repo in repos if what == "repos" and (kind == "orgs" or not repo.private)]
        template = f"/orgs/{{org}}/{what}" if kind == "orgs" else "/users/{username}/repos"
        return self._page(request, template, [rest.resource(repo, "", {})[0] for repo in shown], None)

    def _page(self, request, template, body, wrapper):
        headers = {}
        if isinstance(body, list):
            size, page = min(int(request.params.get("per_page", 30)), 100), int(request.params.get("page", 1))
            if len(body) > size * page:
                query = urlencode(request.params | {"page": page + 1})
                headers["Link"] = f'<{self.links_to or self.url}{request.path}?{query}>; rel="next"'
            shown = body[size * (page - 1) : size * page]
            body = {"total_count": len(body), wrapper: shown} if wrapper else shown
        if self.validates:
            body = schemas.conformed(template, request.params, body)
        return as_json(body, **headers)
