"""Says what a digest or a list leaves out or lets through, because of an error, a filter or privacy."""

from collections.abc import Collection

from sqlalchemy import Connection

from bot.app.audience import Audience, hidden_in
from bot.app.context import Context
from bot.app.query.github_problems import set_aside_warnings
from bot.app.query.teams import unknown_teams
from bot.digest.filter_check import filter_warnings
from bot.model import Ref
from bot.names import repo_matches
from bot.render.phrases import counted, names
from bot.store import feeds, status_cache, versions
from bot.subscription import Filters, Subscription

REBUILDING = "The stored mail is being read again after an upgrade, so something may be missing here."
_ITEMS_TRIED = 1000


def warnings(
    ctx: Context, tx: Connection, audience: Audience, unreadable: Collection[Ref] = ()
) -> tuple[str, ...]:
    failed = {ref for ref in status_cache.failed(tx) if ref.repo in audience.repos}
    return (
        *unreadable_items(audience, failed.union(unreadable)),
        *set_aside_warnings(ctx, tx, audience),
        *_hidden_public_repos(tx, audience),
        *_unread_repos(ctx, tx, audience),
        *(
            f"I don't know who is in {name}, so its members' pull requests may be missing."
            for name in unknown_teams(tx, {name for one in audience.subscriptions for name in one.teams})
        ),
        *([REBUILDING] if is_rebuilding(ctx, tx) else []),
    )


def is_rebuilding(ctx: Context, tx: Connection) -> bool:
    saved = versions.get(tx)
    return saved is not None and saved.parser < ctx.versions.parser


def unreadable_items(audience: Audience, refs: Collection[Ref]) -> tuple[str, ...]:
    numbers = names([audience.display.number(ref) for ref in sorted(refs)], most=5)
    return (
        (f"A bug kept me from reading {numbers}, which may be missing or out of date here.",) if refs else ()
    )


def slow_filters(filters: Filters) -> tuple[str, ...]:
    """Call this after filtering, which is what shows a pattern to be slow."""
    return tuple(
        f"The title filter “{pattern}” is too slow, and was ignored. Simplify it."
        for pattern in filters.slow_title_patterns()
    )


def odd_filters(
    ctx: Context,
    tx: Connection,
    visible: Collection[str],
    subscription: Subscription,
    before: Filters | None = None,
) -> list[str]:
    """Warn of the filters that match nothing or everything; with `before`, only of the new ones."""
    repos = [
        repo for repo in visible if any(repo_matches(name, subscription.repos) for name in ctx.names_of(repo))
    ]
    recent = status_cache.latest(tx, repos, _ITEMS_TRIED, issues=subscription.issues)
    return filter_warnings(subscription, recent, before)


def _unread_repos(ctx: Context, tx: Connection, audience: Audience) -> tuple[str, ...]:
    """Count the repositories that a wildcard has found, and that are yet to be read."""
    if not ctx.sources.found or not (audience.subscriptions or len(audience.repos) == len(audience.visible)):
        return ()
    unread = (
        {source.repo for source in ctx.sources.found if source.repo} - feeds.repos(tx) - ctx.aliases.keys()
    )
    unread -= hidden_in(ctx, tx, audience.conversation_id) if unread and audience.conversation_id else set()
    count = sum(
        any(s.covers(repo) for s in audience.subscriptions) or not audience.subscriptions for repo in unread
    )
    warning = f"{counted(count, 'repository', 'repositories')} could not be read from GitHub yet."
    return (warning,) if count else ()


def _hidden_public_repos(tx: Connection, audience: Audience) -> tuple[str, ...]:
    """Warn of a subscribed repository that is hidden although a public source carries it. It is not named."""
    if not audience.subscriptions or not feeds.private_feeds(tx):
        return ()
    hidden = {
        feed.repo
        for feed in feeds.all_feeds(tx)
        if not feed.private and feed.repo not in audience.visible
        if any(subscription.covers(feed.repo) for subscription in audience.subscriptions)
    }
    if not hidden:
        return ()
    return (
        "A repository with both public and private mail is hidden here. Whoever runs the bot can show it.",
    )
