"""Stores the turns that people set from Slack, and their claims. A rebuild keeps them."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from bot.model import Correction, Ref, Turn
from bot.store.bulk import put
from bot.store.schema import corrections, outdated, to_epoch

_TURN = ""  # the `claimant` of the one row that sets an item's turn


def by_number(tx: Connection, repo: str, numbers: Collection[int]) -> dict[int, list[Correction]]:
    found: dict[int, list[Correction]] = {}
    query = select(corrections).where(corrections.c.repo == repo, corrections.c.number.in_(numbers))
    for row in tx.execute(query):
        turn = Turn(row.turn) if row.turn else None
        found.setdefault(row.number, []).append(Correction(row.user_id, row.by_name, row.at, turn, row.login))
    return found


def save(tx: Connection, ref: Ref, correction: Correction) -> None:
    """Store a correction, in place of the item's last change of turn or this user's last claim."""
    claimant = correction.user if correction.is_claim else _TURN
    turn = correction.turn and correction.turn.value
    row = (*ref, claimant, correction.user, correction.by, to_epoch(correction.at), turn, correction.login)
    put(tx, corrections, [row], existing="replace")
    put(tx, outdated, [tuple(ref)], existing="keep")


def remove(tx: Connection, ref: Ref, correction: Correction) -> None:
    claimant = correction.user if correction.is_claim else _TURN
    tx.execute(delete(corrections).filter_by(claimant=claimant, **ref._asdict()))
    put(tx, outdated, [tuple(ref)], existing="keep")
