"""Says what a digest or a list leaves out or lets through, because of an error or a private source."""

from collections.abc import Collection

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.model import Ref
from bot.render.phrases import names
from bot.store import feeds, item_errors
from bot.subscription import Filters


def warnings(tx: Connection, audience: Audience, unreadable: Collection[Ref] = ()) -> tuple[str, ...]:
    failed = {ref for ref in item_errors.failed(tx) if ref.repo in audience.repos}
    return (*unreadable_items(audience, failed.union(unreadable)), *_hidden_public_repos(tx, audience))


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
