from datetime import UTC, datetime, timedelta

NOW = datetime(2026, 5, 19, 9, 0, tzinfo=UTC)  # a Tuesday


class FakeClock:
    """Moves only when told to, or when somebody sleeps on it."""

    def __init__(self, now=NOW):
        self.time = now
        self.slept = []

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.slept.append(seconds)
        self.advance(seconds=seconds)

    def advance(self, **period):
        self.time += timedelta(**period)
