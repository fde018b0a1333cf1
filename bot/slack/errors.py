"""Classifies each of Slack's errors by what a sender may safely do next."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from bot.errors import SlackError


class ErrorScope(Enum):
    """What a refusal affects."""

    BLOCKS = "blocks"  # The same words may go as plain text.
    POST = "post"  # This message, as far as is known; any unlisted error too.
    DELETED = "deleted"  # The message to edit or reply to.
    EDIT = "edit"  # A new message may go in its place.
    THREAD = "thread"  # It may go in the channel instead.
    CHANNEL = "channel"
    APP = "app"


_ASK_ADMIN = "Ask a workspace admin to let the bot post there."
_REFUSALS = [
    (
        ErrorScope.BLOCKS,
        "invalid_blocks invalid_blocks_format msg_blocks_too_long attachment_payload_limit_exceeded",
        "Please report this as a bug.",
    ),
    (ErrorScope.DELETED, "message_not_found thread_not_found", "Somebody deleted the message."),
    (ErrorScope.EDIT, "edit_window_closed cant_update_message block_mismatch", "It is posted afresh."),
    (
        ErrorScope.THREAD,
        "restricted_action_non_threadable_channel restricted_action_thread_locked cannot_reply_to_message",
        _ASK_ADMIN,
    ),
    (ErrorScope.CHANNEL, "not_in_channel no_permission", "Invite the bot to the channel with /invite."),
    (ErrorScope.CHANNEL, "channel_not_found", "Check the channel's id, and invite the bot if it is private."),
    (ErrorScope.CHANNEL, "is_archived is_inactive", "Unarchive the channel, or subscribe another."),
    (
        ErrorScope.CHANNEL,
        "restricted_action restricted_action_read_only_channel restricted_action_thread_only_channel "
        "ekm_access_denied",
        _ASK_ADMIN,
    ),
    (
        ErrorScope.CHANNEL,
        "user_not_found user_disabled user_not_visible",
        "Check that they are still a member.",
    ),
    (
        ErrorScope.APP,
        "missing_scope messages_tab_disabled",
        "Update the app from `prdigest manifest`, and reinstall it.",
    ),
    (
        ErrorScope.APP,
        "invalid_auth not_authed token_revoked token_expired account_inactive",
        "Reinstall the app, put its new token in SLACK_BOT_TOKEN and restart.",
    ),
    (
        ErrorScope.APP,
        "team_access_not_granted org_login_required accesslimited access_denied not_allowed_token_type "
        "enterprise_is_restricted two_factor_setup_required",
        "Ask a workspace admin whether the app is still allowed, and from this address.",
    ),
    (
        ErrorScope.APP,
        "message_limit_exceeded team_added_to_org external_channel_migrating",
        "That usually passes, and the bot keeps trying.",
    ),
]
_MAY_HAVE_POSTED = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")


class RefusedError(SlackError):
    """Slack did nothing, and says why."""

    def __init__(self, code: str, needed_scope: str = "") -> None:
        known = ((scope, fix) for scope, codes, fix in _REFUSALS if code in codes.split())
        self.scope, fix = next(known, (ErrorScope.POST, "Look the error up in Slack's documentation."))
        self.code = code
        self.is_group_dm = needed_scope == "mpim:history"  # which the manifest does not ask for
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


def classify_error(response: Any) -> SlackError:
    status, data = getattr(response, "status_code", 0), getattr(response, "data", None)
    code = str(data.get("error", "")) if isinstance(data, dict) else ""
    if status == 429 or code in ("ratelimited", "rate_limited"):
        wait = header(response.headers, "retry-after")
        return RateLimitedError(min(int(wait), 3600) if wait.isdecimal() else 30)
    if not 200 <= status < 500 or code in _MAY_HAVE_POSTED or not code.isidentifier():
        return UnknownOutcomeError(code if code.isidentifier() else f"status {status}")
    return RefusedError(code, str(response.data.get("needed", "")))


def header(headers: Mapping[str, Any], name: str) -> str:
    return next((str(value) for key, value in headers.items() if key.lower() == name), "")
