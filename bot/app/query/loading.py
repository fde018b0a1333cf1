"""Loads what several answers need: cards, suggested reviewers, first pull requests and known names."""

import logging
import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.people import load_people
from bot.app.query import coverage
from bot.commands.selection import KnownNames
from bot.digest.cards import Card
from bot.digest.changes import until
from bot.digest.waits import FirstPulls
from bot.model import Ref, Status
from bot.render.phrases import DisplayContext
from bot.review import Discussion, Summary, summarize
from bot.review.reviewers import Suggestion, suggest
from bot.store import status_cache, teams
from bot.store.bulk import chunks

log = logging.getLogger(__name__)

_ITEMS_READ = 1000
_MAX_NUMBERS = 10


def load_cards(
    ctx: Context, tx: Connection, statuses: Iterable[Status], as_of: datetime | None = None
) -> Iterator[Card]:
    """Yield each status with its summary, in the order given."""
    errors: dict[Ref, str] = {}
    for some in chunks(statuses, 200):
        histories = {
            history.ref: history for history in load_histories(ctx, tx, {status.ref for status in some})
        }
        for status in some:
            history = until(histories[status.ref], as_of) if as_of else histories[status.ref]
            summary = Summary()
            with set_aside_on_error(status.ref, errors):
                summary = summarize(Discussion(history, ctx.rules), status)
            yield Card(status, summary)
    for ref, error in errors.items():
        log.warning("The summary of %s could not be made: %s. Please report it.", ref, error)


def suggested_reviewers(
    ctx: Context, tx: Connection, status: Status, as_of: datetime | None = None
) -> list[Suggestion]:
    as_of, away = as_of or ctx.clock.now(), load_people(ctx, tx).away_logins()
    return suggest(status, status_cache.latest_reviews(tx, status.ref.repo, as_of), as_of, away)


def away_note(ctx: Context, tx: Connection, logins: Iterable[str], display: DisplayContext) -> str:
    """Return "bo is away until Mon 5 Oct" for each of these who is, or ""."""
    people = load_people(ctx, tx)
    ends = ((login, people.away_until(people.member_of(login))) for login in logins)
    return " · ".join(f"{login} is away until {display.day(end)}" for login, end in ends if end)


def load_first_pulls(ctx: Context, tx: Connection, audience: Audience) -> FirstPulls:
    held = coverage.held(ctx, tx, audience.repos)
    return FirstPulls(status_cache.first_pulls(tx, audience.repos), held.start if held else None)


def known_names(tx: Connection, audience: Audience, text: str = "") -> KnownNames:
    """Return the names in the latest items, and which of a text's numbers are items that may be seen."""
    typed = [int(number) for number in re.findall(r"(?<![0-9])[0-9]{1,9}(?![0-9])", text)[:_MAX_NUMBERS]]
    numbers = [
        n
        for n in typed
        if f"#{n}" in text or any(r.repo in audience.visible for r in status_cache.numbered(tx, n))
    ]
    return KnownNames.of(
        audience.visible,
        status_cache.latest(tx, audience.repos, _ITEMS_READ, issues=True),
        numbers,
        teams.members(tx),
    )
