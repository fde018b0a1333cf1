"""Checks that GitHub answers, and finds out what the token may see."""

from collections.abc import Collection, Iterator

from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity, tried
from bot.app.query.github_problems import NO_TOKEN, WITHHELD, stored_health
from bot.errors import SourceError
from bot.render.phrases import names
from bot.review.order import EARLIEST
from bot.sources.github.errors import NoGraphQLError, NotDeliveredError, RepoNotShownError
from bot.sources.github.permissions import withheld
from bot.sources.github.rest import RestReader
from bot.store import feeds, github

_REPOS_TRIED = 100
_REPOS_TRIED_WITHOUT_A_TOKEN = 5


def check_github(ctx: Context, readable: Collection[str]) -> Iterator[Finding]:
    """`readable` are the repositories of the sources that have passed their own check."""
    client = ctx.clients.github()
    with ctx.db.read() as tx:
        health = stored_health(ctx, tx)
        latest_first = sorted(feeds.all_feeds(tx), key=lambda feed: feed.last_at or EARLIEST, reverse=True)
    for subject, detail in {**health.problems, **health.warnings}.items():
        yield Finding(Severity.WARN, subject, detail)
    if ctx.config.github.enabled:
        yield (reached := tried("GitHub", client.check, "reachable"))
        if reached.severity is not Severity.OK:
            return
    if not client.has_token:
        yield Finding(Severity.OK, "GitHub token", NO_TOKEN)
    mailed = [feed.repo for feed in latest_first if ctx.config.github.enabled]
    repos = list(dict.fromkeys([*readable, *mailed] if client.has_token else mailed))
    yield from _what_is_shown(
        ctx, repos[: _REPOS_TRIED if client.has_token else _REPOS_TRIED_WITHOUT_A_TOKEN]
    )


def _what_is_shown(ctx: Context, repos: list[str]) -> Iterator[Finding]:
    client, whole = ctx.clients.github(), []
    lacking: dict[str, list[str]] = {}
    with ctx.db.read() as tx:
        set_aside = github.set_aside(tx)
    for repo in repos:
        try:
            if not client.has_graphql:
                RestReader(client, repo).check()
            elif hidden := withheld(client, repo, [ref.number for ref in set_aside if ref.repo == repo]):
                for part in hidden:
                    lacking.setdefault(part, []).append(repo)
            else:
                whole.append(repo)
        except SourceError as error:
            yield Finding(Severity.WARN, "GitHub", str(error))
            if not isinstance(error, RepoNotShownError | NoGraphQLError | NotDeliveredError):
                break
    for part, where in sorted(lacking.items()):
        yield Finding(Severity.WARN, "GitHub", f"In {names(where, 4)}: {WITHHELD[part]}")
    if whole:
        yield Finding(Severity.OK, "GitHub", f"shows GraphQL, checks, commits and teams of {names(whole, 4)}")
