"""Stores who reviewed each pull request, in rows small enough to read hundreds for one card."""

import json
from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection

from bot.model import Ref
from bot.review.reviewers import PastReview
from bot.store.bulk import fetch, put, run
from bot.store.schema import reviews, to_epoch

_LATEST = 500


def save(tx: Connection, found: Mapping[Ref, tuple[PastReview | None, datetime | None]]) -> None:
    """Replace each pull request's row. It is filed under its first review, or else the given time."""
    rows = [
        (*ref, min(review.reviewers.values(), default=to_epoch(at) or 0), json.dumps(review[1:]))
        for ref, (review, at) in found.items()
        if review
    ]
    if gone := [tuple(ref) for ref, (review, _) in found.items() if not review]:
        run(tx, "DELETE FROM reviews WHERE repo = ? AND number = ?", gone)
    put(tx, reviews, rows, existing="replace")


def latest(tx: Connection, repo: str, until: datetime) -> list[PastReview]:
    query = f"SELECT number, facts FROM reviews WHERE repo = ? AND at <= ? ORDER BY at DESC LIMIT {_LATEST}"
    return [
        PastReview(number, *json.loads(facts)) for number, facts in fetch(tx, query, (repo, to_epoch(until)))
    ]
