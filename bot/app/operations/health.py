"""Checks whether the service is pulling, delivering and listening."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.query.freshness import missing_mail
from bot.app.query.github_problems import GitHubHealth, process_health
from bot.digest.freshness import has_newly_missing_mail, is_behind
from bot.errors import StoreError
from bot.model import SourceState
from bot.store import model_replies, outbox, records, status_cache
from bot.store.model_replies import ModelUsage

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
    model_usage: ModelUsage = field(default_factory=ModelUsage)
    github: GitHubHealth = field(default_factory=GitHubHealth)


def check_health(ctx: Context, *, connected: bool, leading: bool, errors: Mapping[str, str]) -> Health:
    now, problems = ctx.clock.now(), dict(errors)
    if not connected:
        problems["slack"] = "There is no Socket Mode connection. Check the network and SLACK_APP_TOKEN."
    try:
        ctx.reload_repos()  # A standby does not pull, and would else go by an old listing.
        with ctx.db.read() as tx:
            configured, heads, waiting = (
                ctx.source_states(tx),
                outbox.next_per_channel(tx),
                outbox.count_waiting(tx),
            )
            dropped, stored = outbox.dropped_since(tx, now - timedelta(days=1)), records.last_seq(tx)
            failed, model_usage = status_cache.failed(tx), model_replies.usage_in_all(tx)
            github = process_health(ctx, tx)
    except StoreError as error:
        return Health(problems | {"database": str(error)}, connected, leading)
    for state in configured:
        if problem := _source_problem(state, now, ctx.config.pull.every_seconds):
            problems[f"source {state.name}"] = problem
    for entry in dropped:
        if entry.error:
            problems[f"outbox {entry.post.channel}"] = f"A post was given up. {entry.error}"
    for entry in heads:
        refused = entry.error and entry.state is outbox.Delivery.PENDING
        if refused or now - entry.queued_at > _STUCK_AFTER:
            problems[f"outbox {entry.post.channel}"] = entry.error or "Posts are not being sent. See the log."
    if failed:
        problems["statuses"] = f"{len(failed):,} could not be computed. `prdigest doctor` names them."
    if any(pattern.is_too_slow for pattern in ctx.rules.configured_patterns()):
        problems["rules.idioms"] = "A pattern keeps timing out, and is ignored. Simplify it."
    return Health(
        problems={**problems, **github.problems},
        connected=connected,
        leading=leading,
        pulled_at={state.name: state.pulled_at for state in configured},
        waiting_posts=waiting,
        oldest_wait=max((now - entry.queued_at for entry in heads), default=timedelta()),
        dropped_posts=len(dropped),
        records=stored,
        model_usage=model_usage,
        github=github,
    )


def _source_problem(state: SourceState, now: datetime, pull_every_seconds: float) -> str | None:
    if state.pulled_at is None:
        return state.error  # a first backfill may take long
    if is_behind(state.pulled_at, now, pull_every_seconds):
        return state.error or "It has not been pulled lately. See the log."
    return missing_mail(state) if has_newly_missing_mail(state, now) else None
