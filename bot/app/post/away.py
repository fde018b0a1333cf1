"""Ends a member's time away with one catch-up, in place of all the DMs that were held."""

from dataclasses import replace
from datetime import timedelta

from bot.app.audience import audience_of_conversation
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses
from bot.app.people import load_people
from bot.app.post.direct_messages import queue_dm
from bot.app.post.scheduled import alerts_cursor_name, daily_cursor_name
from bot.app.query.digest import input_between
from bot.digest.catchup import LONGEST_CATCHUP, catch_up
from bot.render.catchup import catchup_message
from bot.render.message import Text, line, message
from bot.render.notifications import held_section
from bot.store import cursors, members, notices, outbox, records, status_cache
from bot.store.cursors import Cursor
from bot.times.dates import Period

_WELCOME = Text(line("Welcome back. This is what you missed."))


def welcome_back(ctx: Context, user: str) -> None:
    """Queue the catch-up of somebody whose time away has begun, and end that."""
    refresh_statuses(ctx)
    with ctx.db.read() as tx:
        audience, settings = audience_of_conversation(ctx, tx, user), load_people(ctx, tx).settings(user)
        if settings.away_from is None:
            return
        now, last_seq = audience.display.now, records.last_seq(tx)
        period = Period(max(settings.away_from, now - LONGEST_CATCHUP), now + timedelta(seconds=1))
        given = input_between(ctx, tx, audience, *period)
    display = replace(audience.display, lasting=True)
    missed = catch_up(display.reader, given, audience.filters)
    summary = catchup_message(missed, display, period)
    with ctx.db.write() as tx:
        if load_people(ctx, tx).settings(user) != settings:
            return  # They have changed it meanwhile, or another thread has done this.
        held = notices.held_for(tx, user)
        statuses = {status.ref: status for status in status_cache.get(tx, [notice.ref for notice in held])}
        rows = [
            (n.words, statuses[n.ref]) for n in held if n.ref in statuses and n.ref.repo in audience.visible
        ]
        heading, *news = summary.blocks
        dm = message(
            f"Welcome back. {summary.summary}", heading, _WELCOME, *held_section(rows, display), *news
        )
        key = outbox.unused_key(tx, f"back:{user}:{now.timestamp():.0f}")
        queue_dm(ctx, tx, key, user, dm, audience.repos)
        for notice in held:
            notices.save(tx, notice._replace(post=key))
        for name in (alerts_cursor_name(user), daily_cursor_name(user)):
            if cursors.get(tx, name):
                cursors.move(tx, name, Cursor(last_seq, now, now))
        members.save_dm_settings(tx, user, settings._replace(away_from=None, away_until=None))
