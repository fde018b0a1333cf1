"""Stores what a repository's history shows: its bots, who can merge, its templates and its branches."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from sqlalchemy import Connection, delete, false, func, select

from bot.model import Account, Event, Kind, Ref
from bot.review import COMPARED_TEXT_CHARS
from bot.store.bulk import fetch, put
from bot.store.schema import accounts, branches, events, from_epoch, mergers, outdated, templates
from bot.verbs import Verb

_RECENT_ITEMS = 500
_DESCRIPTION_CHARS = 3000


def accounts_of(tx: Connection, repo: str) -> list[Account]:
    rows = fetch(tx, "SELECT login, is_bot, why FROM accounts WHERE repo = ?", (repo,))
    return sorted(Account(login, bool(is_bot), why) for login, is_bot, why in rows)


def save_accounts(tx: Connection, repo: str, found: Sequence[Account]) -> None:
    """Replace a repository's accounts. If that changes who is a bot, mark the items they wrote on."""
    before = accounts_of(tx, repo)
    if list(found) == before:
        return
    changed = {(a.login, a.is_bot) for a in found} ^ {(a.login, a.is_bot) for a in before}
    tx.execute(delete(accounts).filter_by(repo=repo))
    put(tx, accounts, [(repo, *account) for account in found])
    logins = {login for login, _ in changed}
    wrote_on = select(events.c.number).where(events.c.repo == repo, func.lower(events.c.actor).in_(logins))
    put(tx, outdated, [(repo, number) for number in tx.scalars(wrote_on.distinct())], existing="keep")


def clear_accounts(tx: Connection) -> None:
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


def mergers_of(tx: Connection, repo: str) -> frozenset[str]:
    return frozenset(login for (login,) in fetch(tx, "SELECT login FROM mergers WHERE repo = ?", (repo,)))


def add_mergers(tx: Connection, new_events: Iterable[Event]) -> None:
    """Store each new merger, and mark the items on which their write access was in doubt."""
    by_repo: dict[str, set[str]] = {}
    for event in new_events:
        if event.verb is Verb.MERGED and event.actor:
            by_repo.setdefault(event.ref.repo, set()).add(event.actor.lower())
    for repo, logins in by_repo.items():
        if new := logins - mergers_of(tx, repo):
            put(tx, mergers, [(repo, login) for login in new])
            in_doubt = (events.c.can_merge == false()) | (events.c.verb == Verb.APPROVED.value)
            query = select(events.c.number).where(
                events.c.repo == repo, in_doubt, func.lower(events.c.actor).in_(new)
            )
            put(tx, outdated, [(repo, number) for number in tx.scalars(query.distinct())], existing="keep")


def templates_of(tx: Connection, repo: str) -> frozenset[str]:
    rows = fetch(tx, "SELECT lines FROM templates WHERE repo = ?", (repo,))
    return frozenset(key for (lines,) in rows for key in lines.split())


def save_templates(tx: Connection, repo: str, keys: Collection[str]) -> None:
    put(tx, templates, [(repo, " ".join(sorted(keys)))], existing="replace")


def add_branches(tx: Connection, new_events: Iterable[Event]) -> list[tuple[str, int, int]]:
    """Store the branches that events name. Return each new repository, number and the number of its base."""
    stacked = []
    for event in new_events:
        if event.verb in (Verb.BASE_SEEN, Verb.HEAD_SEEN) and event.text:
            (repo, number), is_head = event.ref, event.verb is Verb.HEAD_SEEN
            put(tx, branches, [(repo, event.text, is_head, number)], existing="keep")
            others = select(branches.c.number).filter_by(repo=repo, name=event.text, is_head=not is_head)
            stacked += [(repo, n, number) if is_head else (repo, number, n) for n in tx.scalars(others)]
    return stacked
