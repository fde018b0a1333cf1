"""Searches the archive for an item's mail from before the backfill."""

import logging
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.ingest.store import store_batch, unseen_by
from bot.config.settings import SourceSettings
from bot.digest.waits import LIVE_FOR, is_live
from bot.errors import SourceError
from bot.model import Kind, Ref, SourceState
from bot.names import short_name
from bot.sources.base import Searchable
from bot.store import lookups, sources, status_cache
from bot.store.lookups import Lookup

log = logging.getLogger(__name__)

UNSEARCHED = "The archive could not be searched just now, so older mail may be missing."

_VIA = "(archive)"
_RETRY_ON_DEMAND_AFTER = timedelta(hours=6)
_RETRY_IN_BACKGROUND_AFTER = timedelta(days=30)
_BACKGROUND_LOOKUPS_PER_ROUND = 5
_LATEST_ARRIVAL = timedelta(days=7)


def look_up(ctx: Context, refs: Sequence[Ref], visible: Collection[str]) -> tuple[str, ...]:
    """Fetch the mail of items that somebody has asked about. Return a warning if that failed."""
    wanted = [(ref, found) for ref in refs if (found := _archives(ctx, ref, visible, _RETRY_ON_DEMAND_AFTER))]
    if not wanted:
        return ()
    if not ctx.clients.lookup_slots.acquire(blocking=False):
        return (UNSEARCHED,)
    try:
        return () if all(_search(ctx, ref, archives) for ref, archives in wanted) else (UNSEARCHED,)
    finally:
        ctx.clients.lookup_slots.release()


def fetch_missing_openings(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Look up a few live pull requests whose opening was never seen, latest first."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        # A backfill may yet bring the opening, and a failing archive would hold up the others.
        failing = {name for name, state in sources.states(tx).items() if state.error or not state.pulled_at}
        repos = set(sources.sources_by_repo(tx))
        unknown = status_cache.not_ended(tx, repos, active_since=now - LIVE_FOR, authorless=True)
    live = [status for status in unknown if status.kind is Kind.PULL and is_live(status, now)]
    budget = _BACKGROUND_LOOKUPS_PER_ROUND
    for status in sorted(live, key=lambda status: status.last_human_at or now, reverse=True):
        archives = _archives(ctx, status.ref, repos, _RETRY_IN_BACKGROUND_AFTER)
        if archives and not any(archive.label in failing for archive in archives):
            budget -= 1
            if should_stop() or not _search(ctx, status.ref, archives) or not budget:
                return


def likely_repos(ctx: Context) -> list[str]:
    """Guess each Apache source's main repository from its list, for use before any mail is stored."""
    ours = (
        s
        for s in ctx.config.sources
        if not s.is_private and (s.project or str(s.list).endswith(".apache.org"))
    )
    return list(dict.fromkeys(f"apache/{_project(source)}" for source in ours))


def _archives(
    ctx: Context, ref: Ref, visible: Collection[str], retry_after: timedelta
) -> list[SourceSettings]:
    """Return the sources to search, or none if that was done lately. A hidden repository counts as unseen."""
    searchable = [source for source in ctx.config.sources if source.type == "ponymail"]
    if not searchable:
        return []
    with ctx.db.read() as tx:
        last = lookups.last(tx, _VIA, ref)
        fed_by = sources.sources_by_repo(tx).get(ref.repo, set()) if ref.repo in visible else set()
    if last and ctx.clock.now() - last.at < retry_after:
        return []
    name = short_name(ref.repo).removeprefix("incubator-") + "-"
    return [
        s
        for s in searchable
        if s.label in fed_by or (not s.is_private and name.startswith(f"{_project(s)}-"))
    ]


def _project(source: SourceSettings) -> str:
    return source.project or str(source.list).partition("@")[2].partition(".")[0]


def _search(ctx: Context, ref: Ref, archives: Sequence[SourceSettings]) -> bool:
    """Store what the archives hold of one item, and return whether they all answered."""
    with ctx.db.read() as tx:
        states = sources.states(tx)
    try:
        for settings in archives:
            source, state = ctx.clients.source(settings), states[settings.label]
            assert isinstance(source, Searchable)
            for name in ctx.names_of(ref.repo):
                for batch in source.look_up(Ref(name, ref.number), unseen_by(ctx, state.id)):
                    store_batch(ctx, state.id, batch, news_since=_news_since(state))
    except SourceError as error:
        log.warning("Looking up %s: %s", ref, error)
        return False
    with ctx.db.write() as tx:
        lookups.save(tx, _VIA, ref, Lookup(ctx.clock.now(), {}))
    return True


def _news_since(state: SourceState) -> datetime | None:
    """Return the date from which mail that a look-up finds is news.

    The next poll would have brought that mail, so finding it first must not keep it out of the digest.
    """
    if state.watched_since and state.pulled_at:
        return max(state.watched_since, state.pulled_at - _LATEST_ARRIVAL)
    return None
