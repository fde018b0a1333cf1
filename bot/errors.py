"""Errors that a user can fix. Each names its cause and its fix, and none shows a traceback."""


class PrdigestError(Exception):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}"


class ConfigError(PrdigestError):
    """A setting is missing or wrong."""


class InputError(PrdigestError):
    """A file, an argument or a typed command cannot be understood."""


class SourceError(PrdigestError):
    """An archive, a mailbox or GitHub did not deliver."""


class StoreError(PrdigestError):
    """The database cannot be used."""


class SlackError(PrdigestError):
    """Slack refused the bot or cannot be reached."""
