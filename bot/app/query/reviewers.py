"""Answers `reviewers`."""

from sqlalchemy import Connection

from bot.app.context import Context
from bot.model import Status
from bot.review.reviewers import Suggestion, suggest
from bot.store import reviews


def suggested_reviewers(ctx: Context, tx: Connection, status: Status) -> list[Suggestion]:
    """Suggest from the reviews begun up to the pull request's own last activity."""
    as_of = status.last_human_at or status.opened_at or ctx.clock.now()
    return suggest(status, reviews.latest(tx, status.ref.repo, as_of), as_of)
