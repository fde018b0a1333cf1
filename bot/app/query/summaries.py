"""Loads the summaries of items whose statuses are at hand."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from sqlalchemy import Connection

from bot.app.context import Context
from bot.digest.cards import Card
from bot.digest.changes import until
from bot.model import Status
from bot.review import Discussion, summarize
from bot.store import events
from bot.store.bulk import chunks


def load_cards(
    ctx: Context, tx: Connection, statuses: Iterable[Status], as_of: datetime | None = None
) -> Iterator[Card]:
    """Yield each status with its summary, in the order given."""
    for some in chunks(statuses, 200):
        histories = {
            history.ref: history for history in events.histories(tx, {status.ref for status in some})
        }
        for status in some:
            history = until(histories[status.ref], as_of) if as_of else histories[status.ref]
            yield Card(status, summarize(Discussion(history, ctx.rules), status))
