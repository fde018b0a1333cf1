"""Errors that a user can fix. Each names its cause and its fix, and none shows a traceback."""

import errno
import logging

log = logging.getLogger(__name__)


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


def as_user_error(error: Exception) -> PrdigestError:
    """Return any exception as an error with a cause and a fix."""
    if isinstance(error, PrdigestError):
        return error
    if isinstance(error, OSError):
        return PrdigestError(*_describe_os_error(error))
    log.debug("The error arose here.", exc_info=error)
    return PrdigestError(
        f"Unexpected {type(error).__name__}.",
        "If `prdigest doctor` finds nothing, please report it. PRDIGEST_DEBUG=1 shows where it arose.",
    )


def _describe_os_error(error: OSError) -> tuple[str, str]:
    """Return the cause and the fix of an error from the operating system."""
    cause = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"{cause}.", "Free some space on that disk. Temporary files go under TMPDIR."
    if error.errno in (errno.EMFILE, errno.ENFILE):
        return f"{cause}.", "Raise the limit on open files."
    return f"{cause}.", "Check that the path exists, and that this user may use it."
