"""What a request to GitHub is authorised with: a personal token, or none. `app.py` has a GitHub App's."""

from datetime import datetime

from bot.errors import SourceError
from bot.sources.github.errors import with_message


class Credentials:
    """A token that never changes. An empty one sends requests without any."""

    is_an_app = False
    how_to_grant = "give the token read access to its pull requests"

    def __init__(self, token: str | None = None) -> None:
        self._token = (token or "").strip()

    @property
    def has_token(self) -> bool:
        return bool(self._token)

    def token(self, deadline: datetime | None) -> str:
        return self._token

    def renew(self) -> bool:
        """Drop a token that GitHub has refused, and return whether another can be had."""
        return False

    def refusal(self, message: str) -> SourceError:
        """Return the error for a 401."""
        if not self.has_token:
            return SourceError(
                "This GitHub server shows nothing without a token.", "Put one in GITHUB_TOKEN."
            )
        return SourceError(
            with_message("GitHub refused the token.", message), "Make a new one, or go without."
        )
