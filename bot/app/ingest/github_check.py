"""Asks GitHub about the pull requests that are about to be shown, and stores its answers as records."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.ingest.store import store_batch
from bot.errors import SourceError, StoreError
from bot.model import Kind, Ref, SourceState, Status
from bot.store import lookups, sources
from bot.store.lookups import Lookup

log = logging.getLogger(__name__)

FOR_AN_ANSWER = timedelta(seconds=5)
FOR_A_DIGEST = timedelta(seconds=45)
UNCHECKED = "GitHub could not be checked just now, so approvals and pushes may be missing."

_VIA = "(GitHub)"
_FRESH_FOR = timedelta(minutes=2)


def check(ctx: Context, statuses: Iterable[Status], timeout: timedelta) -> tuple[str, ...]:
    """Ask about each pull request in order. Return a warning if that could not be finished."""
    if not ctx.config.github.enabled:
        return ()
    deadline = ctx.clock.now() + timeout
    try:
        for ref in dict.fromkeys(status.ref for status in statuses if status.kind is Kind.PULL):
            _ask(ctx, ref, deadline)
    except (SourceError, StoreError) as error:
        log.warning("GitHub check: %s", error)
        return (UNCHECKED,)
    return ()


def _ask(ctx: Context, ref: Ref, deadline: datetime) -> None:
    with ctx.db.read() as tx:
        last = lookups.last(tx, _VIA, ref)
    if last and abs(ctx.clock.now() - last.at) < _FRESH_FOR:
        return
    bookmark = last.bookmark if last else {}
    batch = ctx.clients.github().facts(ref, bookmark, deadline=deadline)
    if batch.records:
        with ctx.db.write() as tx:
            source = SourceState(sources.register(tx, _VIA, private=False), _VIA, False, {})
        store_batch(ctx, source, replace(batch, bookmark=None, polled=False))
    with ctx.db.write() as tx:
        lookups.save(
            tx, _VIA, ref, Lookup(ctx.clock.now(), bookmark if batch.bookmark is None else batch.bookmark)
        )
