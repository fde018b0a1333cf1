"""Signs in as a GitHub App. Each account that has installed it has its own token and its own rate limit."""

from datetime import datetime, timedelta
from pathlib import Path

import jwt

from bot.clock import Clock
from bot.errors import SourceError
from bot.parse.github_api.reply import field, time_of, words
from bot.sources.github.client import GitHubClient
from bot.sources.github.credentials import Credentials
from bot.sources.github.errors import with_message

_ISSUED_BEFORE = timedelta(minutes=1)  # in case this machine's clock is ahead
_VALID_FOR = timedelta(minutes=9)  # GitHub allows ten
_RENEW_BEFORE = timedelta(minutes=5)
_LIST_AGAIN_AFTER = timedelta(minutes=4)  # and so at the next poll


class GitHubApp:
    def __init__(self, clock: Clock, url: str, app_id: str, key_file: Path, timeout: float) -> None:
        self._clock, self._url, self._timeout = clock, url, timeout
        self._client = GitHubClient(clock, url, _AppCredentials(clock, app_id, key_file), timeout)
        self._installations: dict[str, int] = {}  # by the account's login, in lower case
        self._listed_at: datetime | None = None
        self.clients: dict[str, GitHubClient] = {}  # likewise

    def close(self) -> None:
        for client in (self._client, *self.clients.values()):
            client.close()

    def installed_on(self, deadline: datetime | None = None) -> list[str]:
        """Ask which accounts have installed the app."""
        answer = self._client.get_all(f"{self._client.url}/app/installations", deadline)
        if answer.status != 200:
            cause = with_message("GitHub did not list the app's installations.", answer.message)
            raise SourceError(cause, "Check that GITHUB_APP_ID is the App ID on the app's settings page.")
        self._installations = {
            words(field(one, "account", "login")).lower(): one["id"] for one in answer.data
        }
        self._listed_at = self._clock.now()
        return sorted(filter(None, self._installations))

    def client_for(self, owner: str, deadline: datetime | None = None) -> GitHubClient | None:
        """Return the client of an account's installation, or None if it has none."""
        is_recent = self._listed_at and abs(self._clock.now() - self._listed_at) < _LIST_AGAIN_AFTER
        if owner not in self._installations and not is_recent:
            self.installed_on(deadline)
        if owner not in self._installations:
            return None
        if owner not in self.clients:
            credentials = _InstallationCredentials(self._clock, self, owner)
            self.clients.setdefault(owner, GitHubClient(self._clock, self._url, credentials, self._timeout))
        return self.clients[owner]

    def new_token(self, owner: str, deadline: datetime | None) -> tuple[str, datetime]:
        """Return a token for an account's installation, and when it expires."""
        url = f"{self._client.url}/app/installations/{self._installations.get(owner, 0)}/access_tokens"
        answer = self._client.post(url, deadline)
        token, expires_at = words(field(answer.data, "token")), time_of(field(answer.data, "expires_at"))
        if token and expires_at:
            return token, expires_at
        self._installations.pop(owner, None)  # If it is installed anew, it has another id.
        raise SourceError(
            with_message(f"GitHub gave the app no token for {owner}.", answer.message),
            "Check that the app is still installed there, and is not suspended.",
        )


class _AppCredentials(Credentials):
    """The app's own signature, which can only find its installations and get their tokens."""

    has_token = True

    def __init__(self, clock: Clock, app_id: str, key_file: Path) -> None:
        self._clock, self._app_id, self._key_file = clock, app_id, key_file

    def token(self, deadline: datetime | None) -> str:
        now = self._clock.now()
        claims = {"iss": self._app_id, "iat": now - _ISSUED_BEFORE, "exp": now + _VALID_FOR}
        fix = "Generate a private key on the app's settings page, and put its path in GITHUB_APP_KEY_FILE."
        try:  # It is read each time, so that a new key needs no restart.
            return jwt.encode(claims, self._key_file.read_bytes(), algorithm="RS256")
        except OSError as error:  # The path is left out, since it may be the key itself.
            raise SourceError(f"The GitHub App's key file cannot be read: {error.strerror}.", fix) from None
        except (jwt.PyJWTError, ValueError, TypeError, AttributeError):
            raise SourceError("The GitHub App's key file holds no usable private key.", fix) from None

    def refusal(self, message: str) -> SourceError:
        return SourceError(
            with_message("GitHub refused the app's signature.", message),
            "Check GITHUB_APP_ID, that the key is one of that app's, and this machine's clock.",
        )


class _InstallationCredentials(Credentials):
    has_token = True
    is_an_app = True
    how_to_grant = "add it to the repositories of the app's installation"

    def __init__(self, clock: Clock, app: GitHubApp, owner: str) -> None:
        self._clock, self._app, self._owner = clock, app, owner
        self._token, self._expires_at = "", clock.now()

    def token(self, deadline: datetime | None) -> str:
        if self._expires_at - self._clock.now() < _RENEW_BEFORE:
            self._token, self._expires_at = self._app.new_token(self._owner, deadline)
        return self._token

    def renew(self) -> bool:
        self._expires_at = self._clock.now()
        return True

    def refusal(self, message: str) -> SourceError:
        return SourceError(
            with_message(f"GitHub refused the app's new token for {self._owner}.", message),
            "Check that the app is still installed there, and is not suspended.",
        )
