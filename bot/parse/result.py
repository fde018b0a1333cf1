"""What a form finds in a mail."""

from typing import NamedTuple

from bot.model import Commit, Event


class FormResult(NamedTuple):
    """The events and commits in a mail. With neither, it is a known form that is not about a PR."""

    repo: str | None
    events: tuple[Event, ...] = ()
    commits: tuple[Commit, ...] = ()


MAX_EVENTS = 2000  # From one record. The largest batch of code comments seen held 77.
