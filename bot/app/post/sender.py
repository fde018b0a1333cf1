"""Delivers the outbox to Slack: in order for each channel, and each post exactly once.

Slack has no idempotency key. So an entry is marked unsure *before* its request leaves, and an unsure entry
is sent again only after the channel's history has been searched for its key.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from bot.app.audience import hidden_in
from bot.app.context import Context
from bot.app.post.undeliverable import (
    GIVE_UP_AFTER,
    drop_closed_channel,
    drop_orphan,
    give_up,
    withdraw_hidden,
)
from bot.errors import SlackError
from bot.slack.api import Posted, SlackApi
from bot.slack.errors import ErrorScope, RateLimitedError, RefusedError, UnknownOutcomeError
from bot.store import outbox
from bot.store.lease import Lease
from bot.store.outbox import Delivery, OutboxEntry

log = logging.getLogger(__name__)

_RETRY_REFUSED_AFTER = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(hours=1)
_LONGEST_WAIT = timedelta(hours=2)  # A longer one was set while the clock was wrong.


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
            ready = max([now, *(at for at in limits if at and at < now + _LONGEST_WAIT)])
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
            give_up(self._ctx, post, entry.error or "It could not be delivered while it was still of use.")
            return
        try:
            self._deliver(entry)
        except RefusedError as refusal:
            self._on_refusal(entry, refusal)
        except RateLimitedError as error:
            self._free_at[None] = now + timedelta(seconds=error.seconds)
        except SlackError as error:
            self._wait(entry, error)

    def _deliver(self, entry: OutboxEntry) -> None:
        post, thread_ts = entry.post, entry.post.thread_ts
        with self._ctx.db.read() as tx:
            is_hidden = not hidden_in(self._ctx, tx, post.channel).isdisjoint(post.repos)
            original = outbox.get(tx, post.parent or post.edits or "")
        if post.parent or post.edits:
            if original is None or original.ts is None:
                drop_orphan(self._ctx, post)
                return
            thread_ts = original.post.thread_ts or original.ts
        channel = self._api.channel_of(post.channel)
        posted = self._find(entry, channel, thread_ts) if entry.state is Delivery.UNSURE else None
        if posted:
            self._on_posted(entry, posted, channel, thread_ts)
        elif is_hidden:
            withdraw_hidden(self._ctx, post)
        elif (
            post.edits and original and original.ts
        ):  # An edit made twice does no harm, so it needs no claim.
            self._api.update(channel, original.ts, post.content)
            self._done(entry, original.ts)
        elif posted := self._post(entry, channel, thread_ts):
            self._on_posted(entry, posted, channel, thread_ts)

    def _find(self, entry: OutboxEntry, channel: str, thread_ts: str | None) -> Posted | None:
        oldest = min(entry.queued_at, self._ctx.clock.now()) - _CLOCK_SKEW
        try:
            return self._api.find(channel, entry.post.key, thread_ts, oldest)
        except RefusedError as refusal:
            if refusal.is_group_dm:
                return None  # It can never be searched, and a double is better than a blocked queue.
            if refusal.scope in (ErrorScope.CHANNEL, ErrorScope.APP):
                raise
            raise UnknownOutcomeError(refusal.code) from None  # That says nothing of the post itself.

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

    def _on_posted(self, entry: OutboxEntry, posted: Posted, channel: str, thread_ts: str | None) -> None:
        if (
            thread_ts and not posted.threaded
        ):  # Slack puts a reply to a deleted message in the channel itself.
            with suppress(RefusedError):
                self._api.delete(channel, posted.ts)
            drop_orphan(self._ctx, entry.post)
        else:
            self._done(entry, posted.ts)

    def _done(self, entry: OutboxEntry, ts: str) -> None:
        with self._ctx.db.write() as tx:
            outbox.mark(tx, entry.post.key, Delivery.SENT, ts=ts)
        self._free_at[entry.post.channel] = self._ctx.clock.now() + self._pause
        self.sent += 1

    def _on_refusal(self, entry: OutboxEntry, refusal: RefusedError) -> None:
        """Send a refused post another way, wait, or give it up if Slack has refused it twice alike."""
        post, scope = entry.post, refusal.scope
        lasts = str(refusal) == entry.error
        if scope in (ErrorScope.CHANNEL, ErrorScope.APP):
            closed = scope is ErrorScope.CHANNEL and self._ctx.clock.now() - entry.queued_at > GIVE_UP_AFTER
            if not (closed and drop_closed_channel(self._ctx, post.channel, str(refusal))):
                self._wait(entry, refusal)
        elif scope is ErrorScope.DELETED and (post.edits or post.parent or post.thread_ts):
            drop_orphan(self._ctx, post)
        elif post.edits and (scope is ErrorScope.EDIT or lasts):
            self._post_afresh(post.key, post.edits)
        elif scope is ErrorScope.THREAD and (post.parent or post.thread_ts):
            with self._ctx.db.write() as tx:
                outbox.make_standalone(tx, post.key, thread_ts=None)
        elif lasts:
            give_up(self._ctx, post, str(refusal))
        else:
            self._wait(entry, refusal)

    def _post_afresh(self, edit: str, card: str) -> None:
        """Make an edit a new message, which takes the place of the card that could not be edited."""
        with self._ctx.db.write() as tx:
            old = outbox.get(tx, card)
            outbox.make_standalone(tx, edit, thread_ts=old.post.thread_ts if old else None)
            outbox.replace_card(tx, card, edit)

    def _wait(self, entry: OutboxEntry, error: SlackError) -> None:
        now, refused = self._ctx.clock.now(), isinstance(error, RefusedError)
        # The pause after a refusal is not stored: a restart usually means that it has been fixed.
        self._free_at[entry.post.channel] = now + (_RETRY_REFUSED_AFTER if refused else self._history_delay)
        if str(error) != entry.error:
            log.warning("Posts to %s are waiting. %s", entry.post.channel, error)
        with self._ctx.db.write() as tx:
            outbox.defer(tx, entry.post.key, str(error), now if refused else now + self._history_delay)
