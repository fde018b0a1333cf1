"""Stores a language model's replies by what it was asked, and counts its use by the day."""

import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from bot.model import Ref
from bot.store.bulk import put
from bot.store.schema import model_replies, model_usage, outdated, to_epoch

_UNANSWERED = ""


class ModelUsage(NamedTuple):
    calls: int = 0
    replies: int = 0  # that could be read
    tokens: int = 0
    kept: int = 0  # quotes
    dropped: int = 0


def replies_of(tx: Connection, repo: str, numbers: Collection[int]) -> dict[int, dict[str, str]]:
    """Return each item's replies by their keys. Older ones serve a digest of an earlier period."""
    found: dict[int, dict[str, str]] = {}
    query = select(model_replies).filter_by(repo=repo).where(model_replies.c.number.in_(numbers))
    for row in tx.execute(query.where(model_replies.c.reply != _UNANSWERED)):
        found.setdefault(row.number, {})[row.key] = row.reply
    return found


def unanswered(tx: Connection) -> dict[Ref, datetime]:
    """Return when each item was last sent, if the server then failed."""
    rows = tx.execute(select(model_replies).filter_by(reply=_UNANSWERED))
    return {Ref(row.repo, row.number): row.at for row in rows}


def note_call(tx: Connection, ref: Ref, key: str, now: datetime) -> None:
    tx.execute(delete(model_replies).filter_by(reply=_UNANSWERED, **ref._asdict()))
    put(tx, model_replies, [(key, _UNANSWERED, to_epoch(now), *ref)], existing="keep")


def save(tx: Connection, ref: Ref, key: str, reply: Mapping[str, Any], now: datetime) -> None:
    """Store a reply, and have the item's status and its followed cards made again."""
    put(tx, model_replies, [(key, json.dumps(reply), to_epoch(now), *ref)], existing="replace")
    put(tx, outdated, [tuple(ref)], existing="keep")


def prune(tx: Connection, before: datetime) -> None:
    """Delete old replies. A status that rested on one is computed again."""
    is_old = model_replies.c.at < before
    refs = tx.execute(select(model_replies.c.repo, model_replies.c.number).where(is_old))
    put(tx, outdated, [(repo, number) for repo, number in refs if repo], existing="keep")
    tx.execute(delete(model_replies).where(is_old))


def count(tx: Connection, usage: ModelUsage, now: datetime) -> None:
    put(tx, model_usage, [(_day(now), *ModelUsage())], existing="keep")
    sums = {name: model_usage.c[name] + value for name, value in usage._asdict().items()}
    tx.execute(update(model_usage).filter_by(day=_day(now)).values(sums))


def calls_today(tx: Connection, now: datetime) -> int:
    return tx.scalar(select(model_usage.c.calls).filter_by(day=_day(now))) or 0


def usage_in_all(tx: Connection) -> ModelUsage:
    sums = tx.execute(select(*(func.sum(model_usage.c[name]) for name in ModelUsage._fields))).one()
    return ModelUsage(*(int(value or 0) for value in sums))


def _day(now: datetime) -> str:
    return now.astimezone(UTC).date().isoformat()
