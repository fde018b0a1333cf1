"""Answers `queue`, `stale` and `mine`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import github_refresh
from bot.app.ingest.github_due import covers
from bot.app.query import coverage, freshness, omissions
from bot.app.query.digest import newcomers_among
from bot.app.query.known_names import known_names
from bot.app.query.reviewers import suggested_reviewers
from bot.app.query.tickets import with_ticket
from bot.commands.parser import choose
from bot.commands.selection import Selection, parse_selection
from bot.digest import waits
from bot.digest.hidden import partition, without_snoozed
from bot.digest.personal import could_pick_up, personal_queue
from bot.errors import InputError
from bot.model import Reason, Status, Turn
from bot.names import contains_ignoring_case
from bot.render import lists
from bot.render.digest import warning_blocks
from bot.render.lists import ItemList
from bot.render.message import Block, Message, note
from bot.render.phrases import count_label, counted_if_any, duration
from bot.store import status_cache
from bot.times.periods import past_period
from bot.typed_names import check_login

# The turn or the reason that each word after `queue` asks for.
_KINDS = {
    "reviewers": Turn.REVIEWERS,
    "author": Turn.AUTHOR,
    "committer": Turn.COMMITTER,
    "ready": Turn.COMMITTER,
    "unreviewed": Reason.NO_REVIEW,
    "questions": Reason.QUESTION,
    "newcomers": None,
    "closable": None,
}

_PICK_UP_CANDIDATES = 8

Lister = Callable[[Context, Connection, Audience, str], ItemList]


def list_queue(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    now = audience.display.now
    recent = status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    selection, word = _selection(tx, audience, text, reserved=[*_KINDS, *(kind[:-1] for kind in _KINDS)])
    kind = choose(word, list(_KINDS), "a queue, or a component or login that I know") if word else None
    waiting = waits.queue(recent, now)
    if kind == "newcomers":
        new = newcomers_among(ctx, tx, audience.repos, recent, now)
        waiting = [status for status in waiting if status.ref in new]
    elif kind == "closable":
        waiting = [status for status in recent if status.closable and waits.is_live(status, now)]
    elif kind:
        waiting = [status for status in waiting if _KINDS[kind] in (status.turn, status.reason)]
    shown, footnote = _apply_filters(tx, audience, list(filter(selection.admits, waiting)))
    narrowed_to = ", ".join(filter(None, [kind if kind not in tuple(Turn) else "", selection.describe()]))
    return lists.queue(f"queue {text}".strip(), shown, footnote, narrowed_to)


def _selection(
    tx: Connection, audience: Audience, text: str, reserved: Collection[str] = ()
) -> tuple[Selection, str]:
    if not text or text.lower() in reserved:
        return Selection(), text
    return parse_selection(text, known_names(tx, audience), reserved)


def list_stale(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    now = audience.display.now
    selection, period = _selection(tx, audience, text)
    start, end = past_period(period, now) if period else (now - waits.STALE_AFTER, now)
    if end < now:
        raise InputError(
            "A pull request is stale if it is silent until now.", "Say it as in 30d, or since feb 1."
        )
    silence = now - start
    silent = waits.stale(status_cache.not_ended(tx, audience.repos), now, silence)
    shown, footnote = _apply_filters(tx, audience, list(filter(selection.admits, silent)))
    listing = lists.stale(f"stale {text}".strip(), shown, duration(silence), footnote)
    return replace(listing, warnings=coverage.warnings(ctx, tx, audience, now - silence, now))


def list_by_ticket(ctx: Context, tx: Connection, audience: Audience, key: str) -> ItemList:
    return lists.found(f"find {key}", with_ticket(ctx, tx, audience, key), key)


def list_mine(ctx: Context, tx: Connection, audience: Audience, login: str) -> ItemList:
    return _list_of_person(ctx, tx, audience, login, is_reader=True)


def list_theirs(ctx: Context, tx: Connection, audience: Audience, login: str) -> ItemList:
    return _list_of_person(ctx, tx, audience, login, is_reader=False)


def _list_of_person(
    ctx: Context, tx: Connection, audience: Audience, typed: str, *, is_reader: bool
) -> ItemList:
    if not typed:
        raise InputError("Whose?", "Give a GitHub login.")
    now, login = audience.display.now, check_login(typed)
    involving = partial(status_cache.involving, tx, audience.repos, active_since=now - waits.LIVE_FOR)
    theirs = involving(login)
    if not theirs and (of_the_app := involving(f"{login}[bot]")):
        login, theirs = f"{login}[bot]", of_the_app
    awake = without_snoozed(theirs, audience.snoozes(tx), now)
    listing = lists.mine(login, personal_queue(login, awake, now), is_reader=is_reader)
    footnote = count_label(len(theirs) - len(awake), "snoozed")
    return replace(listing, footnote=footnote, to_pick_up=_to_pick_up(ctx, tx, audience, login))


def _to_pick_up(ctx: Context, tx: Connection, audience: Audience, login: str) -> Status | None:
    """Return the longest unclaimed wait that they are a likely reviewer of, or else the longest."""
    now = audience.display.now
    recent = status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    free = could_pick_up(login, without_snoozed(recent, audience.snoozes(tx), now), now)[:_PICK_UP_CANDIDATES]
    for status in free:
        if contains_ignoring_case(login, [one.login for one in suggested_reviewers(ctx, tx, status)]):
            return status
    return next(iter(free), None)


def list_page(
    ctx: Context, audience: Audience, lister: Lister, text: str, number: int, size: int = lists.PAGE_ROWS
) -> Message:
    listing, warnings = checked_list(ctx, audience, lister, text, number, size)
    return listing.page(number, audience.display, size).plus(*warnings)


def checked_list(
    ctx: Context, audience: Audience, lister: Lister, text: str, number: int, size: int
) -> tuple[ItemList, list[Block]]:
    """Return a list and its warnings, after checking the pull requests of one page with GitHub."""
    with ctx.db.read() as tx:
        listing = lister(ctx, tx, audience, text)
    shown = [
        status
        for status in (*listing.on_page(number, size), listing.to_pick_up)
        if status and not status.ended
    ]
    unchecked = github_refresh.check(ctx, shown, github_refresh.FOR_AN_ANSWER)
    with ctx.db.read() as tx:
        if any(covers(ctx, status.ref.repo) for status in shown):
            listing = lister(ctx, tx, audience, text)
        behind = freshness.warnings(ctx, tx, audience, audience.repos)
        left_out = (*omissions.warnings(ctx, tx, audience), *omissions.slow_filters(audience.filters))
    return listing, warning_blocks([*behind, *listing.warnings, *left_out, *unchecked])


def _apply_filters(
    tx: Connection, audience: Audience, statuses: Sequence[Status]
) -> tuple[list[Status], str]:
    """Return the items to show, and a footnote that counts the snoozed and bots' ones."""
    filters = audience.filters
    visible = partition(filter(filters.admits, statuses), filters, audience.snoozes(tx), audience.display.now)
    counts = count_label(visible.snoozed, "snoozed"), counted_if_any(visible.by_bots, "bot PR")
    return visible.shown, note(*counts).text
