"""Gathering what a digest or a weekly review is chosen from, out of one snapshot of the database."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import github_check
from bot.app.query import freshness
from bot.digest import weekly
from bot.digest.changes import Change, change_in, until
from bot.digest.daily import Digest, DigestInput, compose
from bot.digest.waits import possible_newcomers
from bot.model import Ref, Status
from bot.review import compute_status
from bot.store import events, preferences, records, status_cache
from bot.store.cursors import Cursor
from bot.store.records import RecordSelection
from bot.subscription import Filters

# With less mail than this before an opening, everybody would look new.
NEWCOMER_MIN_HISTORY = timedelta(days=14)


def input_since_cursor(ctx: Context, tx: Connection, audience: Audience, cursor: Cursor) -> DigestInput:
    """By sequence number, so that late mail is not lost."""
    selection = records.news_after(tx, audience.repos, cursor.seq)
    return _scene(ctx, tx, audience, selection, cursor.at, as_of=None)


def overview_input(ctx: Context, tx: Connection, audience: Audience) -> DigestInput:
    now = audience.display.now
    selection = records.dated(tx, audience.repos, now - weekly.WEEK, now + weekly.WEEK)
    digest_input = _scene(ctx, tx, audience, selection, now - weekly.WEEK, as_of=None)
    return replace(digest_input, overview=True, mails=records.count_mails(tx, audience.repos))


def input_between(
    ctx: Context, tx: Connection, audience: Audience, since: datetime, end: datetime, *, undated: bool = False
) -> DigestInput:
    """By the mail's own time, with every status as it stood at the end."""
    selection = records.dated(tx, audience.repos, since, end, undated=undated)
    only_undated = undated and bool(selection.seqs) and not records.dated(tx, audience.repos, since, end).seqs
    return _scene(ctx, tx, audience, selection, None if only_undated else since, as_of=end)


def load_weekly_review(
    ctx: Context, tx: Connection, audience: Audience, end: datetime
) -> weekly.WeeklyReview:
    digest_input = input_between(ctx, tx, audience, end - weekly.WEEK, end)
    recent = {
        s.ref: s
        for s in status_cache.active(tx, audience.repos, end - weekly.WEEK * weekly.TREND_WEEKS, before=end)
    }
    recent |= {s.ref: s for s in _as_of(ctx, tx, status_cache.changed_after(tx, audience.repos, end), end)}
    return weekly.review(
        digest_input, list(recent.values()), records.period(tx, audience.repos), audience.filters
    )


def load_changes(
    ctx: Context, tx: Connection, selection: RecordSelection, as_of: datetime | None = None
) -> list[Change]:
    found = (until(history, as_of) if as_of else history for history in events.histories(tx, selection.refs))
    return [change_in(history, selection.seqs, ctx.rules) for history in found if history.events]


def _scene(
    ctx: Context,
    tx: Connection,
    audience: Audience,
    selection: RecordSelection,
    since: datetime | None,
    as_of: datetime | None,
) -> DigestInput:
    changed = load_changes(ctx, tx, selection, as_of)
    quiet = [
        s
        for s in status_cache.not_ended(tx, audience.repos, silent_since=as_of)
        if s.ref not in selection.refs
    ]
    if as_of:
        later = status_cache.changed_after(tx, audience.repos, as_of) - selection.refs
        quiet += [status for status in _as_of(ctx, tx, later, as_of) if not status.ended]
    end = as_of or audience.display.now
    unanswered = possible_newcomers([*quiet, *(change.after for change in changed)], end)
    return DigestInput(
        repos=audience.repos,
        since=since,
        until=end,
        mails=selection.mails,
        changes=changed,
        quiet=quiet,
        newcomers=_newcomers(tx, audience.repos, unanswered),
        snoozes=preferences.snoozed(tx, audience.conversation_id) if audience.conversation_id else {},
        warnings=freshness.warnings(ctx, tx, audience, audience.repos),
    )


def _as_of(ctx: Context, tx: Connection, refs: Collection[Ref], time: datetime) -> list[Status]:
    earlier = (until(history, time) for history in events.histories(tx, refs))
    return [
        compute_status(history.events, history.commits, ctx.rules) for history in earlier if history.events
    ]


def _newcomers(tx: Connection, repos: Collection[str], candidates: Sequence[Status]) -> frozenset[Ref]:
    period = records.period(tx, repos) if candidates else None
    return frozenset(
        status.ref
        for status in candidates
        if period and status.opened_at and status.opened_at - period[0] >= NEWCOMER_MIN_HISTORY
        if not status_cache.author_has_earlier_pr(tx, repos, status)
    )


# GitHub's word can drop a row and so promote one that has not been checked.
_ROUNDS = 3


def make_digest(
    ctx: Context, gather: Callable[[Connection], DigestInput], filters: Filters
) -> tuple[Digest, int]:
    """The digest, and the last sequence number that it took into account."""
    checked: set[Ref] = set()
    warnings: tuple[str, ...] = ()
    for rounds_left in reversed(range(_ROUNDS)):
        with ctx.db.read() as tx:
            digest_input, last_seq = gather(tx), records.last_seq(tx)
        digest = compose(digest_input, filters)
        shown = [*(w.status for w in digest.top), *(c.after for c in digest.cards), *digest.closed]
        shown += [wait.status for wait in digest.rest]
        unchecked = [status for status in shown if status.ref not in checked]
        if not (ctx.config.github.enabled and unchecked and rounds_left) or warnings:
            break
        warnings = github_check.check(ctx, unchecked, github_check.FOR_A_DIGEST)
        checked.update(status.ref for status in unchecked)
    return replace(digest, input=replace(digest_input, warnings=digest_input.warnings + warnings)), last_seq
