"""Checks that each subscription has mail to report, and says when it next posts."""

from collections.abc import Iterator

from bot.app.audience import all_subscriptions, audience_of_subscription
from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity
from bot.app.query import freshness, omissions
from bot.render.phrases import names
from bot.store import feeds, status_cache
from bot.subscription import Subscription


def check_subscriptions(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        subscriptions = all_subscriptions(ctx, tx)
    for subscription in subscriptions:
        yield from _check(ctx, subscription)


def _check(ctx: Context, subscription: Subscription) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        audience, known = audience_of_subscription(ctx, tx, subscription), sorted(feeds.repos(tx))
        repos, odd = audience.repos, omissions.odd_filters(ctx, tx, audience.visible, subscription)
        gone = freshness.without_a_source(ctx, tx, repos)
        for status in status_cache.not_ended(tx, repos):  # which shows up a slow filter
            subscription.admits(status)
    subject, slot, slots = f"subscription {subscription.name}", ctx.clock.now(), []
    for _ in range(3):
        slot = subscription.next_digest(slot)
        slots.append(f"{slot.astimezone(subscription.digest_schedule.zone):%a %d %b %H:%M %Z}")
    yield Finding(Severity.OK, subject, f"{names(repos) or 'nothing read yet'}; next at {', '.join(slots)}")
    warnings = list(omissions.slow_filters(subscription)) or odd
    if gone:
        warnings.append(f"No source is configured for {names(list(gone))} any more. Add one, or exclude it.")
    if hidden := [repo for repo in known if subscription.covers(repo) and repo not in repos]:
        warnings.append(
            f"{names(hidden)} is private. List {subscription.channel} under [[access]], "
            "or set everyone = true there if it is really public."
        )
    elif known and not repos:
        warnings.append(f"Its `repos` match nothing. Mail was seen for {names(known, 6)}.")
    yield from (Finding(Severity.WARN, subject, warning) for warning in warnings)
