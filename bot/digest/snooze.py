"""A reader's wish not to hear about a wait for a while."""

from dataclasses import dataclass
from datetime import datetime

from bot.model import Status


@dataclass(frozen=True, slots=True)
class Snooze:
    by: str
    until: datetime
    last_human_at: datetime | None  # the status's at the time, so that late mail wakes it too

    def hides(self, status: Status, now: datetime) -> bool:
        latest = status.last_human_at
        acted = latest is not None and (self.last_human_at is None or latest > self.last_human_at)
        return now < self.until and not acted and not status.ended
