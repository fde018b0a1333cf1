"""Loads and builds a report, for `report`, `weekly` and the weekly review."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.query import coverage, freshness, omissions
from bot.app.query.digest import newcomers_among, statuses_as_of
from bot.app.query.loading import load_first_pulls
from bot.digest.report import WEEK, Report, ReportInput, earliest, period_before, report
from bot.digest.response_times import ReviewWait, TargetFigures, count_target, review_waits
from bot.digest.waits import LIVE_FOR, longest_first, queue
from bot.model import Kind, Ref, Status, Turn
from bot.render.digest import title, warning_blocks
from bot.render.message import Block, Message
from bot.render.report import report_message, wait_sections
from bot.review import Discussion
from bot.store import events, status_cache
from bot.subscription import Subscription
from bot.times.dates import Period

_LONGEST_WAITS = 5


def load_report(
    ctx: Context, tx: Connection, audience: Audience, period: Period
) -> tuple[Report, tuple[str, ...]]:
    """Return a period's figures, and any warnings."""
    since = earliest(period)
    active = [
        status for status in status_cache.active(tx, audience.repos, since) if _counts(status, audience)
    ]
    silent = [
        s for s in status_cache.not_ended(tx, audience.repos, silent_since=since) if _counts(s, audience)
    ]
    given = ReportInput(
        [*active, *silent],
        list(events.comment_times(tx, [status.ref for status in active], since)),
        load_first_pulls(ctx, tx, audience),
        coverage.held(ctx, tx, audience.repos),
    )
    errors: dict[Ref, str] = {}
    targets = tuple(
        _target_figures(ctx, tx, audience, s, period, errors) for s in audience.subscriptions if s.target
    )
    warnings = (*period_warnings(ctx, tx, audience, period), *omissions.unreadable_items(audience, errors))
    return replace(report(period, given), targets=targets), warnings


def _target_figures(
    ctx: Context,
    tx: Connection,
    audience: Audience,
    subscription: Subscription,
    period: Period,
    errors: dict[Ref, str],
) -> TargetFigures:
    before, teams = period_before(period), subscription.include.teams
    # A team's filter no longer admits what the team has reviewed, so the waits themselves decide.
    others = subscription.model_copy(
        update={"include": subscription.include.model_copy(update={"teams": ()})}
    )
    repos = [repo for repo in audience.repos if any(map(subscription.covers, ctx.names_of(repo)))]
    candidates = [
        *status_cache.active(tx, repos, before.start),
        *status_cache.not_ended(tx, repos, active_since=before.start - LIVE_FOR, silent_since=before.start),
    ]
    pulls = {s.ref: s for s in candidates if s.kind is Kind.PULL and others.admits(s) and not others.folds(s)}
    waits: list[ReviewWait] = []
    for history in load_histories(ctx, tx, pulls):
        with set_aside_on_error(history.ref, errors):
            waits += review_waits(Discussion(history, ctx.rules), pulls[history.ref], teams)
    now = ctx.clock.now()
    return TargetFigures(
        subscription, *(count_target(waits, subscription, one, now) for one in (period, before))
    )


def report_answer(
    ctx: Context, audience: Audience, period: Period, figures: Report, warnings: Sequence[str]
) -> Message:
    """Build a report. That of a week also names the longest waits at its end."""
    display = audience.display.as_of(period.end)
    with ctx.db.read() as tx:
        waits = _waits(ctx, tx, audience, period.end) if period.end - period.start == WEEK else []
    return report_message(figures, title(audience.repos, display), display, warning_blocks(warnings), waits)


def weekly_message(ctx: Context, audience: Audience, until: datetime) -> Message:
    period = Period(until - WEEK, until)
    with ctx.db.read() as tx:
        figures, warnings = load_report(ctx, tx, audience, period)
    return report_answer(ctx, audience, period, figures, warnings)


def period_warnings(ctx: Context, tx: Connection, audience: Audience, period: Period) -> tuple[str, ...]:
    return (
        *freshness.warnings(ctx, tx, audience, audience.repos),
        *omissions.warnings(ctx, tx, audience),
        *coverage.warnings(ctx, tx, audience, *period),
        *omissions.slow_filters(audience.filters),
    )


def _counts(status: Status, audience: Audience) -> bool:
    return status.kind is Kind.PULL and audience.filters.admits(status) and not audience.filters.folds(status)


def _waits(ctx: Context, tx: Connection, audience: Audience, end: datetime) -> list[Block]:
    unchanged = status_cache.not_ended(tx, audience.repos, active_since=end - LIVE_FOR, silent_since=end)
    changed = statuses_as_of(ctx, tx, status_cache.changed_after(tx, audience.repos, end), end, {})
    pulls = [status for status in (*unchanged, *changed) if _counts(status, audience)]
    waiting = [
        s for s in queue(pulls, end) if s.turn is not Turn.AUTHOR and not audience.filters.hides_parked(s)
    ]
    waiting.sort(key=longest_first)
    new = newcomers_among(ctx, tx, audience.repos, pulls, end)
    longest = [status for status in waiting if status.ref not in new][:_LONGEST_WAITS]
    return wait_sections([s for s in waiting if s.ref in new], longest, audience.display.as_of(end))
