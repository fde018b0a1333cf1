"""Answers `queue`, `stale`, `find` and `mine`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import github_refresh
from bot.app.query import coverage, freshness, omissions
from bot.commands.parser import choose
from bot.digest import waits
from bot.digest.hidden import partition, without_snoozed
from bot.digest.personal import personal_queue
from bot.errors import InputError
from bot.model import Status, Turn
from bot.render import lists
from bot.render.digest import warning_blocks
from bot.render.lists import ItemList
from bot.render.message import Message, note
from bot.render.phrases import count_label, counted_if_any, duration
from bot.store import status_cache
from bot.times.periods import past_period
from bot.typed_names import check_login

_MAX_FOUND = 300

Lister = Callable[[Context, Connection, Audience, str], ItemList]


def list_queue(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    now = audience.display.now
    turn = Turn(choose(text, ["reviewers", "author", "committer"], "a queue")) if text else None
    recent = status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    waiting = [status for status in waits.queue(recent, now) if turn in (None, status.turn)]
    return lists.queue(f"queue {turn or ''}".strip(), *_apply_filters(tx, audience, waiting))


def list_stale(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    now = audience.display.now
    start, end = past_period(text, now) if text else (now - waits.STALE_AFTER, now)
    if end < now:
        raise InputError(
            "A pull request is stale if it is silent until now.", "Say it as in 30d, or since feb 1."
        )
    silence = now - start
    silent = waits.stale(status_cache.not_ended(tx, audience.repos), now, silence)
    shown, footnote = _apply_filters(tx, audience, silent)
    listing = lists.stale(f"stale {text}".strip(), shown, duration(silence), footnote)
    return replace(listing, warnings=coverage.warnings(ctx, tx, audience, now - silence, now))


def list_matching(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    words = [word.strip('@"“”`*') for word in text.split()]
    if not any(words):
        raise InputError(
            "Find what?", "Give words from a title, a login, a JIRA key or a path, as in “find csv ana”."
        )
    found = status_cache.search(tx, audience.repos, words, _MAX_FOUND)
    footnote = f"Only the first {_MAX_FOUND} are listed; add a word" if len(found) == _MAX_FOUND else ""
    return lists.found(f"find {text}", found, text, footnote)


def list_by_ticket(ctx: Context, tx: Connection, audience: Audience, key: str) -> ItemList:
    found = status_cache.search(tx, audience.visible, [f" {key} "], _MAX_FOUND)
    return lists.found(f"find {key}", [status for status in found if key in status.tickets], key)


def list_mine(ctx: Context, tx: Connection, audience: Audience, login: str) -> ItemList:
    return _list_of_person(tx, audience, login, is_reader=True)


def list_theirs(ctx: Context, tx: Connection, audience: Audience, login: str) -> ItemList:
    return _list_of_person(tx, audience, login, is_reader=False)


def _list_of_person(tx: Connection, audience: Audience, typed: str, *, is_reader: bool) -> ItemList:
    if not typed:
        raise InputError("Whose?", "Give a GitHub login.")
    now, login = audience.display.now, check_login(typed)
    involving = partial(status_cache.involving, tx, audience.repos, active_since=now - waits.LIVE_FOR)
    theirs = involving(login)
    if not theirs and (of_the_app := involving(f"{login}[bot]")):
        login, theirs = f"{login}[bot]", of_the_app
    awake = without_snoozed(theirs, audience.snoozes(tx), now)
    listing = lists.mine(login, personal_queue(login, awake, now), is_reader=is_reader)
    return replace(listing, footnote=count_label(len(theirs) - len(awake), "snoozed"))


def list_page(
    ctx: Context, audience: Audience, lister: Lister, text: str, number: int, size: int = lists.PAGE_ROWS
) -> Message:
    """Build one page of a list, after checking its pull requests with GitHub."""
    with ctx.db.read() as tx:
        listing = lister(ctx, tx, audience, text)
    shown = [status for status in listing.on_page(number, size) if not status.ended]
    unchecked = github_refresh.check(ctx, shown, github_refresh.FOR_AN_ANSWER)
    with ctx.db.read() as tx:
        if any(github_refresh.covers(ctx, status.ref.repo) for status in shown):
            listing = lister(ctx, tx, audience, text)
        behind = freshness.warnings(ctx, tx, audience, audience.repos)
        left_out = (*omissions.warnings(tx, audience), *omissions.slow_filters(audience.filters))
    warnings = warning_blocks([*behind, *listing.warnings, *left_out, *unchecked])
    return listing.page(number, audience.display, size).plus(*warnings)


def _apply_filters(
    tx: Connection, audience: Audience, statuses: Sequence[Status]
) -> tuple[list[Status], str]:
    """Return the items to show, and a footnote that counts the snoozed and bots' ones."""
    filters = audience.filters
    visible = partition(filter(filters.admits, statuses), filters, audience.snoozes(tx), audience.display.now)
    counts = count_label(visible.snoozed, "snoozed"), counted_if_any(visible.by_bots, "bot PR")
    return visible.shown, note(*counts).text
