"""Validation shared by the config file and Slack commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import AfterValidator, BaseModel, ConfigDict

from bot.errors import InputError


class Settings(BaseModel):
    """A table of the config file."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def checked(check: Callable[[str], str]) -> AfterValidator:
    """Wrap a check so that pydantic reports its InputError under the key that caused it."""

    def validate(value: str) -> str:
        with as_value_error():
            return check(value)

    return AfterValidator(validate)


@contextmanager
def as_value_error(prefix: str = "") -> Iterator[None]:
    """Raise an InputError as the ValueError that pydantic expects of a validator."""
    try:
        yield
    except InputError as error:
        raise ValueError(f"{prefix}{error}") from None
