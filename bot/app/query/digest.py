"""Loads what a digest is chosen from, and composes it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.ingest import github_refresh
from bot.app.ingest.first_pr_lookup import first_in_archive
from bot.app.ingest.github_due import covers
from bot.app.query import coverage, freshness, omissions
from bot.app.query.loading import load_cards, suggested_reviewers
from bot.digest.cards import Card, card_with_news
from bot.digest.changes import Change, change_in, until
from bot.digest.daily import Digest, DigestInput, best_cards, compose
from bot.digest.report import WEEK
from bot.digest.rows import Group, Row
from bot.digest.waits import is_first_pr, possible_newcomers
from bot.errors import InputError
from bot.model import Ref, Status
from bot.review import compute_status
from bot.review.language_model.reading import stored_reading
from bot.store import events, records, status_cache
from bot.store.cursors import Cursor
from bot.store.records import RecordSelection

# GitHub's word can drop a row and so promote one that has not been checked.
_GITHUB_CHECK_ROUNDS = 3
_SECOND = timedelta(seconds=1)
_MAX_DIGEST = timedelta(days=92)


def input_since_cursor(ctx: Context, tx: Connection, audience: Audience, cursor: Cursor) -> DigestInput:
    """Load the records stored after a cursor. Going by sequence number, not date, loses no late mail."""
    selection = records.news_after(tx, audience.repos, cursor.seq)
    return _load_input(ctx, tx, audience, selection, cursor.at, as_of=None)


def overview_input(ctx: Context, tx: Connection, audience: Audience) -> DigestInput:
    """Load a new subscription's first digest: the last week, with every wait counted as news."""
    now = audience.display.now
    selection = records.dated(tx, audience.repos, now - WEEK, now + WEEK)
    digest_input = _load_input(ctx, tx, audience, selection, now - WEEK, as_of=None)
    digest_input = _with_warnings(digest_input, coverage.warnings(ctx, tx, audience, now - WEEK, now))
    return replace(digest_input, overview=True, names_all=True, mails=records.count_mails(tx, audience.repos))


def input_between(
    ctx: Context, tx: Connection, audience: Audience, since: datetime, end: datetime, *, undated: bool = False
) -> DigestInput:
    """Load the mail dated in a period, with every status as it stood at the end."""
    selection = records.dated(tx, audience.repos, since, end, undated=undated)
    only_undated = undated and bool(selection.seqs) and not records.dated(tx, audience.repos, since, end).seqs
    digest_input = _load_input(ctx, tx, audience, selection, None if only_undated else since, as_of=end)
    gaps = () if only_undated else coverage.warnings(ctx, tx, audience, since, end)
    return _with_warnings(digest_input, gaps)


def load_changes(
    ctx: Context,
    tx: Connection,
    selection: RecordSelection,
    errors: dict[Ref, str],
    as_of: datetime | None = None,
) -> list[Change]:
    """Compute what the records changed. An item for which that fails is put in `errors`."""
    cached, changes = status_cache.up_to_date(tx, selection.refs), []
    for whole in load_histories(ctx, tx, selection.refs):
        history = until(whole, as_of) if as_of else whole
        if history.events:
            after = cached.get(history.ref) if history == whole else None
            with set_aside_on_error(history.ref, errors):
                changes.append(change_in(history, selection.seqs, ctx.rules, after))
    return changes


def _load_input(
    ctx: Context,
    tx: Connection,
    audience: Audience,
    selection: RecordSelection,
    since: datetime | None,
    as_of: datetime | None,
) -> DigestInput:
    selection = selection._replace(refs=selection.refs | events.depending_on(tx, selection.refs))
    errors: dict[Ref, str] = {}
    ends_now = as_of is None or as_of >= audience.display.now
    cached = status_cache.up_to_date(tx, selection.refs).values() if ends_now else ()
    # A team's filter leaves out most of an organisation, and working out each change is the slow part.
    left_out = [status for status in cached if not audience.filters.admits(status)]
    wanted = selection._replace(refs=selection.refs - {status.ref for status in left_out})
    changed = load_changes(ctx, tx, wanted, errors, as_of)
    quiet = [
        s
        for s in status_cache.not_ended(tx, audience.repos, silent_since=as_of)
        if s.ref not in selection.refs
    ]
    if as_of:
        later = status_cache.changed_after(tx, audience.repos, as_of) - selection.refs
        quiet += [status for status in statuses_as_of(ctx, tx, later, as_of, errors) if not status.ended]
    end = as_of or audience.display.now
    return DigestInput(
        repos=audience.repos,
        since=since,
        until=end,
        mails=selection.mails,
        changes=changed,
        quiet=quiet,
        newcomers=newcomers_among(
            ctx, tx, audience.repos, [*quiet, *left_out, *(change.after for change in changed)], end
        ),
        snoozes=audience.snoozes(tx),
        warnings=(
            *freshness.warnings(ctx, tx, audience, audience.repos),
            *omissions.warnings(ctx, tx, audience, errors),
        ),
    )


def statuses_as_of(
    ctx: Context, tx: Connection, refs: Collection[Ref], time: datetime, errors: dict[Ref, str]
) -> list[Status]:
    statuses = []
    for history in (until(whole, time) for whole in load_histories(ctx, tx, refs)):
        if history.events:
            with set_aside_on_error(history.ref, errors):
                statuses.append(compute_status(history, ctx.rules))
    return statuses


def newcomers_among(
    ctx: Context, tx: Connection, repos: Collection[str], statuses: Sequence[Status], now: datetime
) -> frozenset[Ref]:
    """Return the pull requests that are their author's first, and have no reply."""
    candidates = possible_newcomers(statuses, now)
    period = coverage.held(ctx, tx, repos) if candidates else None
    return frozenset(
        status.ref
        for status in candidates
        if period and is_first_pr(status, period.start, first_in_archive=first_in_archive(tx, status.ref))
        if not status_cache.author_has_earlier_pr(tx, repos, status)
    )


def make_digest(
    ctx: Context, load_input: Callable[[Connection], DigestInput], audience: Audience
) -> tuple[Digest, int]:
    """Compose a digest, checking what it names with GitHub. Also return the last record that it covers."""
    checked: set[Ref] = set()
    warnings: tuple[str, ...] = ()
    for rounds_left in reversed(range(_GITHUB_CHECK_ROUNDS)):
        with ctx.db.read() as tx:
            digest_input, last_seq = load_input(tx), records.last_seq(tx)
        digest = compose(digest_input, audience.filters)
        shown = [*(row.status for row in digest.top), *digest.closed]
        unchecked = [status for status in shown if status.ref not in checked and covers(ctx, status.ref.repo)]
        if not (unchecked and rounds_left) or warnings:
            break
        warnings = github_refresh.check(ctx, unchecked, github_refresh.FOR_A_DIGEST)
        checked.update(status.ref for status in unchecked)
    errors: dict[Ref, str] = {}
    with ctx.db.read() as tx:
        cards = best_cards(
            digest.top if audience.filters.cards else (), partial(_card, ctx, tx, digest.input, errors)
        )
        suggested = _suggestions(ctx, tx, digest.top, digest.input.until)
    headlines = _headlines(digest.top, errors)
    warnings += (*omissions.slow_filters(audience.filters), *omissions.unreadable_items(audience, errors))
    given = _with_warnings(digest.input, warnings)
    return replace(digest, input=given, cards=cards, suggested=suggested, headlines=headlines), last_seq


def _card(ctx: Context, tx: Connection, given: DigestInput, errors: dict[Ref, str], row: Row) -> Card | None:
    if row.change is None or not row.change.events or given.overview:
        return next(load_cards(ctx, tx, [row.status], given.until + _SECOND))
    with set_aside_on_error(row.status.ref, errors):
        return card_with_news(row.change)
    return None


def _headlines(rows: Sequence[Row], errors: dict[Ref, str]) -> dict[Ref, str]:
    """Return a language model's headline for each row under discussion that has one."""
    found = {}
    for row in rows:
        with set_aside_on_error(row.status.ref, errors):
            reading = (
                row.group is Group.UNDER_DISCUSSION and row.change and stored_reading(row.change.discussion)
            )
            if reading and reading.headline:
                found[row.status.ref] = reading.headline
    return found


def _suggestions(ctx: Context, tx: Connection, rows: Sequence[Row], as_of: datetime) -> dict[Ref, str]:
    """Suggest one reviewer for each row that nobody has, and spread the rows over those who fit."""
    chosen: dict[Ref, str] = {}
    for row in rows:
        if row.group is Group.NOBODY_HAS_IT and not row.status.waiting_on:
            logins = [suggestion.login for suggestion in suggested_reviewers(ctx, tx, row.status, as_of)]
            if logins:
                chosen[row.status.ref] = min(logins, key=list(chosen.values()).count)
    return chosen


def _with_warnings(digest_input: DigestInput, warnings: tuple[str, ...]) -> DigestInput:
    return replace(digest_input, warnings=digest_input.warnings + warnings)


def digest_between(
    ctx: Context, audience: Audience, since: datetime, until: datetime, *, undated: bool = False
) -> Digest:
    """Compose a digest on demand, with no cursor. One that ends now names the longest waits, due or not."""
    if since >= until:
        raise InputError("That period ends before it begins.", "Give an earlier start.")
    if audience.conversation_id and until - since > _MAX_DIGEST:
        raise InputError("A digest covers at most three months.", "Give a shorter period.")
    ends_now = until >= audience.display.now

    def load_input(tx: Connection) -> DigestInput:
        return replace(input_between(ctx, tx, audience, since, until, undated=undated), names_all=ends_now)

    return make_digest(ctx, load_input, audience)[0]
