"""Says what keeps GitHub from being read in full: to readers in Slack, and to whoever runs the bot."""

from collections.abc import Callable, Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.github_due import covers
from bot.app.ingest.github_states import VIA
from bot.app.ingest.teams import subscribed_teams
from bot.model import Ref
from bot.render.phrases import names
from bot.store import feeds, github, sources, teams
from bot.store.github import Reading

NO_TOKEN = (
    "With no token there are 60 requests an hour, and neither resolved threads nor write access are known. "
    "Put one in GITHUB_TOKEN."
)
WITHHELD = {
    "commits": "The token may not read commits, so CI is unknown and a push may be seen late. "
    "Give it read access to Contents.",
    "checks": "The token may not read check runs, so at most their overall result is known. A fine-grained "
    "token never may in a private repository: use a classic one with the `repo` scope.",
    "teams": "The token may not read teams, so a team that is asked for a review shows as “a reviewer”. "
    "Give it `read:org`, or if it is fine-grained, read access to the organisation's Members.",
}
WITHHELD_FROM_AN_APP = {
    "commits": "The app may not read commits, so CI is unknown. Give it read access to Contents.",
    "checks": "The app may not read checks. Give it read access to Checks, Commit statuses and Actions.",
    "teams": "The app may not read teams. Give it read access to the organisation's Members.",
}
_IS_NEW_FOR = timedelta(days=7)
_MAX_NAMED = 5


class GitHubHealth(NamedTuple):
    problems: Mapping[str, str] = {}  # that make the service unhealthy
    warnings: Mapping[str, str] = {}  # that may be meant, or that answers tell of themselves
    uses_fallback: bool = False
    set_aside: int = 0


def set_aside_warnings(
    ctx: Context, tx: Connection, audience: Audience, among: Collection[Ref] | None = None
) -> tuple[str, ...]:
    """Warn of those among some pull requests that are set aside, or else of all that lately were."""
    failed = {
        ref: reading
        for ref, reading in _set_aside(ctx, tx).items()
        if (ref.repo in audience.repos and _is_new(ctx, reading) if among is None else ref in among)
    }
    return (_describe(failed, audience.display.number),) if failed else ()


def stored_health(ctx: Context, tx: Connection) -> GitHubHealth:
    """Return what any process has met, and recorded."""
    if not ctx.config.reads_github:
        return GitHubHealth()
    problems: dict[str, str] = {}
    warnings: dict[str, str] = {}
    if failed := _set_aside(ctx, tx):
        is_new = any(_is_new(ctx, reading) for reading in failed.values())
        (problems if is_new else warnings)["GitHub pull requests"] = (
            f"{_describe(failed, str)} Pulls try again."
        )
    if (sweep := sources.state(tx, VIA)) and sweep.error:
        warnings["GitHub sweep"] = sweep.error
    known = feeds.repos(tx)
    for repo, last in github.repos(tx).items():
        if last.error and repo in known and covers(ctx, repo):
            warnings[f"GitHub {repo}"] = last.error
    subscribed = subscribed_teams(ctx, tx)
    for name, team in teams.all_teams(tx).items():
        if team.error and not team.members:
            (problems if name in subscribed else warnings)[f"team {name}"] = team.error
    return GitHubHealth(problems, warnings, set_aside=len(failed))


def process_health(ctx: Context, tx: Connection) -> GitHubHealth:
    """Add what this process has found out about its token."""
    health = stored_health(ctx, tx)
    if not ctx.config.reads_github:
        return health
    clients, problems, warnings = ctx.clients.github(), dict(health.problems), dict(health.warnings)
    fallbacks = [client.fallback for client in clients.in_use if client.fallback]
    for fallback in fallbacks:
        (problems if fallback.is_refusal else warnings)["GitHub GraphQL"] = str(fallback)
    if not clients.has_credentials:
        warnings["GitHub token"] = NO_TOKEN
    elif not clients.token_client.may_select_teams:
        warnings["GitHub token"] = WITHHELD["teams"]
    return GitHubHealth(problems, warnings, bool(fallbacks), health.set_aside)


def _set_aside(ctx: Context, tx: Connection) -> dict[Ref, Reading]:
    failed = github.set_aside(tx) if ctx.config.reads_github else {}
    return {ref: reading for ref, reading in failed.items() if covers(ctx, ref.repo)}


def _is_new(ctx: Context, reading: Reading) -> bool:
    return reading.failing_since is not None and ctx.clock.now() - reading.failing_since < _IS_NEW_FOR


def _describe(failed: Mapping[Ref, Reading], name: Callable[[Ref], str]) -> str:
    which = names([name(ref) for ref in sorted(failed)], most=_MAX_NAMED)
    causes = list(dict.fromkeys(failed[ref].error or "" for ref in sorted(failed)))
    return " ".join([f"{which} could not be read in full from GitHub, and may be out of date.", *causes[:2]])
