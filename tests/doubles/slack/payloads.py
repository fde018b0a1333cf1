"""What Slack sends an app when somebody types, clicks or looks."""

from uuid import uuid4

from tests.doubles.slack.workspace import APP, TEAM


def event(inner, bot_user):
    return {
        "type": "event_callback",
        "team_id": TEAM,
        "api_app_id": APP,
        "event": {"user_team": team_of(inner.get("user", "")), **inner},
        "event_id": f"Ev{uuid4().hex[:10].upper()}",
        "event_time": int(float(inner["event_ts"])),
        "authorizations": [{"enterprise_id": None, "team_id": TEAM, "user_id": bot_user, "is_bot": True}],
        "is_ext_shared_channel": False,
    }


def command(name, text, hook, channel_name):
    return {
        "team_id": TEAM,
        "team_domain": "widget",
        "api_app_id": APP,
        "channel_id": hook.channel,
        "channel_name": channel_name,
        "user_id": hook.user,
        "user_name": _handle(hook.user),
        "command": name,
        "text": text,
        "is_enterprise_install": "false",
        "response_url": hook.url,
        "trigger_id": uuid4().hex,
    }


def click(user, button, block_id, ts, place):
    action = {"action_id": "auto", **button, "block_id": block_id, "action_ts": ts}
    return {
        "type": "block_actions",
        "team": {"id": TEAM, "domain": "widget"},
        "api_app_id": APP,
        "user": {"id": user, "username": _handle(user), "name": _handle(user), "team_id": team_of(user)},
        "enterprise": None,
        "is_enterprise_install": False,
        "trigger_id": uuid4().hex,
        "actions": [action],
        **place,
    }


def submission(user, view):
    clicked = click(user, {}, "", "", {"view": view})
    return {key: value for key, value in clicked.items() if key != "actions"} | {"type": "view_submission"}


def in_view(view):
    """Home has no channel and no response URL."""
    return {"container": {"type": "view", "view_id": view.get("id")}, "view": view}


def in_message(message, ephemeral, hook, channel_name):
    container = {"type": "message", "message_ts": message.get("ts"), "channel_id": hook.channel}
    if "thread_ts" in message:
        container["thread_ts"] = message["thread_ts"]
    place = {
        "container": {**container, "is_ephemeral": ephemeral},
        "channel": {"id": hook.channel, "name": channel_name},
        "response_url": hook.url,
    }
    # Slack does not keep an ephemeral message, so it cannot send it back.
    return place if ephemeral else {**place, "message": message}


def team_of(user):
    """A user whose id starts with UX is from another workspace."""
    return "T0OTHER" if user.startswith("UX") else TEAM


def _handle(user):
    return user[2:].lower()
