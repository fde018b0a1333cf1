"""Finds the ids of the channels that the config gives by #name.

Each is looked up once and stored, so that renaming a channel cannot send its posts or its access elsewhere.
"""

from typing import TYPE_CHECKING

from bot.app.context import Context
from bot.errors import SlackError
from bot.names import is_channel_name
from bot.render.phrases import names
from bot.slack.errors import RefusedError
from bot.store import preferences

if TYPE_CHECKING:
    from bot.slack.api import SlackApi


def resolve_channel_names(ctx: Context, api: "SlackApi") -> list[str]:
    """Store the ids that Slack gives, and return the names of the channels that the bot is not in."""
    with ctx.db.read() as tx:
        wanted = sorted(filter(is_channel_name, ctx.current_config(tx).channels))
    if not wanted:
        return []
    try:
        ids = api.channel_ids()
    except RefusedError as refusal:
        if refusal.code != "missing_scope":
            raise
        raise SlackError(
            f"Finding {names(wanted)} by name needs the scopes channels:read and groups:read.",
            "Give the channel's id instead, or update the app from `prdigest manifest` and reinstall it.",
        ) from None
    with ctx.db.write() as tx:
        for name in ids.keys() & set(wanted):
            preferences.move_channel(tx, name, ids[name])
    return [name for name in wanted if name not in ids]


def require_channel_ids(ctx: Context, api: "SlackApi") -> None:
    """Like `resolve_channel_names`, but raise SlackError if a channel is not found."""
    if missing := resolve_channel_names(ctx, api):
        raise SlackError(f"The bot is not in {names(missing)}.", "Check the name, and /invite the bot there.")
