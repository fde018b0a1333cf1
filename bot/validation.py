"""Validation shared by the config file and Slack commands: the pydantic base class, and users' regexes."""

from collections.abc import Callable

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict

from bot.errors import InputError

PATTERN_TIMEOUT_SECONDS = 0.05


class Settings(BaseModel):
    """A table of the config file."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def checked(check: Callable[[str], str]) -> AfterValidator:
    """Wrap a check so that pydantic reports its InputError under the key that caused it."""

    def validate(value: str) -> str:
        try:
            return check(value)
        except InputError as error:
            raise ValueError(str(error)) from None

    return AfterValidator(validate)


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """Compile a user's regular expression to ignore case, or raise InputError."""
    try:
        return regex.compile(pattern, regex.IGNORECASE | regex.MULTILINE)
    except (regex.error, ValueError, RecursionError) as error:
        fix = "Put a backslash before any of ( ) [ ] { } * + ? that is meant literally."
        raise InputError(f"“{pattern}” is not a usable pattern: {error}.", fix) from None


def search_pattern(pattern: regex.Pattern[str], text: str) -> regex.Match[str] | None:
    """Search with a user's pattern. One that times out counts as no match."""
    try:
        return pattern.search(text, timeout=PATTERN_TIMEOUT_SECONDS)
    except TimeoutError:
        return None
