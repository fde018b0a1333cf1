"""Sends the reply to a Slack request."""

import logging
from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.app.context import Context
from bot.app.query.model_summaries import with_stored
from bot.errors import StoreError
from bot.names import is_user_id
from bot.render.message import Message, Span, SummarySlot, Text, line, message, plain, together
from bot.render.output.slack import to_slack
from bot.slack.api import SlackApi
from bot.slack.request import RequestKind, SlackRequest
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
            _key(tag, request, number),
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


def add_summaries(
    ctx: Context, api: SlackApi, request: SlackRequest, sent: Sequence[Message], repos: Collection[str]
) -> None:
    """Update a reply with the summaries that have been written since it was sent."""
    with ctx.db.read() as tx:
        updated = with_stored(ctx, tx, sent)
    if request.response_url:
        sent, updated = [together(sent)], [together(updated)]
    before, after = to_slack(sent), to_slack(updated)
    if before == after:
        return
    # After a button, Slack would replace the message that was clicked, and not the reply.
    if request.response_url and request.kind is RequestKind.COMMAND and len(after) == 1:
        api.respond(request.response_url, after[0], request.thread_ts, replace=True)
    elif not request.response_url and len(before) == len(after):
        edits = [
            Post(
                f"summary:{request.id}/{n}",
                request.conversation_id,
                new,
                edits=_key("answer", request, n),
                repos=tuple(repos),
            )
            for n, (old, new) in enumerate(zip(before, after, strict=True))
            if new != old
        ]
        with ctx.db.write() as tx:
            outbox.add(tx, edits, ctx.clock.now())
    elif not request.response_url or len(before) < _RESPONSES:
        send_reply(ctx, api, request, [_new_summaries(sent, updated)], repos, "summary")


def _new_summaries(sent: Sequence[Message], updated: Sequence[Message]) -> Message:
    """Return the summaries alone, each under its pull request's number."""
    pairs = zip(together(sent).blocks, together(updated).blocks, strict=False)
    return message(
        "Summaries",
        *(
            Text(line(Span(str(old.status.ref), old.status.url), " · ", new.line))
            for old, new in pairs
            if isinstance(old, SummarySlot) and isinstance(new, Text)
        ),
    )


def _key(tag: str, request: SlackRequest, part: int) -> str:
    return f"{tag}:{request.id}/{part}"
