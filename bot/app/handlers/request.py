"""The argument that every handler takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.app.audience import Audience, audience_of_conversation
from bot.app.context import Context
from bot.app.query.status import FoundItem, find_item
from bot.commands.parser import Command
from bot.commands.references import NumberRef, after_first_reference, references_in
from bot.commands.resolve import with_named_repo, without_named_repo
from bot.errors import InputError
from bot.model import Ref
from bot.names import is_user_id
from bot.render.message import Message
from bot.render.output.slack import to_slack
from bot.slack.api import SlackApi
from bot.slack.errors import ErrorScope, RefusedError
from bot.slack.listeners import RequestKind, SlackRequest
from bot.store import outbox, preferences
from bot.store.outbox import Post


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

    def after_item(self) -> str:
        """Return the words that follow the pull request, less any “in arrow-site”."""
        return without_named_repo(after_first_reference(self.command.rest), self.audience.visible)

    def login(self) -> str | None:
        """Return the GitHub login that the user gave with `iam`."""
        with self.ctx.db.read() as tx:
            person = preferences.people_by_user(tx).get(self.request.user)
        return person.login if person else None

    def name(self) -> str:
        """Return the user's name, to show who changed something."""
        return self.request.user_name or self.login() or f"member {self.request.user}"

    def announce(self, ref: Ref, change: Message) -> list[Message]:
        """Return a change as the reply, or post it under the card whose button made it, for all to see."""
        request = self.request
        if request.kind is not RequestKind.BUTTON or not request.ts:
            return [change]
        with self.ctx.db.write() as tx:
            if ref.repo not in audience_of_conversation(self.ctx, tx, self.conversation_id).visible:
                return [change]
            key, thread_ts = f"{self.command.name}:{request.id}", request.thread_ts or request.ts
            post = Post(
                key, self.conversation_id, to_slack([change])[0], thread_ts=thread_ts, repos=(ref.repo,)
            )
            outbox.add(tx, [post], self.ctx.clock.now())
        return []

    def require_membership(self) -> None:
        """Raise InputError unless the bot can post here. A slash command works in any channel."""
        if is_user_id(self.conversation_id):
            return
        try:
            self.api.check_member(self.conversation_id)
        except RefusedError as refusal:
            if refusal.is_group_dm:
                raise InputError(
                    "I can't keep posts current in a group DM.",
                    "Ask me in a channel, or in a DM of your own.",
                ) from None
            if self.request.kind is RequestKind.MESSAGE:
                return  # It heard the mention, so it is a member.
            if refusal.scope is not ErrorScope.CHANNEL:
                raise
            raise InputError(
                "I can't post in this channel yet.", "Add me with /invite, and ask again."
            ) from None


Handler = Callable[[CommandRequest], Sequence[Message]]
