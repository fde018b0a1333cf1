"""Stores who has merged in each repository. GitHub shows an organisation's private member as an outsider."""

from collections.abc import Iterable

from sqlalchemy import Connection, false, func, select

from bot.model import Event, Verb
from bot.store.bulk import fetch, put
from bot.store.schema import events, mergers, outdated


def of_repo(tx: Connection, repo: str) -> frozenset[str]:
    return frozenset(login for (login,) in fetch(tx, "SELECT login FROM mergers WHERE repo = ?", (repo,)))


def add(tx: Connection, new_events: Iterable[Event]) -> None:
    """Store each new merger, and mark the items on which their write access was in doubt."""
    by_repo: dict[str, set[str]] = {}
    for event in new_events:
        if event.verb is Verb.MERGED and event.actor:
            by_repo.setdefault(event.ref.repo, set()).add(event.actor.lower())
    for repo, logins in by_repo.items():
        if new := logins - of_repo(tx, repo):
            put(tx, mergers, [(repo, login) for login in new])
            in_doubt = (events.c.can_merge == false()) | (events.c.verb == Verb.APPROVED.value)
            query = select(events.c.number).where(
                events.c.repo == repo, in_doubt, func.lower(events.c.actor).in_(new)
            )
            put(tx, outdated, [(repo, number) for number in tx.scalars(query.distinct())], existing="keep")
