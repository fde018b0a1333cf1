"""The result of a rule: who must act, why and since when."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.model import GHOST, UNNAMED, Basis, Event, Reason, Turn
from bot.review.acts import Comment


class Verdict(NamedTuple):
    turn: Turn
    reason: Reason
    basis: Basis = Basis.INFERRED
    cause: Event | None = None
    url: str = ""
    since: datetime | None = None
    on: tuple[str, ...] = ()
    parked: str | None = None
    base_pull: int | None = None
    is_ready: bool = False

    def naming(self, logins: Iterable[str | None]) -> "Verdict":
        """Return it with those waited on, each once. Nobody waits on a deleted account."""
        named: dict[str, str] = {}
        for login in filter(None, logins):
            named.setdefault(login.lower(), login)
        return self._replace(on=tuple(login for login in named.values() if login not in (GHOST, UNNAMED)))


def fact(turn: Turn, reason: Reason, cause: Event) -> Verdict:
    """Build a verdict that GitHub's state, a label or a command shows. The wait dates from its cause."""
    return Verdict(turn, reason, Basis.FACT, cause, cause.url, cause.at)


def guess(turn: Turn, reason: Reason, cause: Comment) -> Verdict:
    """Build a verdict from a reading of a comment."""
    return fact(turn, reason, cause.event)._replace(basis=Basis.INFERRED)
