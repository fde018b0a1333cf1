"""Calls Slack's Web API, and classifies each error by what a sender may safely do next.

The SDK's own retries are off: after a dropped connection it would post a second time and report success.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime
from enum import Enum
from http.client import HTTPException
from typing import Any, NamedTuple

from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.errors import SlackError
from bot.names import is_user_id

Json = Mapping[str, Any]

# The SDK logs request bodies and socket tickets; failures reach the log through our own errors instead.
SDK_LOG = logging.getLogger("bot.slack.sdk")
SDK_LOG.setLevel(logging.CRITICAL)

_EVENT_TYPE = "prdigest_post"


class ErrorScope(Enum):
    """What a refusal affects."""

    BLOCKS = "blocks"
    POST = "post"
    CHANNEL = "channel"
    APP = "app"


_NEW_TOKEN = "Reinstall the app, put its new token in SLACK_BOT_TOKEN and restart."
_REFUSALS = [
    (
        ErrorScope.BLOCKS,
        "invalid_blocks invalid_blocks_format msg_blocks_too_long",
        "Please report this as a bug.",
    ),
    (ErrorScope.CHANNEL, "not_in_channel", "Invite the bot to the channel with /invite."),
    (ErrorScope.CHANNEL, "channel_not_found", "Check the channel's id, and invite the bot if it is private."),
    (ErrorScope.CHANNEL, "is_archived", "Unarchive the channel, or subscribe another."),
    (
        ErrorScope.CHANNEL,
        "restricted_action restricted_action_read_only_channel ekm_access_denied",
        "Ask a workspace admin to let the bot post there.",
    ),
    (ErrorScope.APP, "missing_scope", "Update the app from `prdigest manifest`, and reinstall it."),
    (ErrorScope.APP, "invalid_auth not_authed token_revoked token_expired account_inactive", _NEW_TOKEN),
    (
        ErrorScope.APP,
        "team_access_not_granted org_login_required accesslimited access_denied not_allowed_token_type",
        "Ask a workspace admin whether the app is still allowed, and from this address.",
    ),
    (
        ErrorScope.POST,
        "message_not_found thread_not_found",
        "Somebody deleted the message; nothing need be done.",
    ),
]
_MAY_HAVE_POSTED = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")


class RefusedError(SlackError):
    """Slack did nothing, and says why."""

    def __init__(self, code: str) -> None:
        known = ((scope, fix) for scope, codes, fix in _REFUSALS if code in codes.split())
        self.scope, fix = next(known, (ErrorScope.POST, "Look the error up in Slack's documentation."))
        self.code = code
        super().__init__(f"Slack answered {code}.", fix)


class RateLimitedError(SlackError):
    def __init__(self, seconds: float) -> None:
        super().__init__("Slack asked the bot to slow down.", f"It tries again in {seconds:.0f} s.")
        self.seconds = seconds


class UnknownOutcomeError(SlackError):
    """Slack may or may not have acted."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"Slack gave no usable reply ({what}).", "If this lasts, check the network and slack.url."
        )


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
            scopes = _header(reply.headers, "x-oauth-scopes")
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
                return self._first_with(key, self._pages("conversations_replies", ts=thread_ts, **query))
        except RefusedError as refusal:
            if refusal.code != "thread_not_found":
                raise
        return self._first_with(key, self._pages("conversations_history", **query))

    def check_member(self, channel: str) -> None:
        """Raise unless the bot is in the channel. Reading history shows that with no further scope."""
        self._call("conversations_history", channel=channel, limit=1)

    def check_app_token(self, token: str) -> None:
        try:
            self._call("apps_connections_open", app_token=token)
        except RefusedError as refusal:
            refusal.fix = "Make an app-level token with connections:write, and put it in SLACK_APP_TOKEN."
            raise

    def publish_home(self, user: str, blocks: list[dict[str, Any]]) -> None:
        self._call("views_publish", user_id=user, view={"type": "home", "blocks": blocks})

    def respond(self, url: str, content: Json, thread_ts: str | None = None) -> None:
        """Send an ephemeral reply to a command or a button."""
        body = {"text": content["text"], "blocks": content["blocks"], "response_type": "ephemeral"}
        body |= {"replace_original": False, "unfurl_links": False} | (
            {"thread_ts": thread_ts} if thread_ts else {}
        )
        try:
            reply = WebhookClient(url, self.client.timeout, retry_handlers=[], logger=SDK_LOG).send_dict(body)
        except (OSError, HTTPException, SlackClientError) as error:
            raise UnknownOutcomeError(type(error).__name__) from None
        if reply.status_code != 200:
            raise UnknownOutcomeError(f"status {reply.status_code}")

    def _write(self, method: str, content: Json, **arguments: Any) -> Any:
        """Post or edit a message, falling back on plain text if Slack refuses its blocks."""
        try:
            return self._call(method, text=content["text"], blocks=content["blocks"], **arguments)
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

    def _pages(self, method: str, **arguments: Any) -> Iterator[Json]:
        cursor = None
        while True:
            reply = self._call(method, limit=200, cursor=cursor, **arguments)
            yield from reply.get("messages", [])
            if not (cursor := (reply.get("response_metadata") or {}).get("next_cursor")):
                return

    def _call(self, method: str, **arguments: Any) -> Any:
        try:
            return getattr(self.client, method)(**arguments)
        except SlackApiError as error:
            raise _classify_error(error.response) from None
        except (OSError, HTTPException, SlackClientError, ValueError) as error:
            raise UnknownOutcomeError(type(getattr(error, "reason", error)).__name__) from None


def _classify_error(response: Any) -> SlackError:
    status, data = getattr(response, "status_code", 0), getattr(response, "data", None)
    code = str(data.get("error", "")) if isinstance(data, dict) else ""
    if status == 429 or code in ("ratelimited", "rate_limited"):
        wait = _header(response.headers, "retry-after")
        return RateLimitedError(min(int(wait), 3600) if wait.isdecimal() else 30)
    if not 200 <= status < 500 or code in _MAY_HAVE_POSTED or not code.isidentifier():
        return UnknownOutcomeError(code if code.isidentifier() else f"status {status}")
    return RefusedError(code)


def _header(headers: Json, name: str) -> str:
    return next((str(value) for key, value in headers.items() if key.lower() == name), "")
