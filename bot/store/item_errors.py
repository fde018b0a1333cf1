"""Stores the items whose status could not be computed, or has mail from the future."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from bot.model import Ref
from bot.store.bulk import put, run
from bot.store.schema import item_errors


def save(tx: Connection, computed: Collection[Ref], errors: Mapping[Ref, str | None]) -> None:
    """Replace the errors of the items that were just computed."""
    if mended := all_errors(tx).keys() & computed:
        run(tx, "DELETE FROM item_errors WHERE repo = ? AND number = ?", list(map(tuple, mended)))
    put(tx, item_errors, [(*ref, error) for ref, error in errors.items()])


def all_errors(tx: Connection) -> dict[Ref, str | None]:
    """Return each item's error, which is None if only a date is wrong."""
    return {Ref(repo, number): error for repo, number, error in tx.execute(select(item_errors))}


def failed(tx: Connection) -> dict[Ref, str]:
    return {ref: error for ref, error in sorted(all_errors(tx).items()) if error}


def mark_outdated(tx: Connection) -> None:
    run(tx, "INSERT INTO unjudged SELECT repo, number FROM item_errors WHERE true ON CONFLICT DO NOTHING", ())
