"""Stores when an archive was last asked about an item."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from bot.model import Ref
from bot.store.bulk import put
from bot.store.schema import lookups, to_epoch


class Lookup(NamedTuple):
    at: datetime
    bookmark: Mapping[str, Any]


def last(tx: Connection, via: str, ref: Ref) -> Lookup | None:
    row = tx.execute(select(lookups.c.at, lookups.c.bookmark).filter_by(via=via, **ref._asdict())).first()
    return Lookup(row.at, json.loads(row.bookmark)) if row else None


def save(tx: Connection, via: str, ref: Ref, lookup: Lookup) -> None:
    put(tx, lookups, [(via, *ref, to_epoch(lookup.at), json.dumps(lookup.bookmark))], existing="replace")
