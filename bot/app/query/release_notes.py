"""Answers `changes`."""

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.query.period import load_first_pulls, period_warnings
from bot.commands.selection import Selection
from bot.digest.release_notes import ReleaseNotes, release_notes
from bot.store import status_cache
from bot.times.dates import Period


def load_release_notes(
    ctx: Context, tx: Connection, audience: Audience, period: Period, branch: str | None, selection: Selection
) -> tuple[ReleaseNotes, tuple[str, ...]]:
    """Return a period's release notes, and any warnings."""
    selected = filter(selection.admits, status_cache.active(tx, audience.repos, period.start))
    notes = release_notes(selected, period, branch, audience.filters, load_first_pulls(ctx, tx, audience))
    return notes, period_warnings(ctx, tx, audience, period)
