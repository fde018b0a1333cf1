"""Calls Slack's Web API.

The SDK's own retries are off: after a dropped connection it would post a second time and report success.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime
from http.client import HTTPException
from typing import Any, NamedTuple

from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.errors import SlackError
from bot.names import is_user_id
from bot.render.output.slack import CHART
from bot.slack.errors import ErrorScope, RefusedError, UnknownOutcomeError, classify_error, header

Json = Mapping[str, Any]

# The SDK logs request bodies and socket tickets; failures reach the log through our own errors instead.
SDK_LOG = logging.getLogger("bot.slack.sdk")
SDK_LOG.setLevel(logging.CRITICAL)

_EVENT_TYPE = "prdigest_post"


class Identity(NamedTuple):
    user: str
    bot: str | None
    team: str
    scopes: frozenset[str] | None  # None if Slack did not say


class Posted(NamedTuple):
    ts: str
    threaded: bool


class SlackApi:
    def __init__(self, url: str, token: str, timeout: float) -> None:
        seconds = max(1, round(timeout))
        self.client = WebClient(
            token, url.rstrip("/") + "/", timeout=seconds, retry_handlers=[], logger=SDK_LOG
        )
        self._identity: Identity | None = None
        self._direct: dict[str, str] = {}

    def identity(self) -> Identity:
        if self._identity is None:
            reply = self._call("auth_test")
            scopes = header(reply.headers, "x-oauth-scopes")
            granted = frozenset(scopes.replace(",", " ").split()) if scopes else None
            self._identity = Identity(reply["user_id"], reply.get("bot_id"), reply.get("team", ""), granted)
        return self._identity

    def channel_of(self, conversation_id: str) -> str:
        """Return the channel id of a conversation. A user's DM is opened, since history needs its id."""
        if is_user_id(conversation_id) and conversation_id not in self._direct:
            self._direct[conversation_id] = self._call("conversations_open", users=conversation_id)[
                "channel"
            ]["id"]
        return self._direct.get(conversation_id, conversation_id)

    def remember_dm(self, user: str, channel: str) -> None:
        self._direct[user] = channel

    def post(self, channel: str, content: Json, key: str, thread_ts: str | None) -> Posted:
        payload = {"key": key} | {name: str(value) for name, value in content.get("facts", {}).items()}
        metadata = {"event_type": _EVENT_TYPE, "event_payload": payload}
        options = {"thread_ts": thread_ts, "unfurl_links": False, "unfurl_media": False, "mrkdwn": False}
        reply = self._write("chat_postMessage", content, channel=channel, metadata=metadata, **options)
        return Posted(reply["ts"], threaded="thread_ts" in reply.get("message", {}))

    def update(self, channel: str, ts: str, content: Json) -> None:
        self._write("chat_update", content, channel=channel, ts=ts)

    def delete(self, channel: str, ts: str) -> None:
        self._call("chat_delete", channel=channel, ts=ts)

    def find(self, channel: str, key: str, thread_ts: str | None, oldest: datetime) -> Posted | None:
        """Find one of our posts by its key. A reply whose parent was deleted may be in the channel itself."""
        query = {"channel": channel, "oldest": f"{oldest.timestamp():.0f}", "include_all_metadata": True}
        try:
            if thread_ts:
                return self._first_with(
                    key, self._pages("conversations_replies", "messages", ts=thread_ts, **query)
                )
        except RefusedError as refusal:
            if refusal.code != "thread_not_found":
                raise
        return self._first_with(key, self._pages("conversations_history", "messages", **query))

    def thread(self, channel: str, ts: str) -> list[Json]:
        """Return the first messages of a thread, starting with its parent."""
        return list(self._call("conversations_replies", channel=channel, ts=ts, limit=50).get("messages", []))

    def unfurl(self, channel: str, ts: str, previews: Mapping[str, Json]) -> None:
        self._call("chat_unfurl", channel=channel, ts=ts, unfurls=dict(previews))

    def check_member(self, channel: str) -> None:
        """Raise unless the bot is in the channel. Reading history shows that with no further scope."""
        self._call("conversations_history", channel=channel, limit=1)

    def channel_ids(self) -> dict[str, str]:
        """Return the id of each channel that the bot is in, by its #name."""
        types = "public_channel,private_channel"
        channels = self._pages("users_conversations", "channels", types=types, exclude_archived=True)
        return {f"#{channel['name']}": channel["id"] for channel in channels}

    def user_name(self, user: str) -> str | None:
        member = self._member(user)
        name: str | None = member.get("profile", {}).get("display_name") or member.get("name")
        return name

    def time_zone(self, user: str) -> str | None:
        zone: str | None = self._member(user).get("tz")
        return zone

    def check_app_token(self, token: str) -> None:
        try:
            self._call("apps_connections_open", app_token=token)
        except RefusedError as refusal:
            refusal.fix = "Make an app-level token with connections:write, and put it in SLACK_APP_TOKEN."
            raise

    def publish_home(self, user: str, blocks: list[dict[str, Any]]) -> None:
        self._call("views_publish", user_id=user, view={"type": "home", "blocks": blocks})

    def open_view(self, trigger_id: str, view: Json) -> str:
        return str(self._call("views_open", trigger_id=trigger_id, view=view)["view"]["id"])

    def update_view(self, view_id: str, view: Json, view_hash: str | None = None) -> None:
        """Replace a modal, unless it has been closed, or has changed since it had this hash."""
        try:
            self._call("views_update", view_id=view_id, view=view, hash=view_hash)
        except RefusedError as refusal:
            if refusal.code not in ("not_found", "hash_conflict"):
                raise

    def post_ephemeral(self, channel: str, user: str, content: Json) -> None:
        self._write("chat_postEphemeral", content, channel=channel, user=user)

    def respond(self, url: str, content: Json, thread_ts: str | None = None) -> None:
        """Send an ephemeral reply to a command or a button, as plain text if Slack refuses its blocks."""
        options: dict[str, Any] = {
            "response_type": "ephemeral",
            "replace_original": False,
            "unfurl_links": False,
        }
        if thread_ts:
            options["thread_ts"] = thread_ts
        webhook = WebhookClient(url, self.client.timeout, retry_handlers=[], logger=SDK_LOG)
        try:
            for blocks in _with_and_without_charts(content["blocks"]):
                reply = webhook.send_dict(options | {"text": content["text"], "blocks": blocks})
                if reply.status_code == 200:
                    break
            else:
                reply = webhook.send_dict(options | {"text": content["plain"], "mrkdwn": False})
        except (OSError, HTTPException, SlackClientError) as error:
            raise UnknownOutcomeError(type(error).__name__) from None
        if reply.status_code != 200:
            raise UnknownOutcomeError(f"status {reply.status_code}")

    def _member(self, user: str) -> Json:
        """Return a member's profile, which is empty if Slack will not say, as without `users:read`."""
        try:
            return dict(self._call("users_info", user=user)["user"])
        except SlackError:
            return {}

    def _write(self, method: str, content: Json, **arguments: Any) -> Any:
        """Post or edit a message, falling back on plain text if Slack refuses its blocks."""
        for blocks in _with_and_without_charts(content["blocks"]):
            try:
                return self._call(method, text=content["text"], blocks=blocks, **arguments)
            except RefusedError as refusal:
                if refusal.scope is not ErrorScope.BLOCKS:
                    raise
        cleared: list[Json] | None = [] if method == "chat_update" else None
        return self._call(method, text=content["plain"], blocks=cleared, **arguments)

    def _first_with(self, key: str, messages: Iterator[Json]) -> Posted | None:
        me = self.identity()
        for message in messages:
            ours = message.get("user") == me.user or (me.bot and message.get("bot_id") == me.bot)
            if ours and (message.get("metadata") or {}).get("event_payload", {}).get("key") == key:
                return Posted(
                    message["ts"], threaded=message.get("thread_ts", message["ts"]) != message["ts"]
                )
        return None

    def _pages(self, method: str, field: str, **arguments: Any) -> Iterator[Json]:
        cursor = None
        while True:
            reply = self._call(method, limit=200, cursor=cursor, **arguments)
            yield from reply.get(field, [])
            if not (cursor := (reply.get("response_metadata") or {}).get("next_cursor")):
                return

    def _call(self, method: str, **arguments: Any) -> Any:
        try:
            return getattr(self.client, method)(**arguments)
        except SlackApiError as error:
            raise classify_error(error.response) from None
        except (OSError, HTTPException, SlackClientError, ValueError) as error:
            raise UnknownOutcomeError(type(getattr(error, "reason", error)).__name__) from None


def _with_and_without_charts(blocks: list[Json]) -> list[list[Json]]:
    """Return the blocks to try in turn. Charts are new, and Slack may refuse them in some places."""
    others = [block for block in blocks if block["type"] != CHART]
    return [blocks] if others == blocks else [blocks, others]
