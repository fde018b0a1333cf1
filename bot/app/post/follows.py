"""Keeps a followed pull request's card current, and posts new activity in its thread."""

import hashlib
import json
from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import Audience, audience_of_conversation, hidden_in
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.people import load_people
from bot.digest.cards import Card
from bot.digest.changes import Change, change_in
from bot.model import Ref
from bot.render import cards
from bot.render.message import Message, plain
from bot.render.output.slack import Json, to_slack
from bot.review import summarize
from bot.store import feeds, outbox, preferences, records
from bot.store.outbox import Post
from bot.store.preferences import Follow

_FOLLOWS_PER_TRANSACTION = 25


def start_following(
    ctx: Context, audience: Audience, conversation_id: str, card: Card, thread_ts: str | None
) -> bool:
    """Queue a card for a pull request. Return False if it is already followed there."""
    now, ref = ctx.clock.now(), card.status.ref
    with ctx.db.write() as tx:
        if any(follow.ref == ref for follow in preferences.followed(tx, conversation_id)):
            return False
        content = _content(cards.followed(card, audience.display))
        key = outbox.unused_key(tx, f"follow:{conversation_id}:{ref}:{now.timestamp():.0f}")
        outbox.add(tx, [Post(key, conversation_id, content, thread_ts=thread_ts, repos=(ref.repo,))], now)
        # Outdated, in case mail has come since the card was made.
        preferences.follow(
            tx, Follow(conversation_id, ref, key, records.last_seq(tx), _hash(content)), outdated=True
        )
    return True


def stop_following(ctx: Context, audience: Audience, conversation_id: str, card: Card) -> bool:
    """End a follow, and say so on its card. Return False if it was not followed there."""
    with ctx.db.write() as tx:
        for follow in preferences.followed(tx, conversation_id):
            if follow.ref == card.status.ref and follow.ref.repo in audience.visible:
                content = _content(cards.no_longer_followed(card, audience.display))
                _queue(ctx, tx, Post("end", conversation_id, content, edits=follow.card), follow)
        return preferences.unfollow(tx, conversation_id, card.status.ref)


def refresh_followed_cards(ctx: Context) -> None:
    """Queue an edit and a thread reply for each followed pull request that has changed."""
    _end_hidden_follows(ctx)
    while True:
        with ctx.db.read() as tx:
            on_hold = load_people(ctx, tx).on_hold()
            if not preferences.outdated_follows(tx, 1, but_in=on_hold):
                return
        with ctx.db.write() as tx:
            for follow in preferences.outdated_follows(tx, _FOLLOWS_PER_TRANSACTION, but_in=on_hold):
                _refresh(ctx, tx, follow)


def _end_hidden_follows(ctx: Context) -> None:
    """End the follows that their conversation may no longer see, and blank their cards."""
    with ctx.db.read() as tx:
        places = preferences.follow_places(tx, {repo for repo, _ in feeds.private_feeds(tx)})
        revoked = [(place, repo) for place, repo in places if repo in hidden_in(ctx, tx, place)]
    for place, repo in revoked:
        with ctx.db.write() as tx:
            for follow in preferences.followed(tx, place):
                if follow.ref.repo == repo:
                    content = _content(plain("This pull request is no longer followed here."))
                    post = Post(f"{follow.card}/hidden", place, content, edits=follow.card)
                    outbox.add(tx, [post], ctx.clock.now())
                    preferences.unfollow(tx, place, follow.ref)


def _refresh(ctx: Context, tx: Connection, follow: Follow) -> None:
    preferences.follow(tx, follow)  # If it cannot be read, the next change to its status is another try.
    history = next(load_histories(ctx, tx, [follow.ref]), None)
    if not history:
        return
    audience = audience_of_conversation(ctx, tx, follow.conversation_id)
    seqs = {event.seq for event in history.events} | {commit.seq for commit in history.commits}
    fresh = records.news_among(tx, {seq for seq in seqs if seq > follow.seq})
    errors: dict[Ref, str] = {}
    with set_aside_on_error(follow.ref, errors):
        change = change_in(history, fresh, ctx.rules)
        card = Card(change.after, summarize(change.discussion, change.after))
        content, replies = _content(cards.followed(card, audience.display)), _replies(change, audience)
    if errors:
        return
    updated = follow._replace(seq=records.last_seq(tx), shown=_hash(content))
    if updated.shown != follow.shown:
        _queue(ctx, tx, Post(str(updated.seq), follow.conversation_id, content, edits=follow.card), follow)
    for reply in replies:
        _queue(ctx, tx, Post(str(updated.seq), follow.conversation_id, reply, parent=follow.card), follow)
    if change.after.ended:
        preferences.unfollow(tx, follow.conversation_id, follow.ref)
    else:
        preferences.follow(tx, updated)


def _queue(ctx: Context, tx: Connection, post: Post, follow: Follow) -> None:
    """Queue an edit or a reply, under a key that is not yet taken."""
    key = outbox.unused_key(tx, f"follow:{follow.conversation_id}:{follow.ref}/{post.key}")
    outbox.add(tx, [replace(post, key=key, repos=(follow.ref.repo,))], ctx.clock.now())


def _content(message: Message) -> Json:
    return to_slack([message])[0]


def _replies(change: Change, audience: Audience) -> list[Json]:
    has_news = change.events or change.after.ended
    return to_slack([cards.follow_up(change, audience.display)]) if has_news else []


def _hash(content: Json) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
