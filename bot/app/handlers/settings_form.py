"""Opens, checks, previews and saves the settings form, and offers it when the bot is invited to a channel."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience, as_still_visible, audience_of_conversation, audience_of_subscription
from bot.app.commands import subscriptions
from bot.app.commands.base import WAIT_BEFORE_A_CHANGE, CommandRequest
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.post.alerts import zone_of_member
from bot.app.post.channel_names import resolve_channel_names
from bot.app.query.digest import digest_between
from bot.app.query.teams import find_team
from bot.commands.parser import Command
from bot.commands.settings import NOT_SHOWN
from bot.commands.settings_form import apply_form, form_values
from bot.errors import InputError, SlackError
from bot.render.digest import thread
from bot.render.message import Message, plain
from bot.render.output.slack import to_slack
from bot.render.output.slack_form import form_view, message_view
from bot.render.settings import welcome
from bot.slack.api import SlackApi
from bot.slack.request import SlackRequest
from bot.store import outbox, preferences
from bot.store.outbox import Post
from bot.subscription import Subscription

# Slack waits three seconds for a submission's errors.
_FOR_A_CHECK = timedelta(seconds=1.5)
_LOCK_SECONDS_FOR_A_CHECK = 0.5
_PREVIEWED = timedelta(days=1)


class SettingsForm:
    """`explain` words any error for a member."""

    def __init__(self, ctx: Context, api: SlackApi, explain: Callable[[Exception], str]) -> None:
        self._ctx, self._api, self._explain = ctx, api, explain

    def offer(self, request: SlackRequest) -> None:
        """Greet a channel that has no subscription, once."""
        try:
            resolve_channel_names(self._ctx, self._api)
        except SlackError:
            return  # The config may name this channel.
        with self._ctx.db.write() as tx:
            audience = audience_of_conversation(self._ctx, tx, request.channel)
            if not audience.subscriptions:
                post = Post(
                    f"welcome:{request.channel}", request.channel, to_slack([welcome(audience.display)])[0]
                )
                outbox.add(tx, [post], self._ctx.clock.now())

    def open(self, request: SlackRequest) -> None:
        """A button's trigger lasts three seconds, so the modal is opened before anything is loaded."""
        view_id = self._api.open_view(request.id, message_view(plain("Loading…")))
        try:
            asked = self._as_an_editor(self._ctx, request)
            asked.require_membership()
            with self._ctx.db.read() as tx:
                shown = preferences.subscriptions(tx).get(request.channel)
            if shown is None:
                zone = {"timezone": str(zone_of_member(self._api, request.user) or "UTC")}
                shown = subscriptions.new_subscription(request.channel).model_copy(update=zone)
            view = form_view(
                request.channel, form_values(subscriptions.as_shown(asked, shown), asked.audience.display.now)
            )
        except Exception as error:
            view = message_view(plain(self._explain(error)))
        self._api.update_view(view_id, view)

    def errors_in(self, request: SlackRequest) -> dict[str, str]:
        """Return the error of each field that cannot be used. Nothing is saved."""
        try:
            asked = self._as_an_editor(self._ctx.waiting_at_most(_LOCK_SECONDS_FOR_A_CHECK), request)
            with asked.ctx.db.read() as tx:
                return _filled_in(
                    asked, tx, partial(find_team, asked.ctx, asked.audience, timeout=_FOR_A_CHECK)
                )[1]
        except Exception as error:
            return {"schedule": self._explain(error)}

    def preview(self, request: SlackRequest) -> None:
        ctx = self._ctx.with_new_github_wait()
        errors: dict[str, str] = {}
        try:
            asked = self._as_an_editor(ctx, request)
            with ctx.db.read() as tx:
                subscription, errors = _filled_in(asked, tx, subscriptions.team_finder(asked))
            shown = None if errors else _digest_of(ctx, subscription)
        except Exception as error:
            shown = plain(f"⚠️ {self._explain(error)}")
        view = form_view(request.channel, request.form, errors, shown)
        self._api.update_view(request.view_id, view, request.view_hash)

    def save(self, request: SlackRequest) -> None:
        """The form has closed by now, so the result is told in the channel, to that member alone."""
        try:
            asked = self._as_an_editor(self._ctx.waiting_at_most(WAIT_BEFORE_A_CHANGE), request)
            find = subscriptions.team_finder(asked)

            def change(tx: Connection) -> Subscription:
                subscription, errors = _filled_in(asked, tx, find)
                if errors:
                    raise InputError("Nothing was saved.", " ".join(errors.values()))
                return subscription

            reply = subscriptions.change_settings(asked, change)
        except Exception as error:
            reply = plain(self._explain(error))
        for content in to_slack([reply]):
            self._api.post_ephemeral(request.channel, request.user, content)

    def _as_an_editor(self, ctx: Context, request: SlackRequest) -> CommandRequest:
        """Everybody in the channel will see the digest, so the form knows only what the channel may see."""
        with ctx.db.read() as tx:
            audience = audience_of_conversation(ctx, tx, request.conversation_id)
        asked = CommandRequest(ctx, audience, Command("settings"), request, self._api)
        asked.require_workspace_member()
        subscriptions.require_editor(asked)
        return asked


def _filled_in(
    asked: CommandRequest, tx: Connection, find: Callable[[str], str]
) -> tuple[Subscription, dict[str, str]]:
    """A field that is as it was shown is left alone, since it may not show all that it stands for."""
    now, before = asked.audience.display.now, preferences.subscriptions(tx).get(asked.conversation_id)
    shown = form_values(subscriptions.as_shown(asked, before), now) if before else {}
    changed = {
        name: text.replace(f"`{NOT_SHOWN}`", "")
        for name, text in asked.request.form.items()
        if text != shown.get(name)
    }
    return apply_form(
        before or subscriptions.new_subscription(asked.conversation_id),
        changed,
        now,
        repos=subscriptions.offered_repos(asked, tx),
        aliases=asked.ctx.aliases,
        find_team=find,
    )


def _digest_of(ctx: Context, subscription: Subscription) -> Message:
    refresh_statuses_if_writable(ctx)
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, subscription)

    def compose(readers: Audience) -> Message:
        now = readers.display.now
        return thread(digest_between(ctx, readers, now - _PREVIEWED, now), readers.display)[0]

    return as_still_visible(ctx, audience, compose)
