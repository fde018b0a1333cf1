"""Says how current the stored mail is, so that a stalled source never looks like a quiet day."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.config.settings import SourceSettings
from bot.digest.freshness import is_behind, unconfirmed_merges
from bot.render.phrases import duration
from bot.store import events, records, sources, status_cache


def sources_of(ctx: Context, tx: Connection, repos: Collection[str]) -> list[SourceSettings]:
    """Return the sources that have fed these repositories, and the public ones that have fed none yet."""
    sources_by_repo = sources.sources_by_repo(tx)
    theirs = {name for repo in repos for name in sources_by_repo.get(repo, ())}
    proven = {name for names in sources_by_repo.values() for name in names}
    return [
        s for s in ctx.config.sources if s.label in theirs or (s.label not in proven and not s.is_private)
    ]


def warnings(ctx: Context, tx: Connection, audience: Audience, repos: Collection[str]) -> tuple[str, ...]:
    """Return a warning if a source of these repositories is behind."""
    behind = [
        f"{name} was last read {duration(audience.display.now - at)} ago"
        if at
        else f"{name} has not been read in full yet"
        for name, at in _last_pulls(ctx, tx, repos).items()
        if at is None or is_behind(at, audience.display.now, ctx.config.pull.every_seconds)
    ]
    if not behind:
        return ()
    more = f", and {len(behind) - 3} more are behind" if len(behind) > 3 else ""
    return (f"Mail may be missing: {'; '.join(behind[:3])}{more}.",)


def footnote(ctx: Context, tx: Connection, audience: Audience, repos: Collection[str]) -> str:
    """Say when the mail of these repositories was last checked."""
    if pulls := [at for at in _last_pulls(ctx, tx, repos).values() if at]:
        return f"Mail checked {audience.display.age(min(pulls))} ago"
    period = records.period(tx, repos)
    return f"Latest mail seen: {audience.display.moment(period[1])}" if period else "From undated mail"


def missing_commit_list_warnings(tx: Connection) -> list[str]:
    """Warn the operator of repositories whose merges are probably being missed."""
    return [
        f"{share[0]:,} of {share[1]:,} ended PRs in {repo} have no merge notice, and none of its "
        "commit mail has been seen. If it merges by script, add its commits@ list as a source."
        for repo, counts in sorted(status_cache.count_by_state(tx).items())
        if (share := unconfirmed_merges(counts)) and not events.has_commits(tx, repo)
    ]


def _last_pulls(ctx: Context, tx: Connection, repos: Collection[str]) -> dict[str, datetime | None]:
    if not ctx.config.sources:
        return {}
    pulled = sources.pulled_at(tx)
    return {source.label: pulled.get(source.label) for source in sources_of(ctx, tx, repos)}
