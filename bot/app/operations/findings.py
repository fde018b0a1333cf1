"""What `prdigest doctor` reports: one finding a line."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from bot.errors import PrdigestError


class Severity(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    severity: Severity
    subject: str
    detail: str


def tried(subject: str, attempt: Callable[[], object], detail: str) -> Finding:
    try:
        attempt()
    except PrdigestError as error:
        return Finding(Severity.FAIL, subject, str(error))
    return Finding(Severity.OK, subject, detail)
