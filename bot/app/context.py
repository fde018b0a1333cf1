"""The Context: what every job needs."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.app.clients import Clients
from bot.clock import Clock
from bot.config.settings import Config
from bot.review import Rules
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    clock: Clock
    db: Database
    rules: Rules
    aliases: Mapping[str, str]
    clients: Clients

    def names_of(self, repo: str) -> list[str]:
        """Return a repository's name, then its former names."""
        return [repo, *(old for old, new in self.aliases.items() if new == repo)]
