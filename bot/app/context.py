"""The Context: what every job needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bot.app.clients import Clients
from bot.clock import Clock, SharedWait
from bot.config.settings import Config
from bot.model import SourceState
from bot.names import with_renames
from bot.review import Rules
from bot.store import github, preferences, sources
from bot.store.database import Database
from bot.store.versions import DerivedVersions


@dataclass(slots=True)
class CurrentVersions:
    """Holds the versions and aliases, so that every copy of a Context sees a rename that GitHub reports."""

    value: DerivedVersions


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    clock: Clock
    db: Database
    rules: Rules
    clients: Clients
    current: CurrentVersions
    github_wait: SharedWait

    @property
    def versions(self) -> DerivedVersions:
        return self.current.value

    @property
    def aliases(self) -> Mapping[str, str]:
        """Return the name that each repository is stored under, for each of its other names."""
        return self.versions.aliases

    def load_renames(self) -> None:
        """Add to the config's aliases the renames that GitHub has told any process of."""
        if self.config.rules is not None:
            configured = {repo for source in self.config.sources for repo in source.repos}
            with self.db.read() as tx:
                aliases = with_renames(self.config.rules.aliases, github.renames(tx), configured)
            self.current.value = self.versions._replace(aliases=aliases)

    def with_new_github_wait(self) -> "Context":
        """Return the context for one answer or one round of posts, whose parts share a wait for GitHub."""
        return replace(self, github_wait=SharedWait(self.clock))

    def current_config(self, tx: Connection) -> Config:
        """Return the config with today's channel ids, for anything that names a channel."""
        return self.config.with_channels_moved(preferences.channel_moves(tx))

    def source_states(self, tx: Connection) -> list[SourceState]:
        """Return each configured source's state. A process with a newer config may have renamed its row."""
        states = sources.states(tx)
        return [states.get(s.label) or SourceState(0, s.label, s.is_private, {}) for s in self.config.sources]

    def waiting_at_most(self, seconds: float) -> "Context":
        """Return the context with a shorter wait for the write lock."""
        return replace(self, db=self.db.waiting_at_most(seconds))

    def names_of(self, repo: str) -> list[str]:
        """Return a repository's name, then its other names."""
        return [repo, *(old for old, new in self.aliases.items() if new == repo)]
