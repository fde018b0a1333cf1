"""Stores the versions and rules that the events and statuses were derived with."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store.bulk import put
from bot.store.schema import derivation


class DerivedVersions(NamedTuple):
    parser: int
    review: int
    aliases: Mapping[str, str]
    rules: str  # the config's [rules], as JSON

    def parses_like(self, other: "DerivedVersions") -> bool:
        return (self.parser, self.aliases) == (other.parser, other.aliases)


def get(tx: Connection) -> DerivedVersions | None:
    row = tx.execute(select(derivation)).first()
    return DerivedVersions._make([*json.loads(row.versions), row.rules]) if row else None


def save(tx: Connection, current: DerivedVersions) -> None:
    tx.execute(delete(derivation))
    put(tx, derivation, [(json.dumps([current.parser, current.review, current.aliases]), current.rules)])
