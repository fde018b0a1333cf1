"""Derives events from records, and statuses from events."""

import logging
from collections.abc import Iterable

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.history import set_aside_on_error
from bot.errors import StoreError
from bot.model import ParseResult, Record, Ref
from bot.review import Discussion, detect_accounts, status_of, template_lines, without_future_dates
from bot.review.reviewers import past_review
from bot.review.search_text import search_text
from bot.store import events, records, repo_facts, search, status_cache
from bot.store.versions import DerivedVersions

log = logging.getLogger(__name__)

WAIT_BEFORE_AN_ANSWER = 2.0  # seconds, for the write lock
_STATUSES_PER_TRANSACTION = 400


def parse_all(raw: Iterable[Record], versions: DerivedVersions) -> list[ParseResult]:
    """Parse records, and file those of a renamed repository under its new name."""
    # Compiling the forms' patterns takes a tenth of a short command's time.
    from bot.parse.failures import unless_from_another_site
    from bot.parse.reader import read

    aliases = versions.aliases
    parsed_records = (unless_from_another_site(read(record), versions.site) for record in raw)
    return [
        _renamed(parsed, aliases[parsed.repo]) if parsed.repo and parsed.repo in aliases else parsed
        for parsed in parsed_records
    ]


def find_bots_and_templates(ctx: Context, after_seq: int) -> None:
    """Look for both anew in each repository that has records after this one."""
    with ctx.db.read() as tx:
        repos = records.repos_after(tx, after_seq)
    for repo in repos:
        with ctx.db.write() as tx:
            find_bots_and_templates_in(ctx, tx, repo)


def find_bots_and_templates_in(ctx: Context, tx: Connection, repo: str) -> None:
    items = list(repo_facts.recent_items(tx, repo))
    try:
        found, recurring = detect_accounts(items, ctx.rules), template_lines(items)
    except Exception as bug:
        log.warning("The bots of %s are known only by name: %s. Please report it.", repo, type(bug).__name__)
    else:
        repo_facts.save_accounts(tx, repo, found)
        repo_facts.save_templates(tx, repo, recurring)


def refresh_statuses(ctx: Context) -> None:
    """Bring the cached statuses up to date, and try again those that were set aside."""
    with ctx.db.read() as tx:
        retry = bool(status_cache.all_errors(tx))
        more = retry or bool(status_cache.outdated_refs(tx, 1))
    if retry:
        with ctx.db.write() as tx:
            status_cache.mark_errors_outdated(tx)
    while more:  # in transactions short enough to let other writers in
        with ctx.db.write() as tx:
            more = refresh_some_statuses(ctx, tx)


def refresh_statuses_if_writable(ctx: Context) -> None:
    try:
        refresh_statuses(ctx.waiting_at_most(WAIT_BEFORE_AN_ANSWER))
    except StoreError as error:
        log.warning("The latest mail may be left out. %s", error)


def refresh_some_statuses(ctx: Context, tx: Connection) -> bool:
    """Compute a batch of outdated statuses, and return whether there were any."""
    refs, now = status_cache.outdated_refs(tx, _STATUSES_PER_TRANSACTION), ctx.clock.now()
    computed, texts, reviewed, from_the_future = [], [], {}, []
    errors: dict[Ref, str] = {}
    for stored in events.histories(tx, refs):
        history = without_future_dates(stored, now)
        if history is not stored:
            from_the_future.append(history.ref)
        with set_aside_on_error(history.ref, errors):
            discussion = Discussion(history, ctx.rules)
            status = status_of(discussion)
            texts.append(search_text(discussion, status))
            reviewed[status.ref] = past_review(discussion, status), status.last_human_at
            computed.append((status, history))
    if refs:
        for ref in errors.keys() - status_cache.failed(tx).keys():
            log.warning("The status of %s could not be computed: %s. Please report it.", ref, errors[ref])
        status_cache.save(tx, refs, computed)
        search.save(tx, texts)
        status_cache.save_reviews(tx, reviewed)
        status_cache.save_errors(tx, refs, {**dict.fromkeys(from_the_future), **errors})
    return bool(refs)


def _renamed(parsed: ParseResult, repo: str) -> ParseResult:
    return parsed._replace(
        repo=repo,
        events=tuple(event._replace(ref=Ref(repo, event.ref.number)) for event in parsed.events),
        commits=tuple(commit._replace(repo=repo) for commit in parsed.commits),
        tags=tuple(tag._replace(repo=repo) for tag in parsed.tags),
    )
