"""Delivers the outbox to Slack: in order for each channel, and each post exactly once.

Slack has no idempotency key. So an entry is marked unsure *before* its request leaves, and an unsure entry
is sent again only after the channel's history has been searched for its key.
"""

import logging
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.post.undeliverable import GIVE_UP_AFTER, drop_closed_channel
from bot.errors import SlackError
from bot.slack.api import ErrorScope, Posted, RateLimitedError, RefusedError, SlackApi
from bot.store import outbox
from bot.store.lease import Lease
from bot.store.outbox import Delivery, OutboxEntry

log = logging.getLogger(__name__)

_RETRY_REFUSED_AFTER = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(hours=1)
_PARENT_GONE = "The message that it belongs to is gone. Nothing need be done."


class Sender:
    def __init__(self, ctx: Context, api: SlackApi, lease: Lease) -> None:
        self._ctx = ctx
        self._api = api
        self._lease = lease
        self._pause = timedelta(seconds=ctx.config.slack.pause_seconds)
        # Long enough for a request that is still under way to land, and for history to show it.
        self._history_delay = timedelta(seconds=ctx.config.slack.timeout_seconds)
        self._free_at: dict[str | None, datetime] = {}  # by channel; None is all of them
        self.sent = 0

    def step(self) -> datetime | None:
        """Try each channel's next post. Return when to step again, or None if there is nothing to do."""
        with self._ctx.db.read() as tx:
            heads = outbox.next_per_channel(tx)
        wake = None
        for entry in heads:
            now = self._ctx.clock.now()
            limits = [entry.retry_at, self._free_at.get(entry.post.channel), self._free_at.get(None)]
            ready = max(filter(None, [now, *limits]))
            if ready <= now:
                if not self._lease.hold():
                    return None
                self._attempt(entry)
            wake = min(wake or ready, ready)
        return wake

    def drain(self, timeout: timedelta) -> None:
        """Send posts until none is left, or until `timeout` would pass without a success."""
        clock, sent = self._ctx.clock, self.sent
        deadline = clock.now() + timeout
        while wake := self.step():
            if self.sent > sent:
                sent, deadline = self.sent, clock.now() + timeout
            if wake > deadline:
                return
            clock.sleep(max(0, (wake - clock.now()).total_seconds()))

    def _attempt(self, entry: OutboxEntry) -> None:
        post, now = entry.post, self._ctx.clock.now()
        if post.expires_at and post.expires_at < now:
            self._drop(entry, "It could not be delivered while it was still of use. Ask again.")
            return
        try:
            self._deliver(entry)
        except SlackError as error:
            self._defer(entry, error)

    def _deliver(self, entry: OutboxEntry) -> None:
        post, thread_ts = entry.post, entry.post.thread_ts
        if related := post.parent or post.edits:
            with self._ctx.db.read() as tx:
                related_entry = outbox.get(tx, related)
            if related_entry is None or related_entry.ts is None:
                self._drop(entry, _PARENT_GONE)
                return
            if post.edits:  # an edit made twice does no harm, so it needs no claim
                self._api.update(self._api.channel_of(post.channel), related_entry.ts, post.content)
                self._done(entry, related_entry.ts)
                return
            thread_ts = related_entry.post.thread_ts or related_entry.ts
        channel = self._api.channel_of(post.channel)
        posted = None
        if entry.state is Delivery.UNSURE:
            posted = self._api.find(channel, post.key, thread_ts, entry.queued_at - _CLOCK_SKEW)
        posted = posted or self._post(entry, channel, thread_ts)
        if posted and thread_ts and not posted.threaded:
            # Slack puts a reply to a deleted message in the channel itself.
            self._api.delete(channel, posted.ts)
            self._drop(entry, _PARENT_GONE, parent_too=True)
        elif posted:
            self._done(entry, posted.ts)

    def _post(self, entry: OutboxEntry, channel: str, thread_ts: str | None) -> Posted | None:
        key = entry.post.key
        with self._ctx.db.write() as tx:
            if not outbox.claim(tx, entry, look_at=self._ctx.clock.now() + self._history_delay):
                return None
        try:
            return self._api.post(channel, entry.post.content, key, thread_ts)
        except (RefusedError, RateLimitedError):
            with self._ctx.db.write() as tx:
                outbox.unclaim(tx, entry)  # it is certain that nothing was posted
            raise

    def _done(self, entry: OutboxEntry, ts: str) -> None:
        with self._ctx.db.write() as tx:
            outbox.mark(tx, entry.post.key, Delivery.SENT, ts=ts)
        self._free_at[entry.post.channel] = self._ctx.clock.now() + self._pause
        self.sent += 1

    def _drop(self, entry: OutboxEntry, why: str, *, parent_too: bool = False) -> None:
        post = entry.post
        log.warning("A post to %s was given up. %s", post.channel, why)
        with self._ctx.db.write() as tx:
            outbox.mark(tx, post.key, Delivery.DROPPED, error=why)
            if parent_too and (parent := post.parent or post.edits):
                outbox.mark(tx, parent, Delivery.DROPPED, error=why)

    def _defer(self, entry: OutboxEntry, error: SlackError) -> None:
        """Decide from Slack's error whether to drop a post, or when to try it again."""
        now = self._ctx.clock.now()
        if isinstance(error, RefusedError) and error.scope in (ErrorScope.POST, ErrorScope.BLOCKS):
            self._drop(
                entry, str(error), parent_too=bool(entry.post.edits) or error.code == "thread_not_found"
            )
            return
        if isinstance(error, RateLimitedError):
            self._free_at[None] = now + timedelta(seconds=error.seconds)
            return
        closed = isinstance(error, RefusedError) and error.scope is ErrorScope.CHANNEL
        overdue = closed and now - entry.queued_at > GIVE_UP_AFTER
        if overdue and drop_closed_channel(self._ctx, entry.post.channel, str(error)):
            return
        # The pause after a refusal is not stored: a restart usually means that it has been fixed.
        refused = isinstance(error, RefusedError)
        self._free_at[entry.post.channel] = now + (_RETRY_REFUSED_AFTER if refused else self._history_delay)
        if str(error) != entry.error:
            log.warning("Posts to %s are waiting. %s", entry.post.channel, error)
        with self._ctx.db.write() as tx:
            outbox.defer(tx, entry.post.key, str(error), now if refused else now + self._history_delay)
