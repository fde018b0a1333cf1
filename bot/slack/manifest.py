"""The Slack app's manifest."""

from typing import Any

SCOPES = {
    "chat:write": "post, edit and delete its own messages",
    "commands": "hear the slash command",
    "app_mentions:read": "hear mentions",
    "im:history": "hear DMs",
    "im:write": "open a DM",
    "channels:history": "see whether a post arrived before sending it again",
    "groups:history": "do the same in private channels",
}
# An app that was installed without these goes on working.
OPTIONAL_SCOPES = {
    **dict.fromkeys(("channels:read", "groups:read"), "find a channel by its #name, and hear of invitations"),
    "users:read": "name members, and keep alerts to their working hours",
}
UNFURL_SCOPES = {"links:read": "hear of pasted links", "links:write": "preview them"}
EVENTS = ("app_home_opened", "app_mention", "channel_id_changed", "member_joined_channel", "message.im")
EVENTS_PATH = "/slack/events"


def manifest(
    command: str = "/pr", public_url: str | None = None, unfurl_domain: str | None = None
) -> dict[str, Any]:
    """Build the manifest: for signed HTTP with `public_url`, for Socket Mode without."""
    url = public_url and public_url.rstrip("/") + EVENTS_PATH
    slash = {
        "command": command,
        "description": "Where pull requests stand",
        "usage_hint": "1234 | catchup | mine | queue | a question | help",
        "should_escape": True,
    }
    target = {"request_url": url} if url else {}
    return {
        "display_information": {
            "name": "prdigest",
            "description": "Pull request digests and status answers, read from the project's mailing list.",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "prdigest", "always_online": False},
            "slash_commands": [slash | ({"url": url} if url else {})],
            **({"unfurl_domains": [unfurl_domain]} if unfurl_domain else {}),
        },
        "oauth_config": {
            "scopes": {"bot": sorted(SCOPES | OPTIONAL_SCOPES | (UNFURL_SCOPES if unfurl_domain else {}))}
        },
        "settings": {
            "event_subscriptions": target
            | {"bot_events": [*EVENTS, *(["link_shared"] if unfurl_domain else [])]},
            "interactivity": target | {"is_enabled": True},
            "socket_mode_enabled": not url,
            "token_rotation_enabled": False,
        },
    }
