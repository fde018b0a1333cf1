"""Stores what people set from Slack: subscriptions, follows and snoozes.

A conversation id (the `place` column) is a channel's id, or a user's for their DM. When Slack changes a
channel's id, all of this moves to the new one.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, select, update

from bot.digest.hidden import Snooze
from bot.model import Ref
from bot.store.bulk import put
from bot.store.schema import (
    channels,
    corrections,
    follows,
    moved_channels,
    notices,
    outbox,
    snoozes,
    to_epoch,
)
from bot.subscription import Subscription


class Follow(NamedTuple):
    conversation_id: str
    ref: Ref
    card: str  # its key in the outbox
    seq: int  # the last record that its thread covers
    shown: str  # a hash of what the card says


def subscriptions(tx: Connection) -> dict[str, Subscription]:
    rows = tx.execute(select(channels).order_by(channels.c.channel))
    return {channel: Subscription.model_validate_json(saved) for channel, saved in rows}


def subscribe(tx: Connection, subscription: Subscription) -> None:
    saved = subscription.model_dump_json(exclude_defaults=True)
    put(tx, channels, [(subscription.channel, saved)], existing="replace")


def unsubscribe(tx: Connection, channel: str) -> None:
    tx.execute(delete(channels).filter_by(channel=channel))


def followed(tx: Connection, conversation_id: str) -> list[Follow]:
    return _follows(tx, follows.c.place == conversation_id)


def followed_refs(tx: Connection) -> set[Ref]:
    return {Ref(*row) for row in tx.execute(select(follows.c.repo, follows.c.number))}


def outdated_follows(tx: Connection, limit: int, *, but_in: Collection[str]) -> list[Follow]:
    """Return some of the follows whose item has had its status computed since they were saved."""
    return _follows(tx, follows.c.outdated & follows.c.place.not_in(but_in), limit)


def follow_places(tx: Connection, repos: Collection[str]) -> list[tuple[str, str]]:
    """Return each conversation that follows an item of one of these repositories, with the repository."""
    query = select(follows.c.place, follows.c.repo).where(follows.c.repo.in_(repos))
    return [(place, repo) for place, repo in tx.execute(query.distinct())]


def follow(tx: Connection, follow: Follow, *, outdated: bool = False) -> None:
    put(
        tx,
        follows,
        [(follow.conversation_id, *follow.ref, follow.card, follow.seq, follow.shown, outdated)],
        existing="replace",
    )


def unfollow(tx: Connection, conversation_id: str, ref: Ref) -> bool:
    return _remove(tx, follows, conversation_id, ref)


def end_follow_of(tx: Connection, card: str) -> None:
    tx.execute(delete(follows).filter_by(card=card))


def snoozed(tx: Connection, conversation_id: str) -> dict[Ref, Snooze]:
    rows = tx.execute(select(snoozes).filter_by(place=conversation_id))
    return {Ref(r.repo, r.number): Snooze(r.by_name, r.until, r.last_human_at) for r in rows}


def snooze(tx: Connection, conversation_id: str, ref: Ref, snooze: Snooze) -> None:
    put(
        tx,
        snoozes,
        [(conversation_id, *ref, snooze.by, to_epoch(snooze.until), to_epoch(snooze.last_human_at))],
        existing="replace",
    )


def unsnooze(tx: Connection, conversation_id: str, ref: Ref) -> bool:
    return _remove(tx, snoozes, conversation_id, ref)


def rename_repos(tx: Connection, aliases: Mapping[str, str]) -> None:
    for table in (follows, snoozes, corrections, notices):
        twin = table.alias()
        rest_of_key = [column.name for column in table.primary_key if column.name != "repo"]
        for old, new in aliases.items():
            taken = select(twin).filter_by(repo=new, **{name: table.c[name] for name in rest_of_key}).exists()
            tx.execute(delete(table).where(table.c.repo == old, taken))
            tx.execute(update(table).filter_by(repo=old).values(repo=new))


def _follows(tx: Connection, condition: ColumnElement[bool], limit: int | None = None) -> list[Follow]:
    rows = tx.execute(select(follows).where(condition).limit(limit))
    return [Follow(r.place, Ref(r.repo, r.number), r.card, r.seq, r.shown) for r in rows]


def _remove(tx: Connection, table: Table, conversation_id: str, ref: Ref) -> bool:
    return bool(tx.execute(delete(table).filter_by(place=conversation_id, **ref._asdict())).rowcount)


def channel_moves(tx: Connection) -> dict[str, str]:
    return dict(tx.execute(select(moved_channels.c.old, moved_channels.c.new)).all())


def move_channel(tx: Connection, old: str, new: str) -> None:
    """Move a channel's subscription, follows, snoozes and posts. What was set under the new id is kept."""
    tx.execute(update(moved_channels).filter_by(new=old).values(new=new))
    put(tx, moved_channels, [(old, new)], existing="replace")
    saved = subscriptions(tx)
    unsubscribe(tx, old)
    if old in saved and new not in saved:
        subscribe(tx, saved[old].model_copy(update={"channel": new}))
    for table in (follows, snoozes):
        twin = table.alias()
        taken = select(twin).filter_by(place=new, repo=table.c.repo, number=table.c.number).exists()
        tx.execute(delete(table).where(table.c.place == old, taken))
        tx.execute(update(table).filter_by(place=old).values(place=new))
    tx.execute(update(outbox).filter_by(channel=old).values(channel=new))
