"""Builds what Slack shows unasked: the Home tab, and previews of pasted links."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.app.audience import Audience, as_still_visible, audience_of_conversation
from bot.app.commands.catalog import usages
from bot.app.commands.lists import checked_list, list_of_person
from bot.app.context import Context
from bot.app.query.items import NotSeenError, card_of, find_item
from bot.app.query.loading import load_cards
from bot.commands.references import NumberRef, parse_references
from bot.render.actions import card_buttons
from bot.render.cards import card_message
from bot.render.digest import warning_blocks
from bot.render.help import help_message
from bot.render.message import Buttons, Heading, Message, Note, message, plain
from bot.render.output.slack import Json, to_unfurl
from bot.slack.api import SlackApi
from bot.slack.request import SlackRequest

_HOME_ROWS = 20
_MAX_PREVIEWS = 5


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
        ctx, audience, partial(list_of_person, ctx, audience, login, is_reader=True), 1, _HOME_ROWS
    )
    with ctx.db.read() as tx:
        buttons = {
            card.status.ref: card_buttons(card, display)
            for card in load_cards(ctx, tx, listing.on_page(1, _HOME_ROWS))
        }
    page = listing.page(1, display, _HOME_ROWS, buttons)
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


def unfurl(ctx: Context, api: SlackApi, request: SlackRequest) -> None:
    """Everybody there sees a preview, so it tells only what the channel may see, even in a DM."""
    if not ctx.config.slack.unfurl:
        return
    with ctx.db.read() as tx:
        audience = audience_of_conversation(ctx, tx, request.channel)
    if previews := as_still_visible(ctx, audience, lambda readers: _previews(ctx, readers, request.text)):
        api.unfurl(request.channel, request.ts or "", previews)


def _previews(ctx: Context, audience: Audience, links: str) -> dict[str, Json]:
    previews, display = {}, replace(audience.display, lasting=True)
    for url in links.splitlines()[:_MAX_PREVIEWS]:
        wanted = next(iter(parse_references(url).found), None)
        if (
            isinstance(wanted, NumberRef)
            and ctx.aliases.get(wanted.repo or "", wanted.repo) in audience.visible
        ):
            with suppress(NotSeenError):
                previews[url] = to_unfurl(card_message(card_of(find_item(ctx, audience, wanted)), display))
    return previews
