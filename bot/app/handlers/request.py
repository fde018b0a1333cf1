"""A question, with all that its handler needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.app.audience import Reader, is_user
from bot.app.context import Context
from bot.app.query.status import find_item
from bot.commands.parser import Command
from bot.commands.references import Numbered, references_in
from bot.errors import InputError
from bot.model import Status
from bot.render.message import Message
from bot.slack.api import Reach, RefusedError, SlackApi
from bot.slack.listeners import Request, Via


@dataclass(frozen=True, slots=True)
class Asking:
    ctx: Context
    api: SlackApi
    request: Request
    command: Command
    reader: Reader  # whoever will see the reply

    @property
    def place(self) -> str:
        return self.request.place

    def one_item(self, reader: Reader, *, offline: bool = False) -> Status:
        wanted = references_in(self.command.rest)
        if not wanted or not isinstance(wanted[0], Numbered):
            raise InputError("Which pull request?", f"Give its number, as in “{self.command.name} 1234”.")
        return find_item(self.ctx, reader, wanted[0], offline=offline).status

    def require_membership(self) -> None:
        """A slash command works anywhere, but the bot can post only where it has been invited."""
        if self.request.via is Via.MESSAGE or is_user(self.place):
            return
        try:
            self.api.check_member(self.place)
        except RefusedError as refusal:
            if refusal.reach is not Reach.CHANNEL:
                raise
            raise InputError(
                "I can't post in this channel yet.", "Add me with /invite, and ask again."
            ) from None


Handler = Callable[[Asking], Sequence[Message]]
