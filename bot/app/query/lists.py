"""The answers that Slack and the command line share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.audience import Reader
from bot.app.context import Context
from bot.app.ingest import github_check
from bot.app.query import freshness
from bot.app.query.digest import input_between, load_weekly_review, make_digest
from bot.app.query.status import Found
from bot.commands import times
from bot.commands.parser import choose
from bot.digest import waits
from bot.digest.daily import Digest
from bot.digest.personal import desk_of
from bot.digest.snooze import Snooze
from bot.errors import InputError
from bot.model import Ref, Status, Turn
from bot.render import cards, lists
from bot.render.digest import warnings
from bot.render.lists import Listing
from bot.render.message import Message, Note, note
from bot.render.phrases import duration, if_any, tally
from bot.render.weekly import weekly
from bot.store import preferences, status_cache

_MOST_FOUND = 300
_LONGEST_DIGEST = timedelta(days=92)

Lister = Callable[[Context, Connection, Reader, str], Listing]


def status_message(ctx: Context, reader: Reader, found: Found) -> Message:
    repos = [found.status.ref.repo]
    with ctx.db.read() as tx:
        if repos[0] not in reader.visible:  # a look-up has just brought its first mail
            reader = reader.renew(tx)
        behind, remark = freshness.warnings(ctx, tx, reader, repos), freshness.remark(ctx, tx, reader, repos)
        snooze = active_snoozes(tx, reader, [found.status]).get(found.status.ref)
    return cards.answer(found.status, found.acts, reader.view, snooze).plus(
        *lists.elsewhere(found.others, replace(reader.view, home=None)),
        *warnings([*behind, *found.warnings]),
        Note(remark),
        cards.buttons(found.status, snoozed=snooze is not None),
    )


def digest_between(
    ctx: Context, reader: Reader, since: datetime, until: datetime, *, undated: bool = False
) -> Digest:
    if since >= until:
        raise InputError("That period ends before it begins.", "Give an earlier start.")
    if reader.place and until - since > _LONGEST_DIGEST:
        raise InputError("A digest covers at most three months.", "Give a shorter period.")
    return make_digest(
        ctx, lambda tx: input_between(ctx, tx, reader, since, until, undated=undated), reader.filters
    )[0]


def weekly_message(ctx: Context, reader: Reader, until: datetime) -> Message:
    with ctx.db.read() as tx:
        return weekly(load_weekly_review(ctx, tx, reader, until), reader.view)


def list_queue(ctx: Context, tx: Connection, reader: Reader, text: str) -> Listing:
    now = reader.view.now
    turn = Turn(choose(text, ["reviewers", "author", "committer"], "a queue")) if text else None
    going = filter(
        reader.filters.admits, status_cache.going(tx, reader.repos, active_since=now - waits.LIVE_FOR)
    )
    waiting = [it for it in waits.queue(going, now, wip=reader.filters.wip) if turn in (None, it.turn)]
    shown, remark = _unhidden(tx, reader, waiting)
    return lists.queue(f"queue {turn or ''}".strip(), shown, remark)


def list_stale(ctx: Context, tx: Connection, reader: Reader, text: str) -> Listing:
    silence = times.period(text) if text else waits.STALE_AFTER
    admitted = filter(reader.filters.admits, status_cache.going(tx, reader.repos))
    silent = waits.stale(
        (it for it in admitted if reader.filters.wip or not it.parked), reader.view.now, silence
    )
    shown, remark = _unhidden(tx, reader, silent)
    return lists.stale(f"stale {text}".strip(), shown, duration(silence), remark)


def list_matching(ctx: Context, tx: Connection, reader: Reader, text: str) -> Listing:
    words = [word.strip('@"“”`') for word in text.split()]
    if not any(words):
        raise InputError(
            "Find what?", "Give words from a title, a login, a JIRA key or a path, as in “find csv ana”."
        )
    found = status_cache.search(tx, reader.repos, words, _MOST_FOUND)
    remark = f"Only the first {_MOST_FOUND} are listed; add a word" if len(found) == _MOST_FOUND else ""
    return lists.found(f"find {text}", found, text, remark)


def list_by_ticket(ctx: Context, tx: Connection, reader: Reader, key: str) -> Listing:
    found = status_cache.search(tx, reader.visible, [f" {key} "], _MOST_FOUND)
    return lists.found(f"find {key}", [status for status in found if key in status.tickets], key)


def list_mine(ctx: Context, tx: Connection, reader: Reader, login: str) -> Listing:
    if not login:
        raise InputError("Whose?", "Give a GitHub login.")
    now = reader.view.now
    going = status_cache.involving(tx, reader.repos, login, active_since=now - waits.LIVE_FOR)
    hidden = active_snoozes(tx, reader, going)
    listing = lists.mine(login, desk_of(login, (status for status in going if status.ref not in hidden), now))
    return replace(listing, remark=tally(len(hidden), "snoozed"))


def list_page(
    ctx: Context, reader: Reader, lister: Lister, text: str, number: int, size: int = lists.PAGE_ROWS
) -> Message:
    with ctx.db.read() as tx:
        listing = lister(ctx, tx, reader, text)
    shown = [status for status in listing.on_page(number, size) if not status.ended]
    unchecked = github_check.check(ctx, shown, github_check.FOR_AN_ANSWER)
    with ctx.db.read() as tx:
        if ctx.config.github.enabled:
            listing = lister(ctx, tx, reader, text)
        behind = freshness.warnings(ctx, tx, reader, reader.repos)
    return listing.page(number, reader.view, size).plus(*warnings([*behind, *unchecked]))


def active_snoozes(tx: Connection, reader: Reader, statuses: Sequence[Status]) -> dict[Ref, Snooze]:
    """Those of the reader's snoozes that hide one of these now."""
    saved = preferences.snoozed(tx, reader.place) if reader.place else {}
    return {
        s.ref: saved[s.ref] for s in statuses if s.ref in saved and saved[s.ref].hides(s, reader.view.now)
    }


def _unhidden(tx: Connection, reader: Reader, statuses: Sequence[Status]) -> tuple[list[Status], str]:
    """Less what is snoozed or folded, and a remark that counts those."""
    unfolded = [status for status in statuses if not reader.filters.folds(status)]
    snoozed = active_snoozes(tx, reader, unfolded)
    counts = (tally(len(snoozed), "snoozed"), if_any(len(statuses) - len(unfolded), "bot PR"))
    return [status for status in unfolded if status.ref not in snoozed], note(*counts).text
