"""What every answer about a period needs: its warnings, and who was new in it."""

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.query import coverage, freshness, omissions
from bot.digest.newcomers import FirstPulls
from bot.store import status_cache
from bot.times.dates import Period


def period_warnings(ctx: Context, tx: Connection, audience: Audience, period: Period) -> tuple[str, ...]:
    return (
        *freshness.warnings(ctx, tx, audience, audience.repos),
        *omissions.warnings(ctx, tx, audience),
        *coverage.warnings(ctx, tx, audience, *period),
        *omissions.slow_filters(audience.filters),
    )


def load_first_pulls(ctx: Context, tx: Connection, audience: Audience) -> FirstPulls:
    held = coverage.held(ctx, tx, audience.repos)
    return FirstPulls(status_cache.first_pulls(tx, audience.repos), held.start if held else None)
