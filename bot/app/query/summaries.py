"""Loads the summaries of items whose statuses are at hand."""

import logging
from collections.abc import Iterable, Iterator
from datetime import datetime

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.digest.cards import Card
from bot.digest.changes import until
from bot.model import Ref, Status
from bot.review import Discussion, Summary, summarize
from bot.store.bulk import chunks

log = logging.getLogger(__name__)


def load_cards(
    ctx: Context, tx: Connection, statuses: Iterable[Status], as_of: datetime | None = None
) -> Iterator[Card]:
    """Yield each status with its summary, in the order given."""
    errors: dict[Ref, str] = {}
    for some in chunks(statuses, 200):
        histories = {
            history.ref: history for history in load_histories(ctx, tx, {status.ref for status in some})
        }
        for status in some:
            history = until(histories[status.ref], as_of) if as_of else histories[status.ref]
            summary = Summary()
            with set_aside_on_error(status.ref, errors):
                summary = summarize(Discussion(history, ctx.rules), status)
            yield Card(status, summary)
    for ref, error in errors.items():
        log.warning("The summary of %s could not be made: %s. Please report it.", ref, error)
