"""The answers that Slack and the command line share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import github_check
from bot.app.query import freshness
from bot.app.query.digest import input_between, load_weekly_review, make_digest
from bot.app.query.status import FoundItem
from bot.commands import times
from bot.commands.parser import choose
from bot.digest import waits
from bot.digest.daily import Digest
from bot.digest.personal import personal_queue
from bot.digest.snooze import Snooze
from bot.errors import InputError
from bot.model import Ref, Status, Turn
from bot.render import cards, lists
from bot.render.digest import warnings
from bot.render.lists import ItemList
from bot.render.message import Message, Note, note
from bot.render.phrases import count_label, counted_if_any, duration
from bot.render.weekly import weekly
from bot.store import preferences, status_cache

_MOST_FOUND = 300
_LONGEST_DIGEST = timedelta(days=92)

Lister = Callable[[Context, Connection, Audience, str], ItemList]


def status_message(ctx: Context, audience: Audience, found: FoundItem) -> Message:
    repos = [found.status.ref.repo]
    with ctx.db.read() as tx:
        if repos[0] not in audience.visible:  # a look-up has just brought its first mail
            audience = audience.reload(tx)
        behind, footnote = (
            freshness.warnings(ctx, tx, audience, repos),
            freshness.footnote(ctx, tx, audience, repos),
        )
        snooze = active_snoozes(tx, audience, [found.status]).get(found.status.ref)
    return cards.answer(found.status, found.events, audience.display, snooze).plus(
        *lists.elsewhere(found.others, replace(audience.display, default_repo=None)),
        *warnings([*behind, *found.warnings]),
        Note(footnote),
        cards.buttons(found.status, snoozed=snooze is not None),
    )


def digest_between(
    ctx: Context, audience: Audience, since: datetime, until: datetime, *, undated: bool = False
) -> Digest:
    if since >= until:
        raise InputError("That period ends before it begins.", "Give an earlier start.")
    if audience.conversation_id and until - since > _LONGEST_DIGEST:
        raise InputError("A digest covers at most three months.", "Give a shorter period.")
    return make_digest(
        ctx, lambda tx: input_between(ctx, tx, audience, since, until, undated=undated), audience.filters
    )[0]


def weekly_message(ctx: Context, audience: Audience, until: datetime) -> Message:
    with ctx.db.read() as tx:
        return weekly(load_weekly_review(ctx, tx, audience, until), audience.display)


def list_queue(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    now = audience.display.now
    turn = Turn(choose(text, ["reviewers", "author", "committer"], "a queue")) if text else None
    not_ended = filter(
        audience.filters.admits, status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    )
    waiting = [
        status
        for status in waits.queue(not_ended, now, wip=audience.filters.wip)
        if turn in (None, status.turn)
    ]
    shown, footnote = _unhidden(tx, audience, waiting)
    return lists.queue(f"queue {turn or ''}".strip(), shown, footnote)


def list_stale(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    silence = times.period(text) if text else waits.STALE_AFTER
    admitted = filter(audience.filters.admits, status_cache.not_ended(tx, audience.repos))
    silent = waits.stale(
        (status for status in admitted if audience.filters.wip or not status.parked),
        audience.display.now,
        silence,
    )
    shown, footnote = _unhidden(tx, audience, silent)
    return lists.stale(f"stale {text}".strip(), shown, duration(silence), footnote)


def list_matching(ctx: Context, tx: Connection, audience: Audience, text: str) -> ItemList:
    words = [word.strip('@"“”`') for word in text.split()]
    if not any(words):
        raise InputError(
            "Find what?", "Give words from a title, a login, a JIRA key or a path, as in “find csv ana”."
        )
    found = status_cache.search(tx, audience.repos, words, _MOST_FOUND)
    footnote = f"Only the first {_MOST_FOUND} are listed; add a word" if len(found) == _MOST_FOUND else ""
    return lists.found(f"find {text}", found, text, footnote)


def list_by_ticket(ctx: Context, tx: Connection, audience: Audience, key: str) -> ItemList:
    found = status_cache.search(tx, audience.visible, [f" {key} "], _MOST_FOUND)
    return lists.found(f"find {key}", [status for status in found if key in status.tickets], key)


def list_mine(ctx: Context, tx: Connection, audience: Audience, login: str) -> ItemList:
    if not login:
        raise InputError("Whose?", "Give a GitHub login.")
    now = audience.display.now
    not_ended = status_cache.involving(tx, audience.repos, login, active_since=now - waits.LIVE_FOR)
    hidden = active_snoozes(tx, audience, not_ended)
    listing = lists.mine(
        login, personal_queue(login, (status for status in not_ended if status.ref not in hidden), now)
    )
    return replace(listing, footnote=count_label(len(hidden), "snoozed"))


def list_page(
    ctx: Context, audience: Audience, lister: Lister, text: str, number: int, size: int = lists.PAGE_ROWS
) -> Message:
    with ctx.db.read() as tx:
        listing = lister(ctx, tx, audience, text)
    shown = [status for status in listing.on_page(number, size) if not status.ended]
    unchecked = github_check.check(ctx, shown, github_check.FOR_AN_ANSWER)
    with ctx.db.read() as tx:
        if ctx.config.github.enabled:
            listing = lister(ctx, tx, audience, text)
        behind = freshness.warnings(ctx, tx, audience, audience.repos)
    return listing.page(number, audience.display, size).plus(*warnings([*behind, *unchecked]))


def active_snoozes(tx: Connection, audience: Audience, statuses: Sequence[Status]) -> dict[Ref, Snooze]:
    """Those of the reader's snoozes that hide one of these now."""
    saved = preferences.snoozed(tx, audience.conversation_id) if audience.conversation_id else {}
    return {
        s.ref: saved[s.ref]
        for s in statuses
        if s.ref in saved and saved[s.ref].hides(s, audience.display.now)
    }


def _unhidden(tx: Connection, audience: Audience, statuses: Sequence[Status]) -> tuple[list[Status], str]:
    """Less what is snoozed or folded, and a remark that counts those."""
    unfolded = [status for status in statuses if not audience.filters.folds(status)]
    snoozed = active_snoozes(tx, audience, unfolded)
    counts = (count_label(len(snoozed), "snoozed"), counted_if_any(len(statuses) - len(unfolded), "bot PR"))
    return [status for status in unfolded if status.ref not in snoozed], note(*counts).text
