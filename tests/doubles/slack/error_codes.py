"""The errors that Slack's documentation lists for the methods that the bot sends with."""

_COMMON = """
    access_denied accesslimited account_inactive deprecated_endpoint ekm_access_denied
    enterprise_is_restricted fatal_error internal_error invalid_arg_name invalid_arguments
    invalid_array_arg invalid_auth invalid_charset invalid_form_data invalid_post_type method_deprecated
    missing_post_type missing_scope no_permission not_allowed_token_type not_authed org_login_required
    ratelimited request_timeout service_unavailable team_access_not_granted team_added_to_org
    token_expired token_revoked two_factor_setup_required an_error_not_yet_invented
"""
_ANY_WRITE = """
    as_user_not_supported channel_not_found invalid_blocks invalid_blocks_format invalid_metadata_format
    invalid_metadata_schema markdown_text_conflict metadata_must_be_sent_from_app metadata_too_large
    msg_blocks_too_long msg_too_long no_text slack_connect_file_link_sharing_blocked team_not_found
    too_many_attachments
"""
_ANY_READ = "channel_not_found invalid_cursor invalid_ts_latest invalid_ts_oldest"
_OWN = {
    "chat.postMessage": """
        attachment_payload_limit_exceeded cannot_reply_to_message duplicate_channel_not_found
        duplicate_message_not_found is_archived message_limit_exceeded messages_tab_disabled
        missing_file_data not_in_channel rate_limited restricted_action
        restricted_action_non_threadable_channel restricted_action_read_only_channel
        restricted_action_thread_locked restricted_action_thread_only_channel
        slack_connect_canvas_sharing_blocked slack_connect_lists_sharing_blocked too_many_contact_cards
    """,
    "chat.update": """
        block_mismatch cant_broadcast_message cant_update_message edit_window_closed
        external_channel_migrating invalid_attachments is_inactive no_dual_broadcast_content_update
        streaming_state_conflict update_failed
    """,
    "conversations.history": f"{_ANY_READ} not_in_channel",
    "conversations.replies": _ANY_READ,
    "conversations.open": """
        channel_not_found method_not_supported_for_channel_type not_enough_users too_many_users
        user_disabled user_not_found user_not_visible users_list_not_supplied
    """,
}
NO_THREAD = (
    "cannot_reply_to_message",
    "restricted_action_non_threadable_channel",
    "restricted_action_thread_locked",
)


def errors_of(method):
    """Every error but `message_not_found` and `thread_not_found`, which deleting a message brings about."""
    return f"{_COMMON} {_ANY_WRITE if method.startswith('chat.') else ''} {_OWN[method]}".split()
