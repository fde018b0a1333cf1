"""Derives events from records, and statuses from events."""

import logging
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from bot import parse
from bot.model import ParseResult, Record, Ref
from bot.review import Rules, compute_status, detect_accounts
from bot.store import accounts, events, preferences, records, sources, status_cache, versions
from bot.store.database import Database
from bot.store.versions import DerivedVersions

log = logging.getLogger(__name__)

_STATUSES_PER_TRANSACTION = 400


def parse_all(raw: Iterable[Record], aliases: Mapping[str, str]) -> list[ParseResult]:
    """Parse records, and file those of a renamed repository under its new name."""
    parsed_records = map(parse.read, raw)
    return [
        _renamed(parsed, aliases[parsed.repo]) if parsed.repo and parsed.repo in aliases else parsed
        for parsed in parsed_records
    ]


def detect_bots(db: Database, rules: Rules, after_seq: int) -> None:
    """Judge again who is a bot, in each repository that has records after this one."""
    with db.read() as tx:
        repos = records.repos_after(tx, after_seq)
    for repo in repos:
        with db.write() as tx:
            _detect_bots_in(tx, repo, rules)


def refresh_statuses(db: Database, rules: Rules) -> None:
    """Bring the cached statuses up to date, in transactions short enough to let other writers in."""
    while True:
        with db.read() as tx:
            if not status_cache.outdated_refs(tx, 1):
                return
        with db.write() as tx:
            refresh_some_statuses(tx, rules)


def refresh_some_statuses(tx: Connection, rules: Rules) -> bool:
    """Compute a batch of outdated statuses, and return whether there were any."""
    refs = status_cache.outdated_refs(tx, _STATUSES_PER_TRANSACTION)
    computed = [(compute_status(history, rules), history) for history in events.histories(tx, refs)]
    status_cache.save(tx, refs, computed)
    return bool(refs)


def rebuild_derived(tx: Connection, rules: Rules, aliases: Mapping[str, str]) -> None:
    """Parse every stored record again. Readers see the old results until the transaction commits."""
    events.clear(tx)
    accounts.clear(tx)
    for pack in records.stored_packs(tx):
        seqs = [stored.seq for stored in pack]
        parsed_records = parse_all((stored.record for stored in pack), aliases)
        records.update_parse_results(tx, seqs, parsed_records)
        events.add(tx, seqs, parsed_records)
    sources.rebuild_feeds(tx)
    preferences.rename_repos(tx, aliases)
    for repo in records.repos_after(tx, 0):
        _detect_bots_in(tx, repo, rules)
    while refresh_some_statuses(tx, rules):
        pass


def refresh_if_outdated(
    db: Database, current: DerivedVersions, rules: Rules, aliases: Mapping[str, str]
) -> None:
    """Rebuild after a change of code or aliases, or recompute statuses after a change of rules."""
    with db.write() as tx:
        saved = versions.get(tx)
        if saved and saved.versions != current.versions:
            log.info("The parser or the aliases have changed: reading the stored mail again.")
            rebuild_derived(tx, rules, aliases)
        elif saved != current:
            status_cache.mark_all_outdated(tx)
        versions.save(tx, current)
    refresh_statuses(db, rules)


def _detect_bots_in(tx: Connection, repo: str, rules: Rules) -> None:
    accounts.save(tx, repo, detect_accounts(accounts.recent_items(tx, repo), rules))


def _renamed(parsed: ParseResult, repo: str) -> ParseResult:
    return parsed._replace(
        repo=repo,
        events=tuple(event._replace(ref=Ref(repo, event.ref.number)) for event in parsed.events),
        commits=tuple(commit._replace(repo=repo) for commit in parsed.commits),
    )
