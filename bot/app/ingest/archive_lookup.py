"""Searches the archive for an item's mail from before the backfill."""

import logging
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta

from bot.app.context import Context
from bot.app.ingest.store import store_batch, unseen_by
from bot.config.settings import SourceSettings
from bot.errors import SourceError, StoreError
from bot.model import Kind, Ref
from bot.names import short_name
from bot.sources.base import Searchable
from bot.store import feeds, sources, status_cache
from bot.store.sources import Lookup
from bot.typed_names import project_name

log = logging.getLogger(__name__)

UNSEARCHED = "The archive could not be searched just now, so older mail may be missing."

_VIA = "(archive)"
_VIA_NAME = "(archive, by name)"
_RETRY_ON_DEMAND_AFTER = timedelta(hours=6)
_RETRY_IN_BACKGROUND_AFTER = timedelta(days=30)
_BACKGROUND_LOOKUPS_PER_ROUND = 5
_MAX_ARCHIVES_TO_ASK = 8
_MAX_ITEMS_TO_SEARCH = 3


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


def look_up_number(
    ctx: Context, number: int, archives: Sequence[SourceSettings], is_wanted: Callable[[str], bool]
) -> tuple[str, ...]:
    """Ask the archives which repositories have this number, and fetch those items. Return any warning."""

    def find(source: Searchable) -> set[Ref]:
        return {Ref(repo, number) for repo in source.repos_with(number)}

    return _look_up_unknown(ctx, f"#{number}", archives, find, is_wanted)


def look_up_ticket(ctx: Context, key: str, archives: Sequence[SourceSettings]) -> tuple[str, ...]:
    """Like `look_up_number`, for the items whose title names a JIRA key."""
    return _look_up_unknown(ctx, key, archives, lambda source: source.items_with_ticket(key), lambda _: True)


def _look_up_unknown(
    ctx: Context,
    name: str,
    archives: Sequence[SourceSettings],
    find: Callable[[Searchable], set[Ref]],
    is_wanted: Callable[[str], bool],
) -> tuple[str, ...]:
    archives = [source for source in archives if source.type == "ponymail" and not source.is_private]
    if not archives or len(archives) > _MAX_ARCHIVES_TO_ASK:
        return ()
    if not ctx.clients.lookup_slots.acquire(blocking=False):
        return (UNSEARCHED,)
    try:
        named = (ref for source in archives for ref in _items_named(ctx, source, name, find))
        refs = sorted({Ref(ctx.aliases.get(repo, repo), number) for repo, number in named})
        answered = all(
            _was_searched(ctx, ref, _RETRY_ON_DEMAND_AFTER) or _search(ctx, ref, archives)
            for ref in [ref for ref in refs if is_wanted(ref.repo)][:_MAX_ITEMS_TO_SEARCH]
        )
    except (SourceError, StoreError) as error:
        log.warning("Looking up %s: %s", name, error)
        answered = False
    finally:
        ctx.clients.lookup_slots.release()
    return () if answered else (UNSEARCHED,)


def fetch_missing_openings(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Look up a few pull requests whose opening was never seen, latest first. Some have long been merged."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        # A backfill may yet bring the opening, and a failing archive would hold up the others.
        failing = {name for name, state in sources.states(tx).items() if state.error or not state.pulled_at}
        repos = set(feeds.sources_by_repo(tx))
        unknown = status_cache.not_ended(tx, repos, authorless=True)
    pulls = [status for status in unknown if status.kind is Kind.PULL and status.last_human_at]
    budget = _BACKGROUND_LOOKUPS_PER_ROUND
    for status in sorted(pulls, key=lambda status: status.last_human_at or now, reverse=True):
        archives = _archives(ctx, status.ref, repos, _RETRY_IN_BACKGROUND_AFTER)
        if archives and not any(archive.label in failing for archive in archives):
            if should_stop() or not budget:
                return
            budget -= 1
            _search(ctx, status.ref, archives)


def _archives(
    ctx: Context, ref: Ref, visible: Collection[str], retry_after: timedelta
) -> list[SourceSettings]:
    """Return the sources to search, or none if that was done lately. A hidden repository counts as unseen."""
    searchable = [source for source in ctx.config.sources if source.type == "ponymail"]
    if not searchable or _was_searched(ctx, ref, retry_after):
        return []
    with ctx.db.read() as tx:
        fed_by = feeds.sources_by_repo(tx).get(ref.repo, set()) if ref.repo in visible else set()
    name = short_name(ref.repo).removeprefix("incubator-") + "-"
    return [
        s
        for s in searchable
        if s.label in fed_by or (not s.is_private and name.startswith(f"{_project(s)}-"))
    ]


def _was_searched(ctx: Context, ref: Ref, within: timedelta) -> bool:
    with ctx.db.read() as tx:
        last = sources.last_lookup(tx, _VIA, ref)
    return last is not None and abs(ctx.clock.now() - last.at) < within


def _items_named(
    ctx: Context, settings: SourceSettings, name: str, find: Callable[[Searchable], set[Ref]]
) -> list[Ref]:
    """Return the items that one archive has for a number or a key. Its answer is kept for a while."""
    key, now = Ref(f"{settings.label} {name}", 0), ctx.clock.now()
    with ctx.db.read() as tx:
        last = sources.last_lookup(tx, _VIA_NAME, key)
    if last and abs(now - last.at) < _RETRY_ON_DEMAND_AFTER:
        return [Ref(*item) for item in last.bookmark["items"]]
    source = ctx.clients.source(settings)
    assert isinstance(source, Searchable)
    refs = sorted(find(source))
    with ctx.db.write() as tx:
        sources.save_lookup(tx, _VIA_NAME, key, Lookup(now, {"items": refs}))
    return refs


def _project(source: SourceSettings) -> str:
    return project_name(source.project or source.list or "")


def _search(ctx: Context, ref: Ref, archives: Sequence[SourceSettings]) -> bool:
    """Store what the archives hold of one item, and return whether they all answered."""
    with ctx.db.read() as tx:
        states = {state.name: state for state in ctx.source_states(tx)}
    try:
        for settings in archives:
            source, state = ctx.clients.source(settings), states[settings.label]
            assert isinstance(source, Searchable)
            for name in ctx.names_of(ref.repo):
                for batch in source.look_up(Ref(name, ref.number), unseen_by(ctx, state.id)):
                    store_batch(ctx, state, batch)
        with ctx.db.write() as tx:
            sources.save_lookup(tx, _VIA, ref, Lookup(ctx.clock.now(), {}))
    except (SourceError, StoreError) as error:
        log.warning("Looking up %s: %s", ref, error)
        return False
    return True
