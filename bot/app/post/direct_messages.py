"""Queues the DM that one member's command sends another, or holds it while they are away."""

from enum import Enum, auto

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation, hidden_in
from bot.app.context import Context
from bot.app.history import load_histories
from bot.app.people import load_people
from bot.digest.cards import Card, card_from
from bot.model import Ref
from bot.render.message import Message
from bot.render.notifications import notice_message, request_message
from bot.render.output.slack import to_slack
from bot.store import notices, outbox
from bot.store.notices import Notice
from bot.store.outbox import Post


class Told(Enum):
    """When a member gets a DM."""

    NOW = auto()
    ON_RETURN = auto()
    NEVER = auto()  # They may not see the repository.


def tell(ctx: Context, tx: Connection, notice: Notice, *, with_card: bool = False) -> Told:
    """Queue or hold a DM. Use the transaction that makes the change, so that neither is without the other."""
    if notice.ref.repo in hidden_in(ctx, tx, notice.user):
        return Told.NEVER
    if load_people(ctx, tx).away_until(notice.user):
        notices.save(tx, notice)
        return Told.ON_RETURN
    card, display = _card(ctx, tx, notice.ref), audience_of_conversation(ctx, tx, notice.user).display
    dm = (
        request_message(notice.words, card, display)
        if with_card
        else notice_message(notice.words, card, display)
    )
    key = outbox.unused_key(tx, f"{notice.kind}:{notice.user}:{notice.ref}:{notice.at.timestamp():.0f}")
    queue_dm(ctx, tx, key, notice.user, dm, (notice.ref.repo,))
    notices.save(tx, notice._replace(post=key))
    return Told.NOW


def take_back(ctx: Context, tx: Connection, notice: Notice, words: str) -> None:
    """Drop a DM that is still held, or else edit it to say these words."""
    if notice.post is None:
        notices.remove(tx, notice)
        return
    display = audience_of_conversation(ctx, tx, notice.user).display
    content = to_slack([notice_message(words, _card(ctx, tx, notice.ref), display)])[0]
    edit = Post(f"{notice.post}/undone", notice.user, content, edits=notice.post, repos=(notice.ref.repo,))
    outbox.add(tx, [edit], ctx.clock.now())


def queue_dm(ctx: Context, tx: Connection, key: str, user: str, dm: Message, repos: tuple[str, ...]) -> None:
    parts = enumerate(to_slack([dm]))
    posts = (Post(f"{key}/{number}" if number else key, user, part, repos=repos) for number, part in parts)
    outbox.add(tx, posts, ctx.clock.now())


def _card(ctx: Context, tx: Connection, ref: Ref) -> Card:
    (history,) = load_histories(ctx, tx, [ref])
    return card_from(history, ctx.rules)
