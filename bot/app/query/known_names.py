"""Loads the names that a typed word may be: repositories, logins and components."""

import re

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.commands.selection import KnownNames
from bot.store import status_cache

_ITEMS_READ = 1000
_MAX_NUMBERS = 10


def known_names(tx: Connection, audience: Audience, text: str = "") -> KnownNames:
    """Return the names in the latest items, and which of a text's numbers are items that may be seen."""
    typed = [int(number) for number in re.findall(r"(?<![0-9])[0-9]{1,9}(?![0-9])", text)[:_MAX_NUMBERS]]
    numbers = [
        n
        for n in typed
        if f"#{n}" in text or any(r.repo in audience.visible for r in status_cache.numbered(tx, n))
    ]
    return KnownNames.of(
        audience.visible, status_cache.latest(tx, audience.repos, _ITEMS_READ, issues=True), numbers
    )
