"""Follows a channel to its new id, which Slack gives it when it is shared with another workspace."""

from sqlalchemy import Connection, delete, select, update

from bot.store import preferences
from bot.store.bulk import put
from bot.store.schema import follows, moved_channels, outbox, snoozes


def all_moves(tx: Connection) -> dict[str, str]:
    return dict(tx.execute(select(moved_channels.c.old, moved_channels.c.new)).all())


def move(tx: Connection, old: str, new: str) -> None:
    """Move a channel's subscription, follows, snoozes and posts. What was set under the new id is kept."""
    tx.execute(update(moved_channels).filter_by(new=old).values(new=new))
    put(tx, moved_channels, [(old, new)], existing="replace")
    subscriptions = preferences.subscriptions(tx)
    preferences.unsubscribe(tx, old)
    if old in subscriptions and new not in subscriptions:
        preferences.subscribe(tx, subscriptions[old].model_copy(update={"channel": new}))
    for table in (follows, snoozes):
        twin = table.alias()
        taken = select(twin).filter_by(place=new, repo=table.c.repo, number=table.c.number).exists()
        tx.execute(delete(table).where(table.c.place == old, taken))
        tx.execute(update(table).filter_by(place=old).values(place=new))
    tx.execute(update(outbox).filter_by(channel=old).values(channel=new))
