"""The Context: what every job needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bot.app.clients import Clients
from bot.clock import Clock
from bot.config.settings import Config
from bot.model import SourceState
from bot.review import Rules
from bot.store import channel_moves, sources
from bot.store.database import Database
from bot.store.versions import DerivedVersions


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    clock: Clock
    db: Database
    rules: Rules
    versions: DerivedVersions  # of this release and this config
    clients: Clients

    @property
    def aliases(self) -> Mapping[str, str]:
        return self.versions.aliases

    def current_config(self, tx: Connection) -> Config:
        """Return the config with today's channel ids, for anything that names a channel."""
        return self.config.with_channels_moved(channel_moves.all_moves(tx))

    def source_states(self, tx: Connection) -> list[SourceState]:
        """Return each configured source's state. A process with a newer config may have renamed its row."""
        states = sources.states(tx)
        return [states.get(s.label) or SourceState(0, s.label, s.is_private, {}) for s in self.config.sources]

    def waiting_at_most(self, seconds: float) -> "Context":
        """Return the context with a shorter wait for the write lock."""
        return replace(self, db=self.db.waiting_at_most(seconds))

    def names_of(self, repo: str) -> list[str]:
        """Return a repository's name, then its former names."""
        return [repo, *(old for old, new in self.aliases.items() if new == repo)]
