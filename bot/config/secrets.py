"""Reads secrets from the environment, and keeps them out of everything that is printed."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from bot.errors import ConfigError

_WHERE = {
    "SLACK_BOT_TOKEN": ("xoxb-", "the Bot User OAuth Token from the app's OAuth & Permissions page"),
    "SLACK_APP_TOKEN": ("xapp-", "an app-level token with connections:write, from Basic Information"),
    "SLACK_SIGNING_SECRET": ("", "the Signing Secret from the app's Basic Information page"),
}
_SECRET_PATTERNS = re.compile(
    r"\b(?:xox[a-z]|xapp)-[\w-]+|\b(?:gh[pousr]|github_pat)_\w+(?:[.-]+\w+)*|(?<=ticket=)[\w-]+|(?<=hooks\.slack\.com/)\S+"
    r"|(?<=:)[^\s:/@]+(?=@)(?<![*]{3})"
)


def required(name: str) -> str:
    prefix, where = _WHERE.get(name, ("", "the password"))
    value = optional(name)
    if not value:
        raise ConfigError(f"{name} is not set.", f"Put {where} in that environment variable.")
    if prefix and not (value.startswith(prefix) and value.isascii() and value.isprintable()):
        raise ConfigError(f"{name} is not the right kind of token.", f"It must be {where}.")
    return value


def optional(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


class Redactor:
    """Blanks secrets in logs and errors. It is a last guard: no message is meant to hold one."""

    def __init__(self) -> None:
        self._values: set[str] = set()
        self.learn(
            variables=[*_WHERE, "GITHUB_TOKEN", "SUMMARIES_API_KEY"],
            database=os.environ.get("PRDIGEST_DB", ""),
        )

    def learn(self, *, variables: Iterable[str], database: str) -> None:
        values = [optional(name) for name in variables]
        with suppress(ValueError):
            values += [password := urlsplit(database).password, unquote(password or "")]
        # Blanking a very short one would blank ordinary words, and so give it away.
        self._values.update(value for value in values if value and len(value) >= 6)

    def __call__(self, text: str) -> str:
        for value in sorted(self._values, key=len, reverse=True):
            text = text.replace(value, "***")
        return _SECRET_PATTERNS.sub("***", text)
