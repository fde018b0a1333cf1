"""The argument that every handler takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.app.audience import Audience, audience_of_conversation
from bot.app.context import Context
from bot.app.query.status import FoundItem, find_item
from bot.app.query.tickets import one_pr
from bot.commands.parser import Command
from bot.commands.references import References, parse_references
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
from bot.typed_names import check_login, unformatted


@dataclass(frozen=True, slots=True)
class CommandRequest:
    ctx: Context
    api: SlackApi
    request: SlackRequest
    command: Command
    audience: Audience  # whoever will see the reply
    only_says: bool = False  # what it would do, as for `prdigest ask`
    given_login: str | None = None  # in place of the one from `iam`

    @property
    def conversation_id(self) -> str:
        return self.request.conversation_id

    def find_item(self, audience: Audience, *, offline: bool = False, takes_more: bool = False) -> FoundItem:
        """Find the pull request that the command names. Other words are refused, unless it `takes_more`."""
        name, (wanted, rest) = self.command.name, self._references(audience)
        if not wanted:
            raise InputError("Which pull request?", f"Give its number, as in “{name} 1234”.")
        if rest and not takes_more:
            fix = f"Say “{name} {wanted[0]}”, once for each."
            raise InputError(f"“{name}” takes only one pull request, and not “{rest}”.", fix)
        return find_item(
            self.ctx, audience, one_pr(self.ctx, audience, wanted[0], offline=offline), offline=offline
        )

    def other_words(self) -> str:
        """Return what was typed besides the pull request and its repository."""
        return self._references(self.audience).rest

    def login_of(self, typed: str) -> str:
        """Return the GitHub login that a word stands for. A member who is mentioned may have given one."""
        user = self.command.mentions.get(unformatted(typed))
        with self.ctx.db.read() as tx:
            person = preferences.people_by_user(tx).get(user or "")
        if user and not person and user in typed:
            raise InputError("I don't know that member's GitHub login.", "Type it without the @.")
        return person.login if person else check_login(typed)

    def login(self) -> str | None:
        """Return the GitHub login that the user gave with `iam`."""
        if self.given_login:
            return self.given_login
        with self.ctx.db.read() as tx:
            person = preferences.people_by_user(tx).get(self.request.user)
        return person.login if person else None

    def words_with_logins(self) -> str:
        """Return the command's words, with the GitHub login in place of each member who is mentioned."""
        words = self.command.rest.split(" ")
        return " ".join(
            f"@{self.login_of(word)}" if word in self.command.mentions else word for word in words
        )

    def name(self) -> str:
        """Return the user's name, to show who changed something."""
        return (
            self.request.user_name
            or self.login()
            or self.api.user_name(self.request.user)
            or f"member {self.request.user}"
        )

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

    def _references(self, audience: Audience) -> References:
        return parse_references(self.command.rest, audience.visible, only_first=True)


Handler = Callable[[CommandRequest], Sequence[Message]]
