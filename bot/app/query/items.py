"""Finds the item that a number, a link or a JIRA key means, and loads its card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.history import load_histories
from bot.app.ingest import archive_lookup, github_refresh, model_readings
from bot.app.ingest.github_due import covers
from bot.app.query import coverage, freshness, omissions
from bot.app.query.github_problems import set_aside_warnings
from bot.commands.references import NumberRef, Reference, TicketRef, likeliest_first, repos_called
from bot.digest.cards import Card, card_with_news
from bot.digest.changes import change_between, until
from bot.errors import InputError
from bot.model import Kind, Ref, Status
from bot.names import repo_matches, short_name
from bot.render.phrases import names
from bot.review import Discussion, status_of, summarize
from bot.review.search_words import query_terms
from bot.store import search, status_cache

_MAX_SAME_NUMBER = 6
_MAX_REPOS_ASKED = 3
_MAX_TICKET_MATCHES = 300


@dataclass(frozen=True, slots=True)
class FoundItem:
    status: Status
    discussion: Discussion
    others: Sequence[Status] = ()  # with the same number
    warnings: tuple[str, ...] = ()


class NotSeenError(InputError):
    pass


def find_item(ctx: Context, audience: Audience, wanted: NumberRef, *, offline: bool = False) -> FoundItem:
    """Find an item, searching the archive and checking GitHub unless `offline`. May raise NotSeenError."""
    best = _find_stored(ctx, audience, wanted)
    warnings: tuple[str, ...] = ()
    if not offline and (best is None or best.status.author is None):
        warnings += _search_archive(ctx, audience, wanted, best)
        if best is None:
            warnings += _ask_github(ctx, audience, wanted)
        with ctx.db.read() as tx:
            audience = audience.reload(tx)  # that may have been a repository's first mail
        best = _find_stored(ctx, audience, wanted)
    if best is None:
        raise _not_seen_error(ctx, audience, wanted, warnings)
    if not offline and covers(ctx, best.status.ref.repo):
        warnings += github_refresh.check(ctx, [best.status], github_refresh.FOR_AN_ANSWER)
        with ctx.db.read() as tx:
            best = _load(ctx, tx, best.status.ref, best.others) or best
    with ctx.db.read() as tx:
        warnings += set_aside_warnings(ctx, tx, audience, [best.status.ref])
    return replace(best, warnings=tuple(dict.fromkeys(warnings)))


def with_model_reading(ctx: Context, found: FoundItem) -> FoundItem:
    """Wait for the language model to read an item, if there is one and it has not yet."""
    if not ctx.config.summaries.url:
        return found
    model_readings.read_now(ctx, found.status)
    with ctx.db.read() as tx:
        return replace(_load(ctx, tx, found.status.ref, found.others) or found, warnings=found.warnings)


def with_ticket(ctx: Context, tx: Connection, audience: Audience, key: str) -> list[Status]:
    if omissions.is_rebuilding(ctx, tx):  # The index may be empty until that is done.
        found = status_cache.search(tx, audience.visible, [f"{key} "], _MAX_TICKET_MATCHES)
    else:
        found = status_cache.get(
            tx, search.matching(tx, audience.visible, query_terms(key), _MAX_TICKET_MATCHES, in_title=True)
        )
    return [status for status in found if key in status.tickets]


def resolve_ticket(
    ctx: Context, audience: Audience, wanted: Reference, *, offline: bool = False
) -> tuple[Reference, tuple[str, ...]]:
    """Return the pull request that a JIRA key leads to, if there is just one; and any warning."""
    if not isinstance(wanted, TicketRef):
        return wanted, ()
    with ctx.db.read() as tx:
        found, archives = (
            with_ticket(ctx, tx, audience, wanted.key),
            freshness.sources_of(ctx, tx, audience.repos),
        )
    warnings: tuple[str, ...] = ()
    if not found and not offline:
        warnings = archive_lookup.look_up_ticket(ctx, wanted.key, archives)
        with ctx.db.read() as tx:
            found = with_ticket(ctx, tx, audience.reload(tx), wanted.key)
    pulls = [status.ref for status in found if status.kind is Kind.PULL]
    return NumberRef(pulls[0].number, pulls[0].repo) if len(pulls) == 1 else wanted, warnings


def one_pr(ctx: Context, audience: Audience, wanted: Reference, *, offline: bool = False) -> NumberRef:
    """Like `resolve_ticket`, for a command that needs one pull request."""
    found, warnings = resolve_ticket(ctx, audience, wanted, offline=offline)
    if isinstance(found, TicketRef):
        fix = " ".join([f"Give its number; “status {found}” lists those that I know.", *warnings])
        raise NotSeenError(f"{found} does not lead to just one pull request.", fix)
    return found


def card_of(found: FoundItem, since: datetime | None = None) -> Card:
    history, rules = found.discussion.history, found.discussion.rules
    if since:
        return card_with_news(change_between(until(history, since), history, rules))
    return Card(found.status, summarize(found.discussion, found.status))


def _find_stored(ctx: Context, audience: Audience, wanted: NumberRef) -> FoundItem | None:
    repos = set(_candidate_repos(ctx, audience, wanted))
    with ctx.db.read() as tx:
        searched = repos if wanted.repo else audience.visible
        refs = [ref for ref in status_cache.numbered(tx, wanted.number) if ref.repo in searched]
        candidates = [ref for ref in refs if ref.repo in repos]
        if not candidates:
            return None
        # A small number is in use in every repository, so only the likeliest are read.
        likely = {
            *refs[:_MAX_SAME_NUMBER],
            *candidates[:_MAX_SAME_NUMBER],
            *(r for r in refs if r.repo == audience.display.default_repo),
        }
        rivals = status_cache.get(tx, likely) if len(refs) > 1 else []
        rivals.sort(key=lambda status: refs.index(status.ref))
        ranked = likeliest_first(rivals, audience.display.default_repo, audience.display.now)
        best = next((status.ref for status in ranked if status.ref.repo in repos), candidates[0])
        return _load(ctx, tx, best, [status for status in ranked if status.ref != best])


def _load(ctx: Context, tx: Connection, ref: Ref, others: Sequence[Status]) -> FoundItem | None:
    history = next(load_histories(ctx, tx, [ref]), None)
    discussion = Discussion(history, ctx.rules) if history else None
    return FoundItem(status_of(discussion), discussion, others) if discussion else None


def _candidate_repos(ctx: Context, audience: Audience, wanted: NumberRef) -> list[str]:
    return repos_called(wanted.repo, audience.visible, ctx.aliases) if wanted.repo else list(audience.repos)


def _search_archive(
    ctx: Context, audience: Audience, wanted: NumberRef, stored: FoundItem | None
) -> tuple[str, ...]:
    """Fetch an item's mail. If its repository is not known, the archive is asked which has that number."""
    if stored:
        repos = [stored.status.ref.repo]
    elif wanted.repo and "/" in wanted.repo:
        repos = [ctx.aliases.get(wanted.repo, wanted.repo)]
    elif wanted.repo:
        repos = _candidate_repos(ctx, audience, wanted)
    else:
        repos = [audience.display.default_repo] if audience.display.default_repo else []
    warnings = archive_lookup.look_up(ctx, [Ref(repo, wanted.number) for repo in repos], audience.visible)
    if stored or warnings or (wanted.repo and repos) or _find_stored(ctx, audience, wanted):
        return warnings

    def is_wanted(repo: str) -> bool:
        if wanted.repo:
            return repo_matches(repo, [wanted.repo])
        return not audience.subscriptions or any(s.covers(repo) for s in audience.subscriptions)

    with ctx.db.read() as tx:
        archives = freshness.sources_of(ctx, tx, audience.repos)
    return archive_lookup.look_up_number(ctx, wanted.number, archives, is_wanted)


def _ask_github(ctx: Context, audience: Audience, wanted: NumberRef) -> tuple[str, ...]:
    """Fetch a pull request from before the backfill. Only repositories that the reader may see are asked."""
    repos = _candidate_repos(ctx, audience, wanted)
    if not wanted.repo and audience.display.default_repo:
        repos = [audience.display.default_repo]
    refs = [Ref(repo, wanted.number) for repo in repos[:_MAX_REPOS_ASKED]]
    return github_refresh.look_up(ctx, refs, github_refresh.FOR_AN_ANSWER)


def _not_seen_error(
    ctx: Context, audience: Audience, wanted: NumberRef, warnings: Sequence[str]
) -> NotSeenError:
    repos = _candidate_repos(ctx, audience, wanted) or list(audience.repos)
    with ctx.db.read() as tx:
        unread = set_aside_warnings(ctx, tx, audience, [Ref(repo, wanted.number) for repo in repos])
        period, what = coverage.held(ctx, tx, repos), freshness.what_is_read(ctx, tx, repos).lower()
        elsewhere = [ref for ref in status_cache.numbered(tx, wanted.number) if ref.repo in audience.visible]
    if not repos:
        return NotSeenError(
            f"I have seen no mail about {wanted}, or about anything yet.",
            " ".join(["Try again after the first pull.", *warnings]),
        )
    dates = (
        f" from {audience.display.date(period[0])} to {audience.display.date(period[1])}"
        if period
        else ", undated"
    )
    held = f"I hold {what} for {names(repos, 4)}{dates}."
    if period is None and what != "mail":
        held = f"No pull request of {names(repos, 4)} has changed lately."
    cause = f"I have seen no {what} about {wanted}. {held}"
    fix = f"Did you mean {short_name(elsewhere[0].repo)}#{wanted.number}?" if elsewhere else ""
    return NotSeenError(cause, " ".join([fix or "Check the number, or paste the URL.", *warnings, *unread]))
