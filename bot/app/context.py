"""The Context: what every job needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bot.app.clients import Clients
from bot.app.source_list import SourceList
from bot.clock import Clock, SharedWait
from bot.config.settings import Config, SourceSettings
from bot.model import SourceState
from bot.names import with_renames
from bot.review import Rules
from bot.sources.base import RepoListing
from bot.store import github, preferences, sources
from bot.store.database import Database
from bot.store.versions import DerivedVersions


@dataclass(slots=True)
class Current:
    """What GitHub can change while the bot runs. Every copy of a Context shares it."""

    versions: DerivedVersions  # with the aliases of renamed repositories
    sources: SourceList


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    clock: Clock
    db: Database
    rules: Rules
    clients: Clients
    current: Current
    github_wait: SharedWait

    @property
    def versions(self) -> DerivedVersions:
        return self.current.versions

    @property
    def aliases(self) -> Mapping[str, str]:
        """Return the name that each repository is stored under, for each of its other names."""
        return self.versions.aliases

    @property
    def sources(self) -> SourceList:
        return self.current.sources

    def reload_repos(self) -> None:
        """Take in the repositories that wildcards have found, and the renames, as any process stored them."""
        if self.config.rules is None:
            return
        with self.db.read() as tx:
            renames = github.renames(tx)
            states = [(one, sources.state(tx, one.label)) for one in self.config.sources if one.wildcard]
        listings = {
            one.label: RepoListing(**state.bookmark)
            for one, state in states
            if state and state.location == one.location
        }
        if listings != self.sources.listings:
            self.current.sources = SourceList(self.config.sources, listings)
        aliases = with_renames(self.config.rules.aliases, renames, self.sources.by_repo.keys())
        self.current.versions = self.versions._replace(aliases=aliases)

    def github_source(self, repo: str) -> SourceSettings | None:
        """Return the source that polls GitHub for a repository, under any of its names."""
        return next(filter(None, map(self.sources.by_repo.get, self.names_of(repo))), None)

    def with_new_github_wait(self) -> "Context":
        """Return the context for one answer or one round of posts, whose parts share a wait for GitHub."""
        return replace(self, github_wait=SharedWait(self.clock))

    def current_config(self, tx: Connection) -> Config:
        """Return the config with today's channel ids, for anything that names a channel."""
        return self.config.with_channels_moved(preferences.channel_moves(tx))

    def source_states(self, tx: Connection) -> list[SourceState]:
        """Return each configured source's state. A process with a newer config may have renamed its row."""
        states = sources.states(tx)
        return [states.get(s.label) or SourceState(0, s.label, s.is_private, {}) for s in self.sources.all]

    def waiting_at_most(self, seconds: float) -> "Context":
        """Return the context with a shorter wait for the write lock."""
        return replace(self, db=self.db.waiting_at_most(seconds))

    def names_of(self, repo: str) -> list[str]:
        """Return a repository's name, then its other names."""
        return [repo, *(old for old, new in self.aliases.items() if new == repo)]
