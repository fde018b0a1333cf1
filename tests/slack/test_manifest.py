import json
import re
from pathlib import Path

import pytest

from bot.slack import api, listeners
from bot.slack.manifest import manifest

# From Slack's documentation of each method and event.
NEEDED_BY_METHOD = {
    "apps_connections_open": [],
    "auth_test": [],
    "chat_delete": ["chat:write"],
    "chat_postEphemeral": ["chat:write"],
    "chat_postMessage": ["chat:write"],
    "chat_unfurl": ["links:write"],
    "chat_update": ["chat:write"],
    "conversations_history": ["channels:history", "groups:history", "im:history"],
    "conversations_open": ["im:write"],
    "conversations_replies": ["channels:history", "groups:history", "im:history"],
    "users_conversations": ["channels:read", "groups:read"],
    "users_info": ["users:read"],
    "views_open": [],
    "views_publish": [],
    "views_update": [],
}
NEEDED_BY_EVENT = {
    "app_home_opened": [],
    "app_mention": ["app_mentions:read"],
    "link_shared": ["links:read"],
    "member_joined_channel": ["channels:read", "groups:read"],
    "message.im": ["im:history"],
    "channel_id_changed": ["channels:read", "groups:read"],
}


def test_the_manifest_asks_for_just_what_the_code_uses():
    methods = re.findall(r'self\._(?:call|write|pages)\(\s*"(\w+)"', Path(api.__file__).read_text())
    heard = re.findall(r'event\["type"\] == "(\w+)"', Path(listeners.__file__).read_text())
    events = {"message.im" if event == "message" else event for event in heard}
    needs = [*(NEEDED_BY_METHOD[method] for method in methods), *(NEEDED_BY_EVENT[event] for event in events)]
    app = manifest(unfurl_domain="github.com")
    assert set(app["settings"]["event_subscriptions"]["bot_events"]) == events
    assert set(app["oauth_config"]["scopes"]["bot"]) == {"commands", *(s for scopes in needs for s in scopes)}


def test_links_are_not_asked_for_unless_unfurling_is_on():
    assert "link" not in json.dumps(manifest())


@pytest.mark.parametrize("url", [None, "https://bot.example.org/"])
def test_each_mode_has_its_own_settings(url):
    app = manifest("/review", url)
    settings, (command,) = app["settings"], app["features"]["slash_commands"]
    targets = {
        settings["interactivity"].get("request_url"),
        settings["event_subscriptions"].get("request_url"),
    }
    assert targets | {command.get("url")} == {url and "https://bot.example.org/slack/events"}
    assert (command["command"], settings["socket_mode_enabled"]) == ("/review", url is None)
