"""Derives everything again from the stored mail, on demand or after a change of code or rules."""

import logging

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import (
    find_bots_and_templates_in,
    parse_all,
    refresh_some_statuses,
    refresh_statuses,
)
from bot.store import (
    events,
    feeds,
    github,
    packs,
    preferences,
    records,
    repo_facts,
    search,
    status_cache,
    versions,
)

log = logging.getLogger(__name__)


def is_up_to_date(ctx: Context) -> bool:
    with ctx.db.read() as tx:
        return versions.get(tx) == ctx.versions


def bring_up_to_date(ctx: Context) -> None:
    """Parse the mail again after a change of parser or aliases. For any other, only compute the statuses."""
    if is_up_to_date(ctx):
        return
    with ctx.db.write() as tx:
        saved = versions.get(tx)
        if saved and not saved.parses_like(ctx.versions):
            log.info(
                "The parser, the aliases or GitHub's address have changed: reading the stored mail again."
            )
            rebuild_derived(ctx, tx)
        elif saved != ctx.versions:
            _detect_all_bots(ctx, tx)
            status_cache.mark_all_outdated(tx)
            versions.save(tx, ctx.versions)
    refresh_statuses(ctx)


def rebuild_derived(ctx: Context, tx: Connection) -> None:
    """Parse every stored record again. Readers see the old results until the transaction commits."""
    packs.discard_damaged(tx)
    events.clear(tx)
    repo_facts.clear_accounts(tx)
    search.clear(tx)
    for pack in records.stored_packs(tx):
        seqs = [stored.seq for stored in pack]
        parsed_records = parse_all((stored.record for stored in pack), ctx.versions)
        records.update_parse_results(tx, seqs, parsed_records)
        events.add(tx, seqs, parsed_records)
    feeds.rebuild(tx)
    preferences.rename_repos(tx, ctx.aliases)
    github.forget_readings(tx, {*ctx.aliases, *ctx.aliases.values()})  # Either name's may be the older.
    _detect_all_bots(ctx, tx)
    while refresh_some_statuses(ctx, tx):
        pass
    versions.save(tx, ctx.versions)


def _detect_all_bots(ctx: Context, tx: Connection) -> None:
    for repo in feeds.sources_by_repo(tx):
        find_bots_and_templates_in(ctx, tx, repo)
