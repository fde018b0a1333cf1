"""The argument that every handler takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.query.status import FoundItem, find_item
from bot.commands.parser import Command
from bot.commands.references import NumberRef, references_in
from bot.commands.resolve import with_named_repo
from bot.errors import InputError
from bot.names import is_user_id
from bot.render.message import Message
from bot.slack.api import ErrorScope, RefusedError, SlackApi
from bot.slack.listeners import RequestKind, SlackRequest


@dataclass(frozen=True, slots=True)
class CommandRequest:
    ctx: Context
    api: SlackApi
    request: SlackRequest
    command: Command
    audience: Audience  # whoever will see the reply

    @property
    def conversation_id(self) -> str:
        return self.request.conversation_id

    def find_item(self, audience: Audience, *, offline: bool = False) -> FoundItem:
        """Find the pull request that the command names."""
        wanted = references_in(self.command.rest)
        if not wanted or not isinstance(wanted[0], NumberRef):
            raise InputError("Which pull request?", f"Give its number, as in “{self.command.name} 1234”.")
        reference = with_named_repo(wanted[0], self.command.rest, audience.visible)
        return find_item(self.ctx, audience, reference, offline=offline)

    def require_membership(self) -> None:
        """Raise InputError unless the bot can post here. A slash command works in any channel."""
        if self.request.kind is RequestKind.MESSAGE or is_user_id(self.conversation_id):
            return
        try:
            self.api.check_member(self.conversation_id)
        except RefusedError as refusal:
            if refusal.scope is not ErrorScope.CHANNEL:
                raise
            raise InputError(
                "I can't post in this channel yet.", "Add me with /invite, and ask again."
            ) from None


Handler = Callable[[CommandRequest], Sequence[Message]]
