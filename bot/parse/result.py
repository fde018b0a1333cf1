"""What a form finds in a mail."""

from typing import NamedTuple

from bot.model import Commit, Event


class FormResult(NamedTuple):
    """With neither events nor commits, the mail is of a known form and says nothing of a pull request."""

    repo: str | None
    events: tuple[Event, ...] = ()
    commits: tuple[Commit, ...] = ()


MAX_EVENTS = 2000  # From one record. The largest batch of code comments seen held 77.
