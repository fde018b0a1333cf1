"""Bolt's listeners. Each acknowledges at once and hands a plain request on, since Bolt has few threads."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.render.output.slack import ACTION_PREFIX
from bot.slack.api import SDK_LOG, SlackApi
from bot.slack.request import RequestKind, SlackRequest

Json = Mapping[str, Any]


def build_app(
    api: SlackApi, command: str, signing_secret: str | None, accept: Callable[[SlackRequest], None]
) -> App:
    def authorize() -> AuthorizeResult:
        # Bolt would ask Slack, inside the three seconds that an acknowledgement has.
        return AuthorizeResult(enterprise_id=None, team_id=None, bot_token=api.client.token)

    app = App(
        name="prdigest",  # or Bolt inspects the whole stack for one
        client=api.client,
        authorize=authorize,
        signing_secret=signing_secret or "",
        request_verification_enabled=signing_secret is not None,
        process_before_response=True,
        logger=SDK_LOG,
    )

    @app.command(command)
    def on_command(ack: Ack, body: Json) -> None:
        ack()
        accept(_from_command(body))

    @app.action(re.compile(f"^{ACTION_PREFIX}"))
    def on_button(ack: Ack, body: Json) -> None:
        ack()
        accept(_from_button(body))

    @app.event(re.compile(""))  # an event with no listener is never acknowledged, and comes again
    def on_event(body: Json) -> None:
        if request := _from_event(body):
            accept(request)

    return app


def _from_command(body: Json) -> SlackRequest:
    return SlackRequest(
        id=body["trigger_id"],
        kind=RequestKind.COMMAND,
        user=body["user_id"],
        channel=body["channel_id"],
        text=body.get("text", ""),
        user_name=body.get("user_name", ""),
        response_url=body["response_url"],
    )


def _from_button(body: Json) -> SlackRequest:
    holder, message = body.get("container", {}), body.get("message", {})
    thread_ts = message.get("thread_ts")  # A thread's first message has one too, but is seen in the channel.
    action, team = body["actions"][0], (body.get("team") or {}).get("id")
    return SlackRequest(
        id=body["trigger_id"],
        kind=RequestKind.HOME_BUTTON if holder.get("type") == "view" else RequestKind.BUTTON,
        user=body["user"]["id"],
        channel=holder.get("channel_id", ""),
        text=action.get("selected_option", action).get("value", ""),
        user_name=body["user"].get("username", ""),
        ts=None if holder.get("is_ephemeral") else holder.get("message_ts"),
        thread_ts=None if thread_ts == message.get("ts") else thread_ts,
        response_url=body.get("response_url"),
        is_external=team is not None and body["user"].get("team_id", team) != team,
    )


def _from_event(body: Json) -> SlackRequest | None:
    event = body["event"]
    if event["type"] == "channel_id_changed":
        old, new = event["old_channel_id"], event["new_channel_id"]
        return SlackRequest(body["event_id"], RequestKind.CHANNEL_MOVED, "", old, new)
    if event["type"] == "link_shared" and event.get("source") != "composer":  # which is only a draft
        links = "\n".join(link["url"] for link in event["links"])
        return SlackRequest(
            body["event_id"],
            RequestKind.LINKS,
            event["user"],
            event["channel"],
            links,
            ts=event["message_ts"],
        )
    if event["type"] == "app_home_opened":
        return (
            SlackRequest(body["event_id"], RequestKind.HOME, event["user"])
            if event.get("tab") == "home"
            else None
        )
    asked = event["type"] == "app_mention" or (
        event["type"] == "message" and event.get("channel_type") == "im"
    )
    by_a_person = "user" in event and "bot_id" not in event
    if (
        not (asked and by_a_person)
        or "edited" in event
        or event.get("subtype") not in (None, "thread_broadcast")
    ):
        return None
    bot_user = (body.get("authorizations") or [{}])[0].get("user_id", "")
    return SlackRequest(
        id=f"{event['channel']}:{event['ts']}",
        kind=RequestKind.MESSAGE,
        user=event["user"],
        channel=event["channel"],
        text=re.sub(rf"<@{re.escape(bot_user)}(?:\|[^<>]*)?>", " ", event.get("text", "")),
        user_name=event.get("user_profile", {}).get("name", ""),
        ts=event["ts"],
        thread_ts=event.get("thread_ts"),
        is_external=_is_from_outside(body),
    )


def _is_from_outside(body: Json) -> bool:
    installed = (body.get("authorizations") or [body])[0]
    enterprise = installed.get("enterprise_id")
    if enterprise and not body.get("is_ext_shared_channel"):
        return False  # Another workspace of the same organisation is no outsider.
    return body["event"].get("user_team") not in (None, installed.get("team_id"), enterprise)
