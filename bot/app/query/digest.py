"""Gathering what a digest or a weekly review is chosen from, out of one snapshot of the database."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.audience import Reader
from bot.app.context import Context
from bot.app.ingest import github_check
from bot.app.query import freshness
from bot.digest import weekly
from bot.digest.changes import Change, change_in, until
from bot.digest.daily import Digest, Scene, compose
from bot.digest.waits import possible_newcomers
from bot.model import Ref, Status
from bot.review import judge
from bot.store import events, preferences, records, status_cache
from bot.store.cursors import Cursor
from bot.store.records import Selection
from bot.subscription import Filters

# With less mail than this before an opening, everybody would look new.
_ACQUAINTANCE = timedelta(days=14)


def input_since_cursor(ctx: Context, tx: Connection, reader: Reader, cursor: Cursor) -> Scene:
    """By sequence number, so that late mail is not lost."""
    selection = records.news_after(tx, reader.repos, cursor.seq)
    return _scene(ctx, tx, reader, selection, cursor.at, as_of=None)


def overview_input(ctx: Context, tx: Connection, reader: Reader) -> Scene:
    now = reader.view.now
    selection = records.dated(tx, reader.repos, now - weekly.WEEK, now + weekly.WEEK)
    scene = _scene(ctx, tx, reader, selection, now - weekly.WEEK, as_of=None)
    return replace(scene, overview=True, mails=records.count_mails(tx, reader.repos))


def input_between(
    ctx: Context, tx: Connection, reader: Reader, since: datetime, end: datetime, *, undated: bool = False
) -> Scene:
    """By the mail's own time, with every status as it stood at the end."""
    selection = records.dated(tx, reader.repos, since, end, undated=undated)
    only_undated = undated and bool(selection.seqs) and not records.dated(tx, reader.repos, since, end).seqs
    return _scene(ctx, tx, reader, selection, None if only_undated else since, as_of=end)


def load_weekly_review(ctx: Context, tx: Connection, reader: Reader, end: datetime) -> weekly.WeeklyReview:
    scene = input_between(ctx, tx, reader, end - weekly.WEEK, end)
    recent = {
        s.ref: s
        for s in status_cache.active(tx, reader.repos, end - weekly.WEEK * weekly.TREND_WEEKS, before=end)
    }
    recent |= {s.ref: s for s in _as_of(ctx, tx, status_cache.changed_after(tx, reader.repos, end), end)}
    return weekly.review(scene, list(recent.values()), records.period(tx, reader.repos), reader.filters)


def load_changes(
    ctx: Context, tx: Connection, selection: Selection, as_of: datetime | None = None
) -> list[Change]:
    found = (until(history, as_of) if as_of else history for history in events.of(tx, selection.refs))
    return [change_in(history, selection.seqs, ctx.rules) for history in found if history.events]


def _scene(
    ctx: Context,
    tx: Connection,
    reader: Reader,
    selection: Selection,
    since: datetime | None,
    as_of: datetime | None,
) -> Scene:
    changed = load_changes(ctx, tx, selection, as_of)
    quiet = [
        s for s in status_cache.going(tx, reader.repos, silent_since=as_of) if s.ref not in selection.refs
    ]
    if as_of:
        later = status_cache.changed_after(tx, reader.repos, as_of) - selection.refs
        quiet += [status for status in _as_of(ctx, tx, later, as_of) if not status.ended]
    end = as_of or reader.view.now
    unanswered = possible_newcomers([*quiet, *(change.after for change in changed)], end)
    return Scene(
        repos=reader.repos,
        since=since,
        until=end,
        mails=selection.mails,
        changes=changed,
        quiet=quiet,
        newcomers=_newcomers(tx, reader.repos, unanswered),
        snoozes=preferences.snoozed(tx, reader.place) if reader.place else {},
        warnings=freshness.warnings(ctx, tx, reader, reader.repos),
    )


def _as_of(ctx: Context, tx: Connection, refs: Collection[Ref], time: datetime) -> list[Status]:
    earlier = (until(history, time) for history in events.of(tx, refs))
    return [judge(history.events, history.commits, ctx.rules) for history in earlier if history.events]


def _newcomers(tx: Connection, repos: Collection[str], candidates: Sequence[Status]) -> frozenset[Ref]:
    period = records.period(tx, repos) if candidates else None
    return frozenset(
        status.ref
        for status in candidates
        if period and status.opened_at and status.opened_at - period[0] >= _ACQUAINTANCE
        if not status_cache.seen_before(tx, repos, status)
    )


# GitHub's word can drop a row and so promote one that has not been checked.
_ROUNDS = 3


def make_digest(ctx: Context, gather: Callable[[Connection], Scene], filters: Filters) -> tuple[Digest, int]:
    """The digest, and the last sequence number that it took into account."""
    checked: set[Ref] = set()
    warnings: tuple[str, ...] = ()
    for rounds_left in reversed(range(_ROUNDS)):
        with ctx.db.read() as tx:
            scene, head = gather(tx), records.head(tx)
        digest = compose(scene, filters)
        shown = [*(w.status for w in digest.top), *(c.after for c in digest.cards), *digest.closed]
        shown += [wait.status for wait in digest.rest]
        unchecked = [status for status in shown if status.ref not in checked]
        if not (ctx.config.github.enabled and unchecked and rounds_left) or warnings:
            break
        warnings = github_check.check(ctx, unchecked, github_check.FOR_A_DIGEST)
        checked.update(status.ref for status in unchecked)
    return replace(digest, scene=replace(scene, warnings=scene.warnings + warnings)), head
