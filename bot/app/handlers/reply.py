"""Sends the reply to a Slack request."""

import logging
from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.app.context import Context
from bot.errors import StoreError
from bot.names import is_user_id
from bot.render.message import Message, plain, together
from bot.render.output.slack import to_slack
from bot.slack.api import SlackApi
from bot.slack.request import SlackRequest
from bot.store import outbox
from bot.store.outbox import Post

log = logging.getLogger(__name__)

_TOO_LONG = "The rest does not fit here. Ask me by mention or DM to get it all."
_RESPONSES = 4  # a response URL works five times, and one may go on saying “looking”
_USEFUL_FOR = timedelta(hours=1)


def send_reply(
    ctx: Context,
    api: SlackApi,
    request: SlackRequest,
    messages: Sequence[Message],
    repos: Collection[str] = (),
    tag: str = "answer",
) -> None:
    """Send an ephemeral reply to its response URL, or queue a visible one. It may tell of `repos`."""
    if not messages:
        return
    if request.response_url:
        # Only the asker sees these, so they have no thread, and history could not confirm them.
        parts = to_slack([together(messages)])
        if len(parts) > _RESPONSES:
            parts[_RESPONSES - 1 :] = to_slack([plain(_TOO_LONG)])
        for content in parts:
            api.respond(request.response_url, content, request.thread_ts)
        return
    now, is_dm = ctx.clock.now(), is_user_id(request.conversation_id)
    if is_dm and request.channel:
        api.remember_dm(request.user, request.channel)
    thread_ts = request.thread_ts or (None if is_dm else request.ts)
    posts = [
        Post(
            f"{tag}:{request.id}/{number}",
            request.conversation_id,
            part,
            thread_ts=thread_ts,
            expires_at=now + _USEFUL_FOR,
            repos=tuple(repos),
        )
        for number, part in enumerate(to_slack(messages))
    ]
    try:
        with ctx.db.write() as tx:
            outbox.add(tx, posts, now)
    except StoreError as error:
        log.info("Replying without the outbox. %s", error)
        for number, post in enumerate(posts):
            ctx.clock.sleep(ctx.config.slack.pause_seconds if number else 0)
            api.post(api.channel_of(post.channel), post.content, post.key, thread_ts)
