"""Decides which pull requests to read from GitHub in the background, apart from those that a poll finds."""

from collections.abc import Set
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app.context import Context
from bot.app.ingest.github_states import SETTLED_AFTER
from bot.digest.waits import LIVE_FOR, is_live
from bot.model import Kind, Ref, Status
from bot.sources.base import REST_STAMP
from bot.store import github, preferences, status_cache
from bot.store.github import Reading

FRESH_FOR = timedelta(minutes=2)
# Resolving a thread, a check's end, a conflict and a removal do not show in a poll.
SWEEP_EVERY = timedelta(minutes=15)
_SWEEP_BY_REST_EVERY = timedelta(hours=6)  # That finds only a removal.
_SWEEP_DORMANT_EVERY = timedelta(days=1)


class Due(NamedTuple):
    unsettled: list[Ref]  # read too soon after their last change to be sure
    changed: list[Ref]  # or that may have; the most urgent first
    live: list[Ref]  # or followed, whether due or not
    to_retry: list[Ref]  # set aside or gone; the longest untried first


def covers(ctx: Context, repo: str) -> bool:
    """Return whether GitHub may be asked about a repository that the bot knows."""
    is_enabled = ctx.config.github.enabled and repo not in ctx.sources.left_out
    return is_enabled or ctx.github_source(repo) is not None


def due_pulls(ctx: Context, repos: Set[str], *, has_graphql: bool) -> Due:
    now, polled = ctx.clock.now(), {repo for repo in repos if ctx.github_source(repo)}
    with ctx.db.read() as tx:
        followed = {ref for ref in preferences.followed_refs(tx) if ref.repo in repos}
        statuses = [
            *status_cache.active(tx, repos, now - LIVE_FOR),
            *status_cache.get(tx, followed),
            *status_cache.not_ended(tx, polled, silent_since=now - LIVE_FOR),
        ]
        pulls = {status.ref: status for status in statuses if status.kind is Kind.PULL}
        readings, set_aside = github.readings(tx, pulls), github.set_aside(tx)
        gone = github.not_found(tx, now - LIVE_FOR)
    readable = pulls.keys() - set_aside.keys()
    latest_first = sorted(readable, key=lambda ref: pulls[ref].last_human_at or now, reverse=True)
    live = {ref for ref, s in pulls.items() if is_live(s, now) or (ref in followed and not s.ended)}
    unsettled, changed = [], []
    for ref in latest_first:
        last = readings.get(ref)
        every = _sweep_interval(is_live=ref in live, is_polled=ref.repo in polled, has_graphql=has_graphql)
        if last and last.read_at and not last.stamp and abs(now - last.read_at) >= SETTLED_AFTER:
            unsettled.append(ref)
        elif last is None or _may_have_changed(pulls[ref], last, every, now, has_graphql=has_graphql):
            changed.append(ref)
    changed.sort(key=lambda ref: (ref not in followed, ref not in live))
    to_retry = set_aside | {ref: last for ref, last in gone.items() if _may_be_back(last, now)}
    return Due(
        unsettled,
        changed,
        [ref for ref in latest_first if ref in live],
        sorted((ref for ref in to_retry if ref.repo in repos), key=lambda ref: to_retry[ref].tried_at),
    )


def _sweep_interval(*, is_live: bool, is_polled: bool, has_graphql: bool) -> timedelta | None:
    if not is_polled:
        return FRESH_FOR if is_live else None
    if not has_graphql:
        return _SWEEP_BY_REST_EVERY
    return SWEEP_EVERY if is_live else _SWEEP_DORMANT_EVERY


def _may_have_changed(
    status: Status, last: Reading, every: timedelta | None, now: datetime, *, has_graphql: bool
) -> bool:
    if status.last_human_at and last.tried_at < status.last_human_at <= now:
        return True  # Mail has told of something.
    if last.read_at is None:  # It was only listed, or not found. By REST, a source comes to it in its turn.
        return has_graphql and last.updated_at is not None
    if has_graphql and last.stamp and last.stamp.startswith(REST_STAMP):
        return True
    return every is not None and not status.ended and abs(now - last.read_at) >= every


def _may_be_back(gone: Reading, now: datetime) -> bool:
    """GitHub restores what it took for spam. Ask again less and less often."""
    return (
        gone.not_found_since is not None and now - gone.tried_at >= (gone.tried_at - gone.not_found_since) / 2
    )
