"""Previews pasted links to pull requests, if `slack.unfurl` is on."""

from contextlib import suppress
from dataclasses import replace

from bot.app.audience import Audience, as_still_visible, audience_of_conversation
from bot.app.context import Context
from bot.app.query.items import NotSeenError, card_of, find_item
from bot.commands.references import NumberRef, parse_references
from bot.render.cards import card_message
from bot.render.output.slack import Json, to_unfurl
from bot.slack.api import SlackApi
from bot.slack.request import SlackRequest

_MAX_PREVIEWS = 5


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
