"""Creates the clients for sources, GitHub and the model on first use, since most commands need no httpx."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from bot.clock import Clock
from bot.config import secrets
from bot.config.settings import Config, SourceSettings
from bot.sources.base import Source

if TYPE_CHECKING:
    from bot.sources.archive_client import ArchiveClient
    from bot.sources.github.client import GitHubClient
    from bot.sources.language_model import LanguageModel

_LOOKUPS_AT_ONCE = 4


class Clients:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self._clock = clock
        self._lock = threading.RLock()
        self._sources: dict[str, Source] = {}
        self._http: ArchiveClient | None = None
        self._github: GitHubClient | None = None
        self._model: LanguageModel | None = None
        # Look-ups are slow, and must not take every thread that answers questions.
        self.lookup_slots = threading.BoundedSemaphore(_LOOKUPS_AT_ONCE)

    def source(self, settings: SourceSettings) -> Source:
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

    def github(self) -> "GitHubClient":
        from bot.sources.github.client import GitHubClient

        with self._lock:
            url, token = self._config.github.url, secrets.optional("GITHUB_TOKEN")
            self._github = self._github or GitHubClient(
                self._clock, url, token, self._config.pull.timeout_seconds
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

    def _make(self, settings: SourceSettings) -> Source:
        from bot.sources import hyperkitty, imap, local, mail_archive, pipermail, ponymail
        from bot.sources.github.source import GitHubSource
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
            case "github":
                return GitHubSource(self.github(), clock, repo=settings.repos[0], backfill_days=days)
            case "local":
                return local.LocalMailbox(clock, path=Path(settings.path or ""))
