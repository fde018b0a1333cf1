"""Clears the outbox of posts that a channel will never accept, which would otherwise block it for ever."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from bot.app.context import Context
from bot.app.post.scheduled import ScheduledPost
from bot.store import cursors, outbox, preferences
from bot.store.outbox import Delivery

log = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=7)


def requeue_for_new_channel(ctx: Context, scheduled: Iterable[ScheduledPost]) -> None:
    """Withdraw posts that are stuck on their way to a channel that their subscription has left.

    The next round composes the digest again rather than redirecting it: the new channel may be allowed to
    see less.
    """
    wanted = {(scheduled_post.name, scheduled_post.channel) for scheduled_post in scheduled}
    with ctx.db.read() as tx:
        stuck = {entry.post.channel for entry in outbox.next_per_channel(tx) if entry.error}
        waiting = [entry.post for channel in stuck for entry in outbox.waiting_for(tx, channel)]
    for post in waiting:
        if post.owner and (post.owner, post.channel) not in wanted:
            with ctx.db.write() as tx:
                if outbox.remove(tx, post.key) and post.parent is None:
                    cursors.rewind(tx, post.owner, post.key)


def drop_closed_channel(ctx: Context, channel: str, why: str) -> bool:
    """End the subscription and follows of a channel that has long refused posts.

    People cannot do that from a closed channel. Return False if the config file names the channel, which is
    for the operator to fix.
    """
    if any(subscription.channel == channel for subscription in ctx.config.subscriptions):
        return False
    log.warning("%s has refused posts for %d days, and is sent no more. %s", channel, GIVE_UP_AFTER.days, why)
    with ctx.db.write() as tx:
        preferences.unsubscribe(tx, channel)
        for follow in preferences.followed(tx, channel):
            preferences.unfollow(tx, channel, follow.ref)
        if person := preferences.people_by_user(tx).get(channel):
            preferences.save_person(tx, person._replace(daily=None))
        for entry in outbox.waiting_for(tx, channel):
            outbox.mark(tx, entry.post.key, Delivery.DROPPED, error=why)
            if entry.post.owner:
                cursors.forget(tx, entry.post.owner)
    return True
