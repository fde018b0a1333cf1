"""Pulls one source once."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.app.context import Context
from bot.app.ingest.derive import detect_bots, refresh_statuses
from bot.app.ingest.store import IngestCounts, store_batch, unseen_by
from bot.config.settings import SourceSettings
from bot.errors import ConfigError, InputError, PrdigestError, SourceError
from bot.sources.base import Batch
from bot.store import records, sources


@dataclass(frozen=True, slots=True)
class PullResult:
    counts: IngestCounts
    error: PrdigestError | None = None


def pull_source(
    ctx: Context,
    settings: SourceSettings,
    *,
    on_batch: Callable[[Batch], None] = lambda _: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> PullResult:
    """Store a source's new mail. An error is recorded and returned, so that it holds up no other source."""
    began, counts = ctx.clock.now(), IngestCounts()
    with ctx.db.read() as tx:
        state, last_seq = sources.states(tx)[settings.label], records.last_seq(tx)
    try:
        for batch in ctx.clients.source(settings).pull(state.bookmark, unseen_by(ctx, state.id)):
            counts += store_batch(ctx, state.id, batch)
            on_batch(batch)
            if should_stop():
                return PullResult(counts)
    except (SourceError, InputError, ConfigError) as error:
        with ctx.db.write() as tx:
            sources.record_failure(tx, state.id, str(error), ended=ctx.clock.now())
        return PullResult(counts, error)
    detect_bots(ctx.db, ctx.rules, last_seq)
    refresh_statuses(ctx.db, ctx.rules)
    with ctx.db.write() as tx:
        sources.record_success(tx, state.id, began=began, ended=ctx.clock.now())
    return PullResult(counts)
