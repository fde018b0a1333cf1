"""Stores a language model's replies by what it was asked, and counts its use by the day."""

from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from bot.store.bulk import put
from bot.store.schema import model_replies, model_usage, to_epoch


class ModelUsage(NamedTuple):
    calls: int = 0
    replies: int = 0  # that could be read
    tokens: int = 0
    kept: int = 0  # sentences
    dropped: int = 0


def get(tx: Connection, key: str) -> str | None:
    reply: str | None = tx.scalar(select(model_replies.c.reply).filter_by(key=key))
    return reply


def save(tx: Connection, key: str, reply: str, now: datetime) -> None:
    put(tx, model_replies, [(key, reply, to_epoch(now))], existing="replace")


def prune(tx: Connection, before: datetime) -> None:
    tx.execute(delete(model_replies).where(model_replies.c.at < before))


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
