"""Creates the clients for sources, GitHub and the model on first use, since most commands need no httpx."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from bot.clock import Clock
from bot.config import secrets
from bot.config.settings import Config, SourceSettings
from bot.names import owner_of
from bot.sources.base import Source

if TYPE_CHECKING:
    from bot.sources.archive_client import ArchiveClient
    from bot.sources.github.clients import GitHubClients
    from bot.sources.language_model import LanguageModel

_LOOKUPS_AT_ONCE = 4


class Clients:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self._clock = clock
        self._lock = threading.RLock()
        self._sources: dict[str, Source] = {}
        self._http: ArchiveClient | None = None
        self._github: GitHubClients | None = None
        self._model: LanguageModel | None = None
        # Look-ups are slow, and must not take every thread that answers questions.
        self.lookup_slots = threading.BoundedSemaphore(_LOOKUPS_AT_ONCE)

    def source(self, settings: SourceSettings) -> Source:
        if settings.type == "github":  # It is not kept, since an app may be installed or removed.
            return self._github_source(settings)
        with self._lock:
            if settings.label not in self._sources:
                self._sources[settings.label] = self._make(settings)
            return self._sources[settings.label]

    def http(self) -> "ArchiveClient":
        from bot.sources.archive_client import ArchiveClient

        with self._lock:
            pull = self._config.pull
            self._http = self._http or ArchiveClient(
                self._clock, pause=pull.pause_seconds, timeout=pull.timeout_seconds
            )
            return self._http

    def github(self) -> "GitHubClients":
        from bot.sources.github.clients import GitHubClients

        with self._lock:
            self._github = self._github or GitHubClients(
                self._clock,
                self._config.github.url,
                self._config.pull.timeout_seconds,
                token=secrets.optional("GITHUB_TOKEN"),
                app_id=secrets.optional("GITHUB_APP_ID"),
                key_file=secrets.optional("GITHUB_APP_KEY_FILE"),
            )
            return self._github

    def language_model(self) -> "LanguageModel":
        from bot.sources.language_model import LanguageModel

        with self._lock:
            settings, key = self._config.summaries, secrets.optional("SUMMARIES_API_KEY")
            self._model = self._model or LanguageModel(
                self._clock, settings.url or "", settings.model or "", key, settings.timeout_seconds
            )
            return self._model

    def close(self) -> None:
        for client in (self._http, self._github, self._model):
            if client:
                client.close()

    def _github_source(self, settings: SourceSettings) -> Source:
        from bot.sources.github.owner import OwnerSource
        from bot.sources.github.source import GitHubSource

        (repo,) = settings.repos
        client = self.github().for_owner(owner_of(repo))
        if settings.wildcard:
            return OwnerSource(client, repo)
        return GitHubSource(client, self._clock, repo=repo, backfill_days=settings.backfill_days)

    def _make(self, settings: SourceSettings) -> Source:
        from bot.sources import hyperkitty, imap, local, mail_archive, pipermail, ponymail
        from bot.sources.ponymail import project

        clock, days, address = self._clock, settings.backfill_days, settings.list or ""
        url = settings.address
        match settings.type:
            case "ponymail" if settings.project:
                return project.PonyMailProject(
                    self.http(), clock, url=url, project=settings.project, backfill_days=days
                )
            case "ponymail":
                return ponymail.PonyMail(self.http(), clock, url=url, address=address, backfill_days=days)
            case "mail-archive":
                return mail_archive.MailArchive(
                    self.http(), clock, url=url, address=address, backfill_days=days
                )
            case "hyperkitty":
                return hyperkitty.HyperKitty(self.http(), clock, url=url, address=address, backfill_days=days)
            case "pipermail":
                return pipermail.Pipermail(self.http(), clock, url=url, backfill_days=days)
            case "imap":
                password = secrets.required(settings.password_env or "")
                return imap.Imap(clock, url=url, password=password, backfill_days=days)
            case _:
                return local.LocalMailbox(clock, path=Path(settings.path or ""))
