"""History on demand: looking up an item's mail from before the backfill."""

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
_REMEMBER_ASKED = timedelta(hours=6)
_REMEMBER_UNASKED = timedelta(days=30)
_UNASKED_PER_ROUND = 5
_LATEST_ARRIVAL = timedelta(days=7)


def look_up(ctx: Context, refs: Sequence[Ref], visible: Collection[str]) -> tuple[str, ...]:
    """For somebody who is waiting. Returns a warning if it could not be done."""
    wanted = [(ref, found) for ref in refs if (found := _archives(ctx, ref, visible, _REMEMBER_ASKED))]
    if not wanted:
        return ()
    if not ctx.clients.lookup_slots.acquire(blocking=False):
        return (UNSEARCHED,)
    try:
        return () if all(_search(ctx, ref, archives) for ref, archives in wanted) else (UNSEARCHED,)
    finally:
        ctx.clients.lookup_slots.release()


def fetch_missing_openings(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Look up a few live pull requests whose opening was never seen, the most lately active first."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        # A backfill may yet bring the opening, and a failing archive would hold up the others.
        failing = {name for name, state in sources.states(tx).items() if state.error or not state.pulled_at}
        repos = set(sources.sources_by_repo(tx))
        unknown = status_cache.not_ended(tx, repos, active_since=now - LIVE_FOR, authorless=True)
    live = [status for status in unknown if status.kind is Kind.PULL and is_live(status, now)]
    budget = _UNASKED_PER_ROUND
    for status in sorted(live, key=lambda status: status.last_human_at or now, reverse=True):
        archives = _archives(ctx, status.ref, repos, _REMEMBER_UNASKED)
        if archives and not any(archive.label in failing for archive in archives):
            budget -= 1
            if should_stop() or not _search(ctx, status.ref, archives) or not budget:
                return


def likely_repos(ctx: Context) -> list[str]:
    """Before any mail is seen, an Apache project's main repository can be told from its list."""
    ours = (
        s
        for s in ctx.config.sources
        if not s.is_private and (s.project or str(s.list).endswith(".apache.org"))
    )
    return list(dict.fromkeys(f"apache/{_project(source)}" for source in ours))


def _archives(ctx: Context, ref: Ref, visible: Collection[str], remember: timedelta) -> list[SourceSettings]:
    """Where to search, unless that was done lately. A hidden repository is treated as one never seen."""
    searchable = [source for source in ctx.config.sources if source.type == "ponymail"]
    if not searchable:
        return []
    with ctx.db.read() as tx:
        last = lookups.last(tx, _VIA, ref)
        fed_by = sources.sources_by_repo(tx).get(ref.repo, set()) if ref.repo in visible else set()
    if last and ctx.clock.now() - last.at < remember:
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
    with ctx.db.read() as tx:
        states = sources.states(tx)
    try:
        for settings in archives:
            source, state = ctx.clients.source(settings), states[settings.label]
            assert isinstance(source, Searchable)
            for name in ctx.names_of(ref.repo):
                for batch in source.look_up(Ref(name, ref.number), unseen_by(ctx, state.id)):
                    store_batch(ctx, state.id, batch, owed_since=_owed_since(state))
    except SourceError as error:
        log.warning("Looking up %s: %s", ref, error)
        return False
    with ctx.db.write() as tx:
        lookups.save(tx, _VIA, ref, Lookup(ctx.clock.now(), {}))
    return True


def _owed_since(state: SourceState) -> datetime | None:
    """Mail that the next poll would have brought is still news, or finding it first would hide it."""
    if state.watched_since and state.pulled_at:
        return max(state.watched_since, state.pulled_at - _LATEST_ARRIVAL)
    return None
