"""Loads items' histories, and keeps an error in reading one from stopping the others."""

import logging
from collections.abc import Collection, Iterator, MutableMapping
from contextlib import contextmanager

from sqlalchemy import Connection

from bot.app.context import Context
from bot.model import History, Ref
from bot.review import without_future_dates
from bot.store import events

log = logging.getLogger(__name__)


def load_histories(ctx: Context, tx: Connection, refs: Collection[Ref]) -> Iterator[History]:
    now = ctx.clock.now()
    return (without_future_dates(history, now) for history in events.histories(tx, refs))


@contextmanager
def set_aside_on_error(ref: Ref, errors: MutableMapping[Ref, str]) -> Iterator[None]:
    """Catch a bug that one item's mail brings out, and put it in `errors`. Use no database inside."""
    try:
        yield
    except Exception as bug:
        errors[ref] = type(bug).__name__
        log.debug("Reading %s failed.", ref, exc_info=bug)
