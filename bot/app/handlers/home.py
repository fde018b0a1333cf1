"""Builds the Home tab: a person's `mine`, with each card's buttons."""

from functools import partial

from bot.app.audience import Audience, as_still_visible, audience_of_conversation
from bot.app.commands.catalog import usages
from bot.app.commands.lists import checked_list, list_of_person
from bot.app.context import Context
from bot.app.query.loading import load_cards
from bot.render import cards
from bot.render.digest import warning_blocks
from bot.render.help import help_message
from bot.render.message import Buttons, Heading, Message, Note, message, plain

_ROWS = 20


def home_tab(ctx: Context, user: str) -> Message:
    with ctx.db.read() as tx:
        audience = audience_of_conversation(ctx, tx, user)
    login = audience.display.reader
    if login is None:
        invitation = f"Say “{audience.display.command} iam your-github-login”, to see what waits on you."
        return plain(invitation).plus(*help_message(usages(), audience.display).blocks)
    return as_still_visible(ctx, audience, lambda reader: _own_list(ctx, reader, login))


def _own_list(ctx: Context, audience: Audience, login: str) -> Message:
    display = audience.display
    listing = checked_list(
        ctx, audience, partial(list_of_person, ctx, audience, login, is_reader=True), 1, _ROWS
    )
    with ctx.db.read() as tx:
        buttons = {
            card.status.ref: cards.buttons(card) for card in load_cards(ctx, tx, listing.on_page(1, _ROWS))
        }
    page = listing.page(1, display, _ROWS, buttons)
    return message(
        page.summary,
        Heading("Your pull requests"),
        Buttons((("Catch me up", "catchup"),)),
        *warning_blocks(listing.warnings),
        *page.blocks,
        Note(
            f"For {login}, as of {display.moment(display.now)} · Buttons answer in your DM · "
            f"{display.command} help"
        ),
    )
