"""Chooses the client for an owner's repositories: the GitHub App's if it is installed, else the token's."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from bot.clock import Clock
from bot.errors import SourceError
from bot.sources.github.client import GitHubClient
from bot.sources.github.credentials import Credentials
from bot.sources.github.errors import NotShownError

if TYPE_CHECKING:
    from bot.sources.github.app import GitHubApp


class GitHubClients:
    def __init__(
        self,
        clock: Clock,
        url: str,
        timeout: float,
        *,
        token: str | None,
        app_id: str | None,
        key_file: str | None,
    ) -> None:
        self.token_client = GitHubClient(clock, url, Credentials(token), timeout)
        self.app: GitHubApp | None = None
        self._has_half_an_app = bool(app_id) != bool(key_file)
        if app_id and key_file:
            from bot.sources.github import app  # Its cryptography is slow to import.

            self.app = app.GitHubApp(clock, url, app_id, Path(key_file), timeout)

    @property
    def has_credentials(self) -> bool:
        return self.app is not None or self.token_client.has_token

    @property
    def in_use(self) -> list[GitHubClient]:
        return [self.token_client, *(self.app.clients.values() if self.app else ())]

    def for_owner(self, owner: str, deadline: datetime | None = None) -> GitHubClient:
        if self._has_half_an_app:
            raise SourceError(
                "A GitHub App needs both GITHUB_APP_ID and GITHUB_APP_KEY_FILE.", "Set both, or neither."
            )
        if self.app and (client := self.app.client_for(owner, deadline)):
            return client
        if self.app and not self.token_client.has_token:
            raise NotShownError(
                f"The GitHub App is not installed on {owner}.",
                "Check the name, and install it there; or put a token in GITHUB_TOKEN.",
            )
        return self.token_client

    def close(self) -> None:
        self.token_client.close()
        if self.app:
            self.app.close()
