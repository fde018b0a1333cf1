"""Says how current the stored mail is, so that a stalled source never looks like a quiet day."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.config.settings import SourceSettings
from bot.digest.freshness import has_newly_missing_mail, is_behind, unconfirmed_merges
from bot.digest.waits import LIVE_FOR
from bot.model import SourceState
from bot.names import repo_matches
from bot.render.phrases import counted, duration, names
from bot.store import events, feeds, records, sources, status_cache


def sources_of(ctx: Context, tx: Connection, repos: Collection[str]) -> list[SourceSettings]:
    """Return the sources that have fed these repositories, and the public ones that have fed none yet."""
    sources_by_repo = feeds.sources_by_repo(tx) if ctx.config.sources else {}
    theirs = {name for repo in repos for name in sources_by_repo.get(repo, ())}
    proven = {name for names in sources_by_repo.values() for name in names}
    wanted = set(repos)

    def may_be_theirs(source: SourceSettings) -> bool:
        if source.wildcard and repos:
            return any(repo_matches(repo, [source.wildcard]) for repo in repos)
        is_for_another_repo = bool(source.repo and repos) and source.repo not in wanted
        return source.label not in proven and not source.is_private and not is_for_another_repo

    return [source for source in ctx.sources.all if source.label in theirs or may_be_theirs(source)]


def warnings(ctx: Context, tx: Connection, audience: Audience, repos: Collection[str]) -> tuple[str, ...]:
    """Return a warning if a source of these repositories is behind, lacks some mail or is gone."""
    if ctx.config.rules is None:  # with no config file, no source is known
        return ()
    now, states = audience.display.now, sources.states(tx)
    problems = [
        f"{source.public_name} {problem}"
        for source in sources_of(ctx, tx, repos)
        if (problem := _problem(states.get(source.label), now, ctx.config.pull.every_seconds))
    ]
    problems = list(dict.fromkeys(problems))
    gone = without_a_source(ctx, tx, repos)
    # Among other repositories, one is mentioned only until its pull requests have gone dormant.
    if recent := [repo for repo, at in gone.items() if len(gone) == len(repos) or now - at < LIVE_FOR]:
        problems.insert(0, no_longer_read(ctx, recent))
    if not problems:
        return ()
    more = f", and {len(problems) - 3} more are behind" if len(problems) > 3 else ""
    return (f"{what_is_read(ctx, tx, repos)} may be missing: {'; '.join(problems[:3])}{more}.",)


def no_longer_read(ctx: Context, repos: Sequence[str]) -> str:
    """Say why repositories that have no source any more are not read."""
    wildcards = [source.wildcard for source in ctx.config.sources if source.wildcard]
    if all(repo_matches(repo, wildcards) for repo in repos):
        return f"GitHub no longer lists {names(repos)}"
    return f"no source is configured for {names(repos)} any more"


def what_is_read(ctx: Context, tx: Connection, repos: Collection[str]) -> str:
    """Return "Mail", or "Activity" if these repositories are read from GitHub alone."""
    has_github = any(source.repos for source in ctx.config.sources)
    theirs = sources_of(ctx, tx, repos) if has_github else []
    return "Activity" if theirs and all(source.repos for source in theirs) else "Mail"


def without_a_source(ctx: Context, tx: Connection, repos: Collection[str]) -> dict[str, datetime]:
    """Return the repositories whose sources have all left the config, with the time of their last pull."""
    pulled, configured = sources.pulled_at(tx), ctx.sources.labels
    removed = {name: at for name, at in pulled.items() if at and name not in configured}
    if not removed:
        return {}
    sources_by_repo = feeds.sources_by_repo(tx)
    return {
        repo: max(removed[name] for name in fed_by & removed.keys())
        for repo in repos
        if (fed_by := sources_by_repo.get(repo, set())) & removed.keys() and not fed_by & configured
    }


def footnote(ctx: Context, tx: Connection, audience: Audience, repos: Collection[str]) -> str:
    """Say when the mail of these repositories was last checked."""
    if pulls := [at for at in _last_pulls(ctx, tx, repos).values() if at]:
        return f"{what_is_read(ctx, tx, repos)} checked {audience.display.age(min(pulls))} ago"
    period = records.period(tx, repos, audience.display.now)
    return f"Latest mail seen: {audience.display.moment(period[1])}" if period else "From undated mail"


def missing_mail(state: SourceState) -> str:
    """Tell the operator which mail a source has set aside."""
    return (
        f"{counted(len(state.missing), 'mail')} could not be fetched: {names(state.missing)}. "
        "Later pulls try again; if it lasts, tell whoever runs the archive or mailbox."
    )


def missing_commit_list_warnings(tx: Connection) -> list[str]:
    """Warn the operator of repositories whose merges are probably being missed."""
    return [
        f"{share[0]:,} of {share[1]:,} ended PRs in {repo} have no merge notice, and none of its "
        "commit mail has been seen. If it merges by script, add its commits@ list as a source."
        for repo, counts in sorted(status_cache.count_by_state(tx).items())
        if repo.startswith("apache/")
        and (share := unconfirmed_merges(counts))
        and not events.has_commits(tx, repo)
    ]


def _last_pulls(ctx: Context, tx: Connection, repos: Collection[str]) -> dict[str, datetime | None]:
    if not ctx.config.sources:
        return {}
    pulled = sources.pulled_at(tx)
    return {source.label: pulled.get(source.label) for source in sources_of(ctx, tx, repos)}


def _problem(state: SourceState | None, now: datetime, pull_every_seconds: float) -> str | None:
    if state is None or state.pulled_at is None:
        return "has not been read in full yet"
    if is_behind(state.pulled_at, now, pull_every_seconds):
        return f"was last read {duration(now - state.pulled_at)} ago"
    if has_newly_missing_mail(state, now):
        return f"could not deliver {counted(len(state.missing), 'mail')}"
    return None
