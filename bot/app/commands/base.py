"""What a command is given, what it gives back, and how it is declared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from bot.app.audience import Audience, audience_of_conversation
from bot.app.context import Context
from bot.app.history import load_histories
from bot.app.people import load_people
from bot.app.query.items import FoundItem, find_item, one_pr
from bot.app.query.teams import with_teams_found
from bot.commands.parser import Command, mentioned_groups
from bot.commands.references import References, parse_references
from bot.commands.usage import Usage
from bot.errors import InputError
from bot.model import Ref, Status
from bot.names import is_user_id
from bot.render.actions import PERSONAL
from bot.render.message import Message
from bot.render.output.slack import to_slack
from bot.review import compute_status
from bot.slack.errors import ErrorScope, RefusedError
from bot.slack.request import RequestKind, SlackRequest
from bot.store import outbox
from bot.store.outbox import Post
from bot.times.dates import Period
from bot.times.periods import period_between, period_words
from bot.typed_names import check_login, unformatted

if TYPE_CHECKING:
    from bot.slack.api import SlackApi


WAIT_BEFORE_A_CHANGE = 20  # seconds, for the write lock


class ShellOptions(NamedTuple):
    """The flags that Slack has no words for."""

    offline: bool = False
    since: str | None = None
    until: str | None = None
    branch: str | None = None


@dataclass(frozen=True, slots=True)
class CommandRequest:
    ctx: Context
    audience: Audience  # whoever will see the reply
    command: Command
    request: SlackRequest = field(default_factory=lambda: SlackRequest("", RequestKind.COMMAND, ""))
    slack_api: "SlackApi | None" = None  # Without it, a command that would change something only says so.
    shell: ShellOptions | None = None  # None for Slack, and for `prdigest ask`, which answers as Slack would
    given_login: str | None = None  # in place of the one from `iam`

    @property
    def api(self) -> "SlackApi":
        assert self.slack_api, "Only a command that changes something may call Slack."
        return self.slack_api

    @property
    def options(self) -> ShellOptions:
        return self.shell or ShellOptions()

    def period(self, words: str, usual: timedelta) -> Period:
        """Return the period that these words or the shell's flags give, or else the usual one up to now."""
        given = period_words(words, self.options.since)
        return period_between(given, self.options.until, self.audience.display.now, usual)

    @property
    def conversation_id(self) -> str:
        return self.request.conversation_id

    def find_item(self, audience: Audience, *, offline: bool = False, takes_more: bool = False) -> FoundItem:
        """Find the pull request that the command names. Other words are refused, unless it `takes_more`."""
        name, (wanted, rest) = self.command.name, self._references(audience)
        if not wanted:
            raise InputError("Which pull request?", f"Give its number, as in “{name} 1234”.")
        if rest and not takes_more:
            raise InputError(
                f"“{name}” takes only pull requests, and not “{rest}”.", f"Say “{name} {wanted[0]}”."
            )
        return find_item(
            self.ctx, audience, one_pr(self.ctx, audience, wanted[0], offline=offline), offline=offline
        )

    def status_in(self, tx: Connection, ref: Ref) -> Status:
        """Return an item's status as this transaction sees it. Decide on that, since people press twice."""
        (history,) = load_histories(self.ctx, tx, [ref])
        return compute_status(history, self.ctx.rules)

    def with_own_snoozes_if_asked(self) -> "CommandRequest":
        """Take a last word "mine" off the command. The user's own snoozes then apply, as in that list."""
        rest, _, last = self.command.rest.rpartition(" ")
        if not (rest and last.lower() == PERSONAL and self.request.user):
            return self
        audience = replace(self.audience, conversation_id=self.request.user)
        return replace(self, command=self.command._replace(rest=rest), audience=audience)

    def other_words(self) -> str:
        """Return what was typed besides the pull request and its repository."""
        return self._references(self.audience).rest

    def login_of(self, typed: str) -> str:
        """Return the GitHub login that a word stands for. A member who is mentioned may have given one."""
        user = self.command.mentions.get(unformatted(typed))
        with self.ctx.db.read() as tx:
            login = load_people(self.ctx, tx).login_of(user)
        if user and not login and user in typed:
            raise InputError("I don't know that member's GitHub login.", "Type it without the @.")
        return login or check_login(typed)

    def login(self) -> str | None:
        """Return the GitHub login that the config gives the user, or that they gave with `iam`."""
        if self.given_login:
            return self.given_login
        with self.ctx.db.read() as tx:
            return load_people(self.ctx, tx).login_of(self.request.user)

    def known_login(self) -> str:
        if login := self.login():
            return login
        raise InputError("I don't know your GitHub login yet.", "Tell me with “iam your-login”.")

    def words_with_logins(self) -> str:
        """Return the command's words, with the GitHub login in place of each member who is mentioned."""
        words = self.command.rest.split(" ")
        return " ".join(
            f"@{self.login_of(word)}" if word in self.command.mentions else word for word in words
        )

    def words_with_names(self) -> str:
        """Like `words_with_logins`, and with each team as "team:NAME"."""
        groups = mentioned_groups(self.request.text)
        return with_teams_found(self.ctx, self.audience, self.words_with_logins(), groups)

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
            key, thread_ts = f"{self.command.name}:{request.id}:{ref}", request.thread_ts or request.ts
            post = Post(
                key, self.conversation_id, to_slack([change])[0], thread_ts=thread_ts, repos=(ref.repo,)
            )
            outbox.add(tx, [post], self.ctx.clock.now())
        return []

    def require_workspace_member(self) -> None:
        if self.request.is_external:
            raise InputError("Only members of this workspace can do that.", "Ask one of them.")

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


class Result(NamedTuple):
    """Every form of an answer. Only the one that is wanted is built."""

    messages: Callable[[], Sequence[Message]]
    data: Callable[[], Iterable[object]] = tuple  # for --json, one a line
    warnings: Sequence[str] = ()  # that the messages hold; with --json they go to standard error
    remarks: Sequence[str] = ()  # small print in Slack; standard error in the shell
    errors: Sequence[InputError] = ()  # of the parts that failed, while others did not


Handler = Callable[[CommandRequest], Result | list[Message]]


class Declared(NamedTuple):
    usage: Usage
    handler: Handler


def command(usage: Usage) -> Callable[[Handler], Declared]:
    """Declare a command. `catalog.py` finds it in any module of this package."""
    return lambda handler: Declared(usage, handler)
