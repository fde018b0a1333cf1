"""Stores pull requests' branches, to find those that are based on another."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from bot.model import Event, Verb
from bot.store.bulk import put
from bot.store.schema import branches


def add(tx: Connection, new_events: Iterable[Event]) -> list[tuple[str, int, int]]:
    """Store the branches that events name. Return each new repository, number and the number of its base."""
    stacked = []
    for event in new_events:
        if event.verb in (Verb.BASE_SEEN, Verb.HEAD_SEEN) and event.text:
            (repo, number), is_head = event.ref, event.verb is Verb.HEAD_SEEN
            put(tx, branches, [(repo, event.text, is_head, number)], existing="keep")
            others = select(branches.c.number).filter_by(repo=repo, name=event.text, is_head=not is_head)
            stacked += [(repo, n, number) if is_head else (repo, number, n) for n in tx.scalars(others)]
    return stacked
