"""Stores which lines of a repository's descriptions are a template's or a tool's."""

from collections.abc import Collection

from sqlalchemy import Connection

from bot.store.bulk import fetch, put
from bot.store.schema import templates


def of_repo(tx: Connection, repo: str) -> frozenset[str]:
    rows = fetch(tx, "SELECT lines FROM templates WHERE repo = ?", (repo,))
    return frozenset(key for (lines,) in rows for key in lines.split())


def save(tx: Connection, repo: str, keys: Collection[str]) -> None:
    put(tx, templates, [(repo, " ".join(sorted(keys)))], existing="replace")
