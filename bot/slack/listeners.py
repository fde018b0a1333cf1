"""Bolt's listeners. Each acknowledges at once and hands a plain request on, since Bolt has few threads."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.commands.settings_form import OPEN_FORM
from bot.render.output.slack import ACTION_PREFIX
from bot.render.output.slack_form import FORM_ID, PREVIEW_ACTION, entered_values
from bot.slack.api import SDK_LOG, SlackApi
from bot.slack.request import RequestKind, SlackRequest

Json = Mapping[str, Any]


def build_app(
    api: SlackApi,
    command: str,
    signing_secret: str | None,
    accept: Callable[[SlackRequest], None],
    form_errors: Callable[[SlackRequest], dict[str, str]],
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

    @app.action(PREVIEW_ACTION)
    def on_preview(ack: Ack, body: Json) -> None:
        ack()
        accept(_from_form(body, RequestKind.FORM_PREVIEW))

    @app.view(FORM_ID)
    def on_save(ack: Ack, body: Json) -> None:
        request = _from_form(body, RequestKind.FORM_SAVE)
        if errors := form_errors(request):  # Only the acknowledgement can put them at their fields.
            ack(response_action="errors", errors=errors)
        else:
            ack()
            accept(request)

    @app.event(re.compile(""))  # an event with no listener is never acknowledged, and comes again
    def on_event(body: Json) -> None:
        if request := _from_event(body):
            accept(request)

    return app


def _from_command(body: Json) -> SlackRequest:
    return SlackRequest(
        id=body["trigger_id"],
        kind=RequestKind.FORM_OPEN if body.get("text", "").strip() == OPEN_FORM else RequestKind.COMMAND,
        user=body["user_id"],
        channel=body["channel_id"],
        text=body.get("text", ""),
        user_name=body.get("user_name", ""),
        response_url=body["response_url"],
    )


def _from_button(body: Json) -> SlackRequest:
    holder, message = body.get("container", {}), body.get("message", {})
    thread_ts = message.get("thread_ts")  # A thread's first message has one too, but is seen in the channel.
    text = body["actions"][0].get("selected_option", body["actions"][0]).get("value", "")
    kind = RequestKind.HOME_BUTTON if holder.get("type") == "view" else RequestKind.BUTTON
    return SlackRequest(
        id=body["trigger_id"],
        kind=RequestKind.FORM_OPEN if text == OPEN_FORM else kind,
        user=body["user"]["id"],
        channel=holder.get("channel_id", ""),
        text=text,
        user_name=body["user"].get("username", ""),
        ts=None if holder.get("is_ephemeral") else holder.get("message_ts"),
        thread_ts=None if thread_ts == message.get("ts") else thread_ts,
        response_url=body.get("response_url"),
        is_external=_is_by_an_outsider(body),
    )


def _from_form(body: Json, kind: RequestKind) -> SlackRequest:
    view = body["view"]
    return SlackRequest(
        id=body["trigger_id"],
        kind=kind,
        user=body["user"]["id"],
        channel=view["private_metadata"],  # A submission names no channel.
        is_external=_is_by_an_outsider(body),
        form=entered_values(view),
        view_id=view["id"],
        view_hash=view.get("hash"),
    )


def _is_by_an_outsider(interaction: Json) -> bool:
    team = (interaction.get("team") or {}).get("id")
    return team is not None and interaction["user"].get("team_id", team) != team


def _from_event(body: Json) -> SlackRequest | None:
    event, bot_user = body["event"], (body.get("authorizations") or [{}])[0].get("user_id", "")
    if event["type"] == "member_joined_channel" and event["user"] == bot_user:
        return SlackRequest(body["event_id"], RequestKind.INVITED, "", event["channel"])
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
