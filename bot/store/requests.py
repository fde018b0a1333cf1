"""Stores the ids of the Slack requests that were answered, since Slack may deliver one several times."""

from datetime import datetime

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import requests


def claim(tx: Connection, id_: str, now: datetime) -> bool:
    """Record a request, and return whether it is new."""
    if tx.scalar(select(requests.c.id).filter_by(id=id_)):
        return False
    tx.execute(insert(requests).values(id=id_, at=now))
    return True


def prune(tx: Connection, before: datetime) -> None:
    tx.execute(delete(requests).where(requests.c.at < before))
