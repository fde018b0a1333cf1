"""Validation shared by the config file and Slack commands."""

from collections.abc import Callable

from pydantic import AfterValidator, BaseModel, ConfigDict

from bot.errors import InputError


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
