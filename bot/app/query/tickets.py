"""Finds the pull requests whose title names a JIRA key."""

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import archive_lookup
from bot.app.query import freshness, omissions
from bot.commands.references import NumberRef, Reference, TicketRef
from bot.errors import InputError
from bot.model import Kind, Status
from bot.review.search_text import terms_of
from bot.store import search, status_cache

_MAX_READ = 300


def with_ticket(ctx: Context, tx: Connection, audience: Audience, key: str) -> list[Status]:
    if omissions.is_rebuilding(ctx, tx):  # The index may be empty until that is done.
        found = status_cache.search(tx, audience.visible, [f"{key} "], _MAX_READ)
    else:
        found = status_cache.get(tx, search.matching(tx, audience.visible, terms_of(key))[:_MAX_READ])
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
        raise InputError(f"{found} does not lead to just one pull request.", fix)
    return found
