"""Stores which accounts behave as bots, and loads the events by which that is judged."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sqlalchemy import Connection, delete, func, select

from bot.model import Account, Event, Kind, Ref, Verb
from bot.review import COMPARED_TEXT_CHARS
from bot.store.bulk import fetch, put
from bot.store.schema import accounts, events, from_epoch, outdated

_RECENT_ITEMS = 500
_DESCRIPTION_CHARS = 3000


def of_repo(tx: Connection, repo: str) -> list[Account]:
    rows = fetch(tx, "SELECT login, is_bot, why FROM accounts WHERE repo = ?", (repo,))
    return sorted(Account(login, bool(is_bot), why) for login, is_bot, why in rows)


def save(tx: Connection, repo: str, found: Sequence[Account]) -> None:
    """Replace a repository's accounts. If that changes who is a bot, mark the items they wrote on."""
    before = of_repo(tx, repo)
    if list(found) == before:
        return
    changed = {(a.login, a.is_bot) for a in found} ^ {(a.login, a.is_bot) for a in before}
    tx.execute(delete(accounts).filter_by(repo=repo))
    put(tx, accounts, [(repo, *account) for account in found])
    logins = {login for login, _ in changed}
    wrote_on = select(events.c.number).where(events.c.repo == repo, func.lower(events.c.actor).in_(logins))
    put(tx, outdated, [(repo, number) for number in tx.scalars(wrote_on.distinct())], existing="keep")


def clear(tx: Connection) -> None:
    tx.execute(delete(accounts))


def recent_items(tx: Connection, repo: str) -> Iterator[list[Event]]:
    """Yield the openings and comments of the items with the highest numbers, with their texts cut short."""
    length = f"CASE WHEN verb = '{Verb.OPENED}' THEN {_DESCRIPTION_CHARS} ELSE {COMPARED_TEXT_CHARS} END"
    query = f"""
        SELECT number, verb, actor, at, substr(text, 1, {length}) FROM events
        WHERE repo = ? AND kind = ? AND verb IN (?, ?, ?) AND number IN
            (SELECT DISTINCT number FROM events WHERE repo = ? ORDER BY number DESC LIMIT {_RECENT_ITEMS})
        ORDER BY number
    """
    verbs = (Verb.OPENED, Verb.COMMENTED, Verb.CODE_COMMENTED)
    rows = fetch(tx, query, (repo, Kind.PULL.value, *map(str, verbs), repo))
    for number, group in groupby(rows, lambda row: row[0]):
        ref = Ref(repo, number)
        yield [
            Event(ref, Kind.PULL, Verb(v), actor, from_epoch(at), text=text)
            for _, v, actor, at, text in group
        ]


def logins(tx: Connection, repos: Collection[str]) -> set[str]:
    """Return everybody who has acted in these repositories."""
    query = select(events.c.actor).where(events.c.repo.in_(repos), events.c.actor.is_not(None))
    return set(tx.scalars(query.distinct()))
