"""Stores the parser version and rules that the events and statuses were derived with."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store.bulk import put
from bot.store.schema import derivation


class DerivedVersions(NamedTuple):
    versions: str
    rules: str  # the config's [rules], as JSON


def get(tx: Connection) -> DerivedVersions | None:
    row = tx.execute(select(derivation)).first()
    return DerivedVersions(*row) if row else None


def save(tx: Connection, current: DerivedVersions) -> None:
    tx.execute(delete(derivation))
    put(tx, derivation, [tuple(current)])
