"""Stores how pull requests stood when GitHub was asked. The latest reading wins, whatever came before.

Each part of a state, such as the checks, is compared with the stored events, so it makes no difference which
API, release or mail told of the earlier state.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import parse_all
from bot.model import Event, ParseResult, Ref, Status
from bot.parse.github_api.reply import GONE, Reply, time_of
from bot.review.order import by_precedence
from bot.sources.base import PullState
from bot.store import events, github, status_cache
from bot.store.github import Reading
from bot.verbs import STATE_VERBS, TRAITS, Verb

VIA = "(GitHub)"
NOT_FOUND = "GitHub does not find it."

# A change with no time of its own is dated just before it was seen, so that a digest up to now has it.
_BEFORE_SEEN = timedelta(minutes=1)
_SECOND = timedelta(seconds=1)
# `updatedAt` counts whole seconds, and GitHub's replicas lag, so a reading this early may miss a change.
SETTLED_AFTER = timedelta(seconds=15)
_GONE_AFTER = timedelta(minutes=4)  # and so at the next poll


def changed_states(ctx: Context, tx: Connection, states: Sequence[PullState]) -> Iterator[ParseResult]:
    """Yield a record for each part that tells something new, and note each reading."""
    now = ctx.clock.now()
    refs = [Ref(ctx.aliases.get(state.ref.repo, state.ref.repo), state.ref.number) for state in states]
    readings = github.readings(tx, refs)
    stored = events.with_verbs(tx, set(refs), STATE_VERBS)
    statuses = {status.ref: status for status in status_cache.get(tx, refs)}
    for ref, state in zip(refs, states, strict=True):
        status, last = statuses.get(ref), readings.get(ref, Reading(now))
        parts = list(state.parts)
        if state.unknown_mergeability and status and status.is_ready:
            parts.append(state.unknown_mergeability)
        if state.is_not_found:
            readings[ref] = _after_not_found(last, status, now)
            if status and not status.ended and not readings[ref].error:
                parts.append(Reply(GONE, state.ref, {}, ctx.versions.site))
        else:
            readings[ref] = _after_reading(last, state, now)
        github.save_reading(tx, ref, readings[ref])
        latest = {event.verb: event for event in by_precedence(stored.get(ref, ()))}
        for part in parts:
            yield from _if_new(ctx, part, latest, time_of(state.updated_at), now)


def _after_reading(last: Reading, state: PullState, now: datetime) -> Reading:
    updated_at = time_of(state.updated_at) or last.updated_at
    reading = last._replace(tried_at=now, updated_at=updated_at)
    if state.error:
        since = last.failing_since or now
        return reading._replace(stamp=None, error=state.error, failing_since=since, not_found_since=None)
    if state.stamp:
        is_settled = updated_at is None or abs(now - updated_at) >= SETTLED_AFTER
        reading = reading._replace(stamp=state.stamp if is_settled else None, read_at=now)
    if state.has_checks:  # They are read last.
        reading = reading._replace(checks_at=now, error=None, failing_since=None, not_found_since=None)
    return reading


def _after_not_found(last: Reading, status: Status | None, now: datetime) -> Reading:
    """An open one is set aside at first, since GitHub gives a false 404 at times. After that it is gone."""
    if status is None:
        return Reading(now, checks_at=now)
    since = last.not_found_since or now
    if not status.ended and now - since < _GONE_AFTER:
        return Reading(now, error=NOT_FOUND, failing_since=last.failing_since or now, not_found_since=since)
    return Reading(now, checks_at=now, not_found_since=since)


def _if_new(
    ctx: Context, part: Reply, latest: dict[Verb, Event], updated_at: datetime | None, now: datetime
) -> Iterator[ParseResult]:
    """Yield a part if it tells something new, dated after all that it replaces."""
    parsed = _parsed(ctx, part, updated_at or now - _BEFORE_SEEN)
    if parsed.events and all(_is_known(event, latest.get(event.verb), updated_at) for event in parsed.events):
        return
    replaced = [at for event in parsed.events if event.verb in latest and (at := latest[event.verb].at)]
    if replaced:
        parsed = _parsed(ctx, part, max(parsed.at or now, now - _BEFORE_SEEN, max(replaced) + _SECOND))
    latest |= {event.verb: event for event in parsed.events}
    yield parsed


def _is_known(event: Event, stored: Event | None, updated_at: datetime | None) -> bool:
    if stored is None or (event.detail, event.text, event.head) != (stored.detail, stored.text, stored.head):
        return False
    if event.title and event.title != stored.title:
        return False
    is_before_the_last_change = bool(stored.at and updated_at and stored.at < updated_at)
    return not (TRAITS[event.verb].is_always_news and is_before_the_last_change)


def _parsed(ctx: Context, part: Reply, at: datetime) -> ParseResult:
    return parse_all([part._replace(seen_at=at.isoformat(timespec="seconds")).record()], ctx.versions)[0]
