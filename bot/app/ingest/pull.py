"""Pulls one source once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.ingest.counts import IngestCounts
from bot.app.ingest.derive import find_bots_and_templates, refresh_statuses
from bot.app.ingest.register_sources import register_sources, registered_state
from bot.app.ingest.store import store_batch, unseen_by
from bot.config.settings import SourceSettings
from bot.errors import ConfigError, InputError, PrdigestError, SourceError, as_user_error
from bot.model import SourceState
from bot.sources.base import Batch
from bot.store import records, sources


@dataclass(frozen=True, slots=True)
class PullResult:
    counts: IngestCounts
    error: PrdigestError | None = None
    read_back_to: datetime | None = None  # if a rate limit has stopped the backfill there for now

    def remarks(self) -> Iterator[str]:
        if self.read_back_to:
            reached = f"{self.read_back_to:%Y-%m-%d %H:%M} UTC"
            yield f"Read back to {reached} so far, within GitHub's rate limit. Later pulls go on."


def pull_source(
    ctx: Context,
    settings: SourceSettings,
    *,
    on_batch: Callable[[Batch], None] = lambda _: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> PullResult:
    """Store a source's new mail. An error is recorded and returned, so that it holds up no other source."""
    began, counts, read_back_to = ctx.clock.now(), IngestCounts(), None
    state = registered_state(ctx, settings)
    with ctx.db.read() as tx:
        last_seq = records.last_seq(tx)
    try:
        for batch in _batches(ctx, settings, state):
            counts += store_batch(ctx, state, batch)
            read_back_to = batch.read_back_to
            on_batch(batch)
            if should_stop():
                return PullResult(counts)
    except (SourceError, InputError, ConfigError) as error:
        with ctx.db.write() as tx:
            sources.record_failure(tx, state.id, str(error), ended=ctx.clock.now())
        return PullResult(counts, error)
    if settings.wildcard:
        register_sources(ctx)
    find_bots_and_templates(ctx, last_seq)
    refresh_statuses(ctx)
    with ctx.db.write() as tx:
        sources.record_success(tx, state.id, began=began, ended=ctx.clock.now())
        if settings.type != "local":
            first_pull = min(state.watched_since or began, began)
            sources.extend_coverage(
                tx, state.id, read_back_to or first_pull - timedelta(days=settings.backfill_days)
            )
    return PullResult(counts, read_back_to=read_back_to)


def sources_to_pull(ctx: Context) -> Iterator[SourceSettings]:
    """Yield every source once. Pull each before taking the next, so that wildcards' finds are among them."""
    yield from ctx.config.sources
    yield from ctx.sources.found


def _batches(ctx: Context, settings: SourceSettings, state: SourceState) -> Iterator[Batch]:
    """Yield a source's batches, and raise whatever goes wrong in it as an error of that source."""
    has_begun = False
    try:
        for batch in ctx.clients.source(settings).pull(state.bookmark, unseen_by(ctx, state.id)):
            has_begun = True
            yield batch
    except PrdigestError:
        raise
    except Exception as error:
        if not has_begun and isinstance(error, KeyError | TypeError):
            yield Batch(bookmark={})  # It is not this type's bookmark, so the next pull starts afresh.
        explained = as_user_error(error)
        raise SourceError(explained.cause, explained.fix) from None
