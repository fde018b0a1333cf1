"""Stores the versions and rules that the events and statuses were derived with."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.model import ModelOptions
from bot.store.bulk import put
from bot.store.schema import derivation


class DerivedVersions(NamedTuple):
    parser: int
    review: int
    aliases: Mapping[str, str]
    rules: str  # the config's [rules], as JSON
    site: str = ""  # the GitHub Enterprise server whose mail is read
    turn_model: ModelOptions | None = None  # the language model that reads turns

    def parses_like(self, other: "DerivedVersions") -> bool:
        return (self.parser, self.aliases, self.site) == (other.parser, other.aliases, other.site)


def get(tx: Connection) -> DerivedVersions | None:
    row = tx.execute(select(derivation)).first()
    if row is None:
        return None
    parser, review, aliases, *rest = json.loads(row.versions)
    saved = DerivedVersions(parser, review, aliases, row.rules, *rest)
    return saved._replace(turn_model=ModelOptions(*saved.turn_model)) if saved.turn_model else saved


def save(tx: Connection, current: DerivedVersions) -> None:
    tx.execute(delete(derivation))
    saved = json.dumps([current.parser, current.review, current.aliases, current.site, current.turn_model])
    put(tx, derivation, [(saved, current.rules)])
