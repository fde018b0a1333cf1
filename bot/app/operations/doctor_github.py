"""The checks of `prdigest doctor` for GitHub: the app, wildcards, and what the credentials may see."""

from collections.abc import Iterator, Sequence

from bot.app.context import Context
from bot.app.operations.findings import Finding, Severity, tried
from bot.app.query.github_problems import NO_TOKEN, WITHHELD, WITHHELD_FROM_AN_APP, stored_health
from bot.app.source_list import SourceList
from bot.config.settings import SourceSettings
from bot.errors import SourceError
from bot.names import owner_of, repo_matches
from bot.render.phrases import counted, names
from bot.review.order import EARLIEST
from bot.sources.base import RepoListing
from bot.sources.github.errors import NoGraphQLError, NotDeliveredError, NotShownError
from bot.sources.github.owner import OwnerSource
from bot.sources.github.rest import RestReader
from bot.sources.github.withheld import withheld
from bot.store import feeds, github

_REPOS_TRIED = 100
_REPOS_TRIED_WITHOUT_A_TOKEN = 5
_REPOS_TRIED_OF_A_WILDCARD = 5


def check_github(ctx: Context, readable: Sequence[SourceSettings]) -> Iterator[Finding]:
    """`readable` are the sources that have passed their own check."""
    clients = ctx.clients.github()
    with ctx.db.read() as tx:
        health, states = stored_health(ctx, tx), {state.name: state for state in ctx.source_states(tx)}
        latest_first = sorted(feeds.all_feeds(tx), key=lambda feed: feed.last_at or EARLIEST, reverse=True)
    for subject, detail in {**health.problems, **health.warnings}.items():
        yield Finding(Severity.WARN, subject, detail)
    if clients.app:
        yield (signed_in := _check_app(ctx))
        if signed_in.severity is Severity.FAIL:
            return
    elif ctx.config.github.enabled:
        yield (reached := tried("GitHub", clients.token_client.check, "reachable"))
        if reached.severity is not Severity.OK:
            return
    if not clients.has_credentials:
        yield Finding(Severity.OK, "GitHub token", NO_TOKEN)
    polled = [source.repo for source in readable if source.repo]
    for source in (source for source in readable if source.wildcard):
        listing = OwnerSource(clients.for_owner(owner_of(source.repos[0])), source.repos[0]).listing()
        found = SourceList([source], {source.label: listing})
        yield from _describe_wildcard(source, listing, found)
        private_first = sorted(found.by_repo, key=lambda repo: repo not in listing.private)
        polled += private_first[:_REPOS_TRIED_OF_A_WILDCARD]
    for source in ctx.sources.found:
        if error := states[source.label].error:
            yield Finding(Severity.WARN, f"source {source.label}", f"Its last pull failed. {error}")
    mailed = [feed.repo for feed in latest_first if ctx.config.github.enabled]
    if clients.has_credentials:
        yield from _check_access(ctx, list(dict.fromkeys([*polled, *mailed]))[:_REPOS_TRIED])
    else:
        yield from _check_access(ctx, list(dict.fromkeys(mailed))[:_REPOS_TRIED_WITHOUT_A_TOKEN])


def _check_app(ctx: Context) -> Finding:
    app = ctx.clients.github().app
    assert app
    try:
        owners = app.installed_on()
    except SourceError as error:
        return Finding(Severity.FAIL, "GitHub App", str(error))
    if not owners:
        return Finding(
            Severity.WARN, "GitHub App", "It is installed nowhere. Install it on the organisation."
        )
    return Finding(Severity.OK, "GitHub App", f"signed in, and installed on {names(owners, 6)}")


def _describe_wildcard(source: SourceSettings, listing: RepoListing, found: SourceList) -> Iterator[Finding]:
    subject, private = f"source {source.label}", found.by_repo.keys() & set(listing.private)
    repos = counted(len(found.found), "repository", "repositories")
    yield Finding(
        Severity.OK if found.found else Severity.WARN,
        subject,
        f"{repos}, {len(private):,} private; {len(found.left_out):,} archived, forked or excluded",
    )
    for pattern in source.exclude:
        is_for_this_owner = "/" not in pattern or owner_of(pattern) == owner_of(source.repos[0])
        if is_for_this_owner and not any(repo_matches(repo, [pattern]) for repo in found.left_out):
            yield Finding(
                Severity.WARN, subject, f"`exclude` has {pattern}, which matches nothing. Check it."
            )


def _check_access(ctx: Context, repos: list[str]) -> Iterator[Finding]:
    whole = []
    lacking: dict[str, list[str]] = {}
    with ctx.db.read() as tx:
        set_aside = github.set_aside(tx)
    for repo in repos:
        try:
            client = ctx.clients.github().for_owner(owner_of(repo))
            if not client.has_graphql:
                RestReader(client, repo).check()
            elif hidden := withheld(client, repo, [ref.number for ref in set_aside if ref.repo == repo]):
                for part in sorted(hidden):
                    advice = (WITHHELD_FROM_AN_APP if client.is_an_app else WITHHELD)[part]
                    lacking.setdefault(advice, []).append(repo)
            else:
                whole.append(repo)
        except SourceError as error:
            yield Finding(Severity.WARN, "GitHub", str(error))
            if not isinstance(error, NotShownError | NoGraphQLError | NotDeliveredError):
                break
    for advice, where in lacking.items():
        yield Finding(Severity.WARN, "GitHub", f"In {names(where, 4)}: {advice}")
    if whole:
        yield Finding(Severity.OK, "GitHub", f"shows GraphQL, checks, commits and teams of {names(whole, 4)}")
