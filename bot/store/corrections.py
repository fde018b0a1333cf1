"""Stores what people said in Slack about who has an item: turns, assignments, claims and declines."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, delete, select

from bot.model import Correction, CorrectionKind, Ref, Turn
from bot.store.bulk import put
from bot.store.schema import corrections, outdated, to_epoch


def of_items(tx: Connection, repo: str, numbers: Collection[int]) -> dict[int, list[Correction]]:
    found: dict[int, list[Correction]] = {}
    query = select(corrections).where(corrections.c.repo == repo, corrections.c.number.in_(numbers))
    for row in tx.execute(query):
        found.setdefault(row.number, []).append(_correction(row))
    return found


def of_item(tx: Connection, ref: Ref) -> list[Correction]:
    return of_items(tx, ref.repo, [ref.number]).get(ref.number, [])


def without_a_login(tx: Connection, user: str) -> list[tuple[Ref, Correction]]:
    """Return those that are about a member whose login was not known."""
    rows = tx.execute(select(corrections).filter_by(login=None))
    found = ((Ref(row.repo, row.number), _correction(row)) for row in rows)
    return [(ref, correction) for ref, correction in found if correction.member == user]


def save(tx: Connection, ref: Ref, correction: Correction) -> None:
    """Store a correction, in place of the last one of its kind."""
    row = (
        *ref,
        _slot(correction),
        correction.user,
        correction.by,
        to_epoch(correction.at),
        correction.turn and correction.turn.value,
        correction.login,
        correction.assignee,
        correction.assignee_user,
        correction.declines,
    )
    put(tx, corrections, [row], existing="replace")
    put(tx, outdated, [tuple(ref)], existing="keep")


def remove(tx: Connection, ref: Ref, correction: Correction) -> None:
    tx.execute(delete(corrections).filter_by(claimant=_slot(correction), **ref._asdict()))
    put(tx, outdated, [tuple(ref)], existing="keep")


def _slot(correction: Correction) -> str:
    """Return its key in an item, which has one turn, one assignment, and anybody's claim or decline."""
    return {
        CorrectionKind.TURN: "",
        CorrectionKind.ASSIGNMENT: "assignment",
        CorrectionKind.CLAIM: correction.user,
        CorrectionKind.DECLINE: f"decline:{correction.user}",
    }[correction.kind]


def _correction(row: Row[Any]) -> Correction:
    turn = Turn(row.turn) if row.turn else None
    return Correction(
        row.user_id, row.by_name, row.at, turn, row.login, row.assignee, row.assignee_user, row.declines
    )
