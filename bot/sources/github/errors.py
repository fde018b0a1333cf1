"""The errors of GitHub's API that callers tell apart. Each carries GitHub's own message, if it gave one."""

from bot.errors import SourceError
from bot.text import shortened

_MAX_MESSAGE_CHARS = 400


def with_message(cause: str, message: str) -> str:
    message = shortened(" ".join(message.split()), _MAX_MESSAGE_CHARS)
    return f"{cause} GitHub said: “{message}”" if message else cause


class RateLimitError(SourceError):
    pass


class NotShownError(SourceError):
    """A repository or a team does not exist, or the credentials may not see it."""


class NotDeliveredError(SourceError):
    """GitHub failed or refused this one request. Another may pass."""

    def __init__(self, cause: str, message: str = "") -> None:
        super().__init__(with_message(cause, message), "It is tried again.")


class NoGraphQLError(SourceError):
    """The server lacks a GraphQL API that is new enough, or it refused a query."""

    def __init__(self, cause: str, message: str, *, is_refusal: bool) -> None:
        super().__init__(
            with_message(cause, message),
            "Until it does, REST is used, which shows neither resolved threads nor write access.",
        )
        self.is_refusal = is_refusal
