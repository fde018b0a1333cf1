"""Stores what people set from Slack: subscriptions, logins, follows, snoozes, turns and claims.

A conversation id (the `place` column) is a channel's id, or a user's for their DM. When Slack changes a
channel's id, all of this moves to the new one.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, select, update

from bot.digest.hidden import Snooze
from bot.model import Correction, Ref, Turn
from bot.store.bulk import put
from bot.store.schema import (
    channels,
    corrections,
    follows,
    moved_channels,
    outbox,
    outdated,
    people,
    snoozes,
    to_epoch,
)
from bot.subscription import Subscription
from bot.times.schedule import Schedule

_TURN = ""  # the `claimant` of the one row that sets an item's turn


class Person(NamedTuple):
    user: str
    login: str
    daily: Schedule | None = None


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


def people_by_user(tx: Connection) -> dict[str, Person]:
    return {
        user: Person(user, login, Schedule(cron, timezone) if cron else None)
        for user, login, cron, timezone in tx.execute(select(people))
    }


def save_person(tx: Connection, person: Person) -> None:
    daily = (person.daily.cron, person.daily.timezone) if person.daily else (None, None)
    put(tx, people, [(person.user, person.login, *daily)], existing="replace")


def delete_person(tx: Connection, user: str) -> None:
    tx.execute(delete(people).filter_by(user_id=user))


def followed(tx: Connection, conversation_id: str) -> list[Follow]:
    return _follows(tx, follows.c.place == conversation_id)


def followed_refs(tx: Connection) -> set[Ref]:
    return {Ref(*row) for row in tx.execute(select(follows.c.repo, follows.c.number))}


def outdated_follows(tx: Connection, limit: int) -> list[Follow]:
    """Return some of the follows whose item has had its status computed since they were saved."""
    return _follows(tx, follows.c.outdated, limit)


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
    for table, owner in ((follows, "place"), (snoozes, "place"), (corrections, "claimant")):
        twin = table.alias()
        for old, new in aliases.items():
            same_key = select(twin).filter_by(repo=new, number=table.c.number)
            taken = same_key.where(twin.c[owner] == table.c[owner]).exists()
            tx.execute(delete(table).where(table.c.repo == old, taken))
            tx.execute(update(table).filter_by(repo=old).values(repo=new))


def _follows(tx: Connection, condition: ColumnElement[bool], limit: int | None = None) -> list[Follow]:
    rows = tx.execute(select(follows).where(condition).limit(limit))
    return [Follow(r.place, Ref(r.repo, r.number), r.card, r.seq, r.shown) for r in rows]


def _remove(tx: Connection, table: Table, conversation_id: str, ref: Ref) -> bool:
    return bool(tx.execute(delete(table).filter_by(place=conversation_id, **ref._asdict())).rowcount)


def corrections_of(tx: Connection, repo: str, numbers: Collection[int]) -> dict[int, list[Correction]]:
    found: dict[int, list[Correction]] = {}
    query = select(corrections).where(corrections.c.repo == repo, corrections.c.number.in_(numbers))
    for row in tx.execute(query):
        turn = Turn(row.turn) if row.turn else None
        found.setdefault(row.number, []).append(Correction(row.user_id, row.by_name, row.at, turn, row.login))
    return found


def save_correction(tx: Connection, ref: Ref, correction: Correction) -> None:
    """Store a correction, in place of the item's last change of turn or this user's last claim."""
    claimant = correction.user if correction.is_claim else _TURN
    turn = correction.turn and correction.turn.value
    row = (*ref, claimant, correction.user, correction.by, to_epoch(correction.at), turn, correction.login)
    put(tx, corrections, [row], existing="replace")
    put(tx, outdated, [tuple(ref)], existing="keep")


def remove_correction(tx: Connection, ref: Ref, correction: Correction) -> None:
    claimant = correction.user if correction.is_claim else _TURN
    tx.execute(delete(corrections).filter_by(claimant=claimant, **ref._asdict()))
    put(tx, outdated, [tuple(ref)], existing="keep")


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
