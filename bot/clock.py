"""Time as a dependency, so that tests and replays can move it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime: ...

    def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class SharedWait:
    """Adds up the time that the parts of one job wait for a server, so that together they keep to a limit."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waited = timedelta()

    @contextmanager
    def until(self, limit: timedelta) -> Iterator[datetime]:
        """Yield the deadline for one part."""
        began = self._clock.now()
        try:
            yield began + limit - self._waited
        finally:
            self._waited += self._clock.now() - began
