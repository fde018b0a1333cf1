"""Declares `catchup`, and remembers where each person's last one ended."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from bot.app.audience import Audience, hidden_in
from bot.app.commands.base import CommandRequest, command
from bot.app.context import Context
from bot.app.ingest import github_refresh
from bot.app.ingest.github_due import covers
from bot.app.query import coverage
from bot.app.query.digest import input_between, input_since_cursor
from bot.commands.parser import Command
from bot.commands.usage import HelpSection, Usage
from bot.digest.catchup import LONGEST_CATCHUP, Catchup, catch_up
from bot.errors import InputError, StoreError
from bot.render.catchup import catchup_list, catchup_message
from bot.render.digest import warning_blocks
from bot.render.message import Message
from bot.store import cursors, feeds, records
from bot.store.cursors import Cursor
from bot.subscription import Filters
from bot.times.dates import Period
from bot.times.periods import past_period

_FIRST_TIME = timedelta(days=7)
_ALL = re.compile(r"(?i)all\b ?")
_CATCHUP_QUESTIONS = """
    bring me up to speed; fill me in; I was away TIME, what happened; I am back from vacation;
    catch me up TIME; what have I missed TIME; anything I should know after my holiday;
    what happened while I was out; what is new for me TIME; what changed since I last looked;
    I have been offline TIME; did I miss anything important; what happened to my pull requests TIME;
    update me on my stuff TIME; I was sick TIME, give me a recap; just got back; what did I miss;
    what did I miss TIME; catch me up; been away TIME, how bad is it;
    I did not watch GitHub TIME, what is new; back from a conference, anything for me; get me caught up;
    what is new since I left; I have been out TIME; first day back, where do I start;
    what happened since my last visit; brief me; help me catch up;
    I was travelling TIME, what do I need to know; was on leave, summarize it for me;
    anything happen that concerns me TIME
"""


@command(
    Usage(
        "catchup",
        "[period]",
        "what you missed: by default, since your last catch-up",
        ("catch-up",),
        help_section=HelpSection.YOURS,
        is_paged=True,
        questions=_CATCHUP_QUESTIONS,
        from_question="{past}",
    )
)
def catchup(asked: CommandRequest) -> list[Message]:
    return [_answer(asked.ctx, asked.audience, asked.login(), asked.command, asked.request.user)]


def _answer(ctx: Context, audience: Audience, login: str | None, typed: Command, reader: str) -> Message:
    """`reader` is whose place is remembered, if anybody's."""
    text, page = typed.rest, typed.page
    now, wants_all = audience.display.now, _ALL.match(text)
    words = text[wants_all.end() :] if wants_all else text
    with ctx.db.read() as tx:
        name = _cursor_name(ctx, tx, audience, reader)
        last = cursors.get(tx, name) if reader else None
    last = last if last and timedelta() <= now - last.at <= LONGEST_CATCHUP else None
    period = past_period(words, now) if words else Period(last.at if last else now - _FIRST_TIME, now)
    if period.end - period.start > LONGEST_CATCHUP:
        raise InputError("A catch-up covers at most three months.", "Give a shorter period, or try “report”.")
    catchup, last_seq = _load(ctx, audience, login, period, None if words else last)
    if catchup.waiting and any(covers(ctx, status.ref.repo) for status in catchup.waiting):
        unchecked = github_refresh.check(ctx, catchup.waiting, github_refresh.FOR_AN_ANSWER)
        catchup, last_seq = _load(ctx, audience, login, period, None if words else last, unchecked)
    display = replace(audience.display, reader=login)
    if wants_all:
        return catchup_list(catchup, period).page(page, display).plus(*warning_blocks(catchup.input.warnings))
    if reader and period.end == now and not (last and period.start > last.at):
        with suppress(StoreError), ctx.db.write() as tx:  # The next one then only starts earlier.
            cursors.move(tx, name, Cursor(last_seq, now, now))
    return catchup_message(catchup, display, period)


def _cursor_name(ctx: Context, tx: Connection, audience: Audience, reader: str) -> str:
    """A catch-up must not use up the news of repositories that it did not show."""
    place = audience.conversation_id or ""
    if {repo for repo, _ in feeds.private_feeds(tx)}.isdisjoint(audience.repos):
        return f"catchup:{reader}:{place if audience.subscriptions else ''}"
    sees_more_than_the_channel = not hidden_in(ctx, tx, place).isdisjoint(audience.repos)
    return f"catchup:{reader}:{place}:{'own' if sees_more_than_the_channel else 'private'}"


def _load(
    ctx: Context,
    audience: Audience,
    login: str | None,
    period: Period,
    cursor: Cursor | None,
    warnings: tuple[str, ...] = (),
) -> tuple[Catchup, int]:
    unfiltered = replace(audience, filters=Filters())  # What is their own is told in any case.
    with ctx.db.read() as tx:
        if cursor:  # By the order of arrival, so that late mail is not missed.
            given = input_since_cursor(ctx, tx, unfiltered, cursor)
            warnings += coverage.warnings(ctx, tx, audience, *period)
        else:
            given = input_between(ctx, tx, unfiltered, *period)
        last_seq = records.last_seq(tx)
    return catch_up(login, replace(given, warnings=given.warnings + warnings), audience.filters), last_seq
