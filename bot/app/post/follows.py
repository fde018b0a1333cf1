"""Keeps a followed pull request's card current, and posts new activity in its thread."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import Audience, audience_of_conversation
from bot.app.context import Context
from bot.digest.cards import Card
from bot.digest.changes import Change, change_in
from bot.render import cards
from bot.render.message import Note
from bot.render.output.slack import Json, to_slack
from bot.review import summarize
from bot.store import events, outbox, preferences, records
from bot.store.outbox import Delivery, Post
from bot.store.preferences import Follow


def start_following(
    ctx: Context, audience: Audience, conversation_id: str, card: Card, thread_ts: str | None
) -> bool:
    """Queue a card for a pull request. Return False if it is already followed there."""
    now, content = ctx.clock.now(), _card_content(card, audience)
    with ctx.db.write() as tx:
        if any(follow.ref == card.status.ref for follow in preferences.followed(tx, conversation_id)):
            return False
        key = outbox.unused_key(tx, f"follow:{conversation_id}:{card.status.ref}:{now.timestamp():.0f}")
        outbox.add(tx, [Post(key, conversation_id, content, thread_ts=thread_ts)], now)
        preferences.follow(
            tx, Follow(conversation_id, card.status.ref, key, records.last_seq(tx), _hash(content))
        )
    return True


def stop_following(ctx: Context, audience: Audience, conversation_id: str, card: Card) -> bool:
    """End a follow, and say so on its card. Return False if it was not followed there."""
    with ctx.db.write() as tx:
        for follow in preferences.followed(tx, conversation_id):
            if follow.ref == card.status.ref and card.status.ref.repo in audience.visible:
                last = to_slack(
                    [cards.card_message(card, audience.display).plus(Note("No longer followed"))]
                )[0]
                outbox.add(
                    tx,
                    [Post(f"{follow.card}/end", conversation_id, last, edits=follow.card)],
                    ctx.clock.now(),
                )
        return preferences.unfollow(tx, conversation_id, card.status.ref)


def refresh_followed_cards(ctx: Context) -> None:
    """Queue an edit and a thread reply for each followed pull request that has changed."""
    with ctx.db.read() as tx:
        follows = preferences.followed(tx)
    for follow in follows:
        with ctx.db.read() as tx:
            posts, updated = _news(ctx, tx, follow)
        if updated == follow:
            continue
        with ctx.db.write() as tx:
            if follow not in preferences.followed(tx, follow.conversation_id):
                continue  # it was unfollowed or tended meanwhile
            for post in posts:
                outbox.add(tx, [replace(post, key=outbox.unused_key(tx, post.key))], ctx.clock.now())
            if updated:
                preferences.follow(tx, updated)
            else:
                preferences.unfollow(tx, follow.conversation_id, follow.ref)


def _news(ctx: Context, tx: Connection, follow: Follow) -> tuple[list[Post], Follow | None]:
    """Return the posts that a follow needs, and the follow as it then stands, or None if it is over."""
    audience, card = audience_of_conversation(ctx, tx, follow.conversation_id), outbox.get(tx, follow.card)
    history = next(events.histories(tx, [follow.ref]), None)
    if not history or follow.ref.repo not in audience.visible or not card or card.state is Delivery.DROPPED:
        return [], None
    change = change_in(history, records.news_after(tx, [follow.ref.repo], follow.seq).seqs, ctx.rules)
    content = _card_content(Card(change.after, summarize(change.discussion, change.after)), audience)
    updated = follow._replace(seq=records.last_seq(tx), shown=_hash(content))
    key = f"{follow.card}/{updated.seq}"
    posts = (
        [Post(key, follow.conversation_id, content, edits=follow.card)]
        if updated.shown != follow.shown
        else []
    )
    posts += [
        Post(key, follow.conversation_id, part, parent=follow.card) for part in _replies(change, audience)
    ]
    return posts, None if change.after.ended else updated


def _card_content(card: Card, audience: Audience) -> Json:
    return to_slack([cards.followed(card, audience.display)])[0]


def _replies(change: Change, audience: Audience) -> Iterator[Json]:
    if change.events or change.after.ended:
        yield from to_slack([cards.follow_up(change, audience.display)])


def _hash(content: Json) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
