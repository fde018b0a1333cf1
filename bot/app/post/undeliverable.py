"""Clears the outbox of posts that cannot or may not be sent, and keeps their news for the next post."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from bot.app.context import Context
from bot.app.people import load_people
from bot.app.post.scheduled import ScheduledPost, alerts_cursor_name
from bot.store import cursors, members, outbox, preferences
from bot.store.outbox import Delivery, Post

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


def withdraw_hidden(ctx: Context, post: Post) -> None:
    """Take back a post about a repository that its channel may no longer see. A digest is composed again."""
    log.warning("A post to %s was withdrawn, since the channel's access has changed.", post.channel)
    with ctx.db.write() as tx:
        outbox.mark(tx, post.key, Delivery.DROPPED)
        if post.owner:
            outbox.withdraw(tx, post.owner)
            # If its first message is out, another digest at once would only repeat that.
            not_before = ctx.clock.now() if post.parent else None
            cursors.rewind(tx, post.owner, post.parent or post.key, not_before=not_before)


def give_up(ctx: Context, post: Post, error: str) -> None:
    """Drop a post that Slack keeps refusing. A scheduled post's news goes into the next."""
    log.warning("A post to %s was given up. %s", post.channel, error)
    with ctx.db.write() as tx:
        outbox.mark(tx, post.key, Delivery.DROPPED, error=error)
        preferences.end_follow_of(tx, post.key)
        if post.owner:
            cursors.rewind(tx, post.owner, post.parent or post.key, not_before=ctx.clock.now())


def drop_orphan(ctx: Context, post: Post) -> None:
    """Drop a reply or an edit whose message was deleted or never sent, and end any follow of that message."""
    log.info("A post to %s was dropped, since the message that it belongs to is gone.", post.channel)
    with ctx.db.write() as tx:
        outbox.mark(tx, post.key, Delivery.DROPPED)
        preferences.end_follow_of(tx, post.key)
        if original := post.parent or post.edits:
            preferences.end_follow_of(tx, original)
            if (entry := outbox.get(tx, original)) and entry.ts:
                outbox.mark(tx, original, Delivery.DROPPED)


def drop_closed_channel(ctx: Context, channel: str, why: str) -> bool:
    """End the subscription, follows and alerts of a conversation that has long refused posts.

    People cannot do that from a closed channel. Return False if the config file names the channel, which is
    for the operator to fix.
    """
    with ctx.db.read() as tx:
        if any(subscription.channel == channel for subscription in ctx.current_config(tx).subscriptions):
            return False
    log.warning("%s has refused posts for %d days, and is sent no more. %s", channel, GIVE_UP_AFTER.days, why)
    with ctx.db.write() as tx:
        preferences.unsubscribe(tx, channel)
        for follow in preferences.followed(tx, channel):
            preferences.unfollow(tx, channel, follow.ref)
        if person := members.people_by_user(tx).get(channel):
            members.save_person(tx, person._replace(daily=None))
        if (people := load_people(ctx, tx)).wants_alerts(channel):
            members.save_dm_settings(tx, channel, people.settings(channel)._replace(alerts=False))
            cursors.forget(tx, alerts_cursor_name(channel))
        for entry in outbox.waiting_for(tx, channel):
            outbox.mark(tx, entry.post.key, Delivery.DROPPED, error=why)
            if entry.post.owner:
                cursors.forget(tx, entry.post.owner)
    return True
