"""Asks the archive whether an author who looks new has opened a pull request before."""

import logging
from collections.abc import Callable

from sqlalchemy import Connection

from bot.app.context import Context
from bot.digest.waits import LIVE_FOR, MIN_HISTORY, possible_newcomers
from bot.errors import SourceError
from bot.model import Ref, Status
from bot.sources.base import Searchable
from bot.store import feeds, sources, status_cache
from bot.store.sources import Lookup

log = logging.getLogger(__name__)

_VIA = "(first PR)"
_LOOKUPS_PER_ROUND = 10


def look_up_newcomers(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Search for a few authors whose pull request waits for a first reply, latest first, and once each."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        working = {name for name, state in sources.states(tx).items() if state.pulled_at and not state.error}
        searchable = {s.label for s in ctx.config.sources if s.type == "ponymail"} & working
        archives = {repo: fed_by & searchable for repo, fed_by in feeds.sources_by_repo(tx).items()}
        repos = [repo for repo, labels in archives.items() if labels]
        unanswered = possible_newcomers(status_cache.not_ended(tx, repos, active_since=now - LIVE_FOR), now)
        wanted = [
            status
            for status in sorted(unanswered, key=lambda status: status.opened_at or now, reverse=True)
            if not sources.last_lookup(tx, _VIA, status.ref)
            if not status_cache.author_has_earlier_pr(tx, [status.ref.repo], status)
        ]
    for status in wanted[:_LOOKUPS_PER_ROUND]:
        if should_stop():
            return
        try:
            answer = _ask(ctx, status, archives[status.ref.repo])
        except SourceError as error:
            log.warning("Looking up the author of %s: %s", status.ref, error)
            continue
        with ctx.db.write() as tx:
            sources.save_lookup(tx, _VIA, status.ref, Lookup(now, {"first": answer}))


def first_in_archive(tx: Connection, ref: Ref) -> bool | None:
    """Return whether the archive showed this to be its author's first, or None if it could not tell."""
    found = sources.last_lookup(tx, _VIA, ref)
    return found.bookmark["first"] if found else None


def _ask(ctx: Context, status: Status, labels: set[str]) -> bool | None:
    assert status.author
    assert status.opened_at
    answers: set[bool | None] = set()
    for settings in ctx.config.sources:
        source = ctx.clients.source(settings) if settings.label in labels else None
        if isinstance(source, Searchable):
            answers.add(source.is_first_pull(status.author, status.ref, status.opened_at, MIN_HISTORY))
    known = answers - {None}
    return all(known) if known else None
