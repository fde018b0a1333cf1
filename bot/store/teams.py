"""Stores each team's members, as the config lists them and as GitHub last showed them."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store.bulk import fetch, put
from bot.store.schema import from_epoch, items, outdated, teams, to_epoch


class Team(NamedTuple):
    """Names and logins are in lower case."""

    in_config: frozenset[str] = frozenset()
    on_github: frozenset[str] = frozenset()
    asked_at: datetime | None = None
    error: str | None = None  # why GitHub showed no members

    @property
    def members(self) -> frozenset[str]:
        return self.on_github or self.in_config


def all_teams(tx: Connection) -> dict[str, Team]:
    rows = fetch(tx, "SELECT name, in_config, on_github, asked_at, error FROM teams", ())
    return {
        name: Team(_logins(in_config), _logins(on_github), from_epoch(asked_at), error)
        for name, in_config, on_github, asked_at, error in rows
    }


def members(tx: Connection) -> dict[str, frozenset[str]]:
    """Return the members of each team that has any."""
    return {name: team.members for name, team in all_teams(tx).items() if team.members}


@lru_cache(maxsize=4096)  # Every batch of statuses reads all teams.
def _logins(text: str) -> frozenset[str]:
    return frozenset(text.split())


def save(tx: Connection, changed: Mapping[str, Team]) -> None:
    """Replace or, for an empty `Team`, delete these. Mark the items that a change of members bears on."""
    before, moved = all_teams(tx), set()
    for name, team in changed.items():
        if difference := team.members ^ before.get(name, Team()).members:
            moved |= {name, *difference}
        tx.execute(delete(teams).filter_by(name=name))
        if team != Team():
            lists = (" ".join(sorted(logins)) for logins in (team.in_config, team.on_github))
            put(tx, teams, [(name, *lists, to_epoch(team.asked_at), team.error)])
    if moved:
        rows = tx.execute(select(items.c.repo, items.c.number, items.c.people))
        refs = [(repo, number) for repo, number, people in rows if moved.intersection(people.split())]
        put(tx, outdated, refs, existing="keep")


def requested(tx: Connection) -> set[str]:
    """Return the teams whose review is awaited."""
    query = select(items.c.people).where(items.c.requested, items.c.people.contains("/"))
    return {name for people in tx.scalars(query) for name in people.split() if "/" in name}
