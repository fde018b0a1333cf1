"""Checks whether the service is pulling, delivering and listening."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.digest.freshness import is_behind
from bot.errors import StoreError
from bot.store import outbox, records, sources

_STUCK_AFTER = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Health:
    problems: Mapping[str, str]  # each failing part, with the cause and the fix
    connected: bool
    leading: bool
    pulled_at: Mapping[str, datetime | None] = field(default_factory=dict)
    waiting_posts: int = 0
    oldest_wait: timedelta = timedelta()
    dropped_posts: int = 0  # in the last day
    records: int = 0


def check_health(ctx: Context, *, connected: bool, leading: bool, errors: Mapping[str, str]) -> Health:
    now, problems = ctx.clock.now(), dict(errors)
    if not connected:
        problems["slack"] = "There is no Socket Mode connection. Check the network and SLACK_APP_TOKEN."
    try:
        with ctx.db.read() as tx:
            states, heads, waiting = sources.states(tx), outbox.next_per_channel(tx), outbox.count_waiting(tx)
            dropped, stored = outbox.dropped_since(tx, now - timedelta(days=1)), records.last_seq(tx)
    except StoreError as error:
        return Health(problems | {"database": str(error)}, connected, leading)
    configured = [states[source.label] for source in ctx.config.sources]
    for state in configured:
        if state.pulled_at:
            unhealthy = is_behind(state.pulled_at, now, ctx.config.pull.every_seconds)
        else:
            unhealthy = bool(state.error)  # a first backfill may take long
        if unhealthy:
            problems[f"source {state.name}"] = state.error or "It has not been pulled lately. See the log."
    for entry in heads:
        refused = entry.error and entry.state is outbox.Delivery.PENDING
        if refused or now - entry.queued_at > _STUCK_AFTER:
            problems[f"outbox {entry.post.channel}"] = entry.error or "Posts are not being sent. See the log."
    return Health(
        problems=problems,
        connected=connected,
        leading=leading,
        pulled_at={state.name: state.pulled_at for state in configured},
        waiting_posts=waiting,
        oldest_wait=max((now - entry.queued_at for entry in heads), default=timedelta()),
        dropped_posts=len(dropped),
        records=stored,
    )
