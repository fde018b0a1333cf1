"""Keeps teams' members current: from GitHub where it shows them, and from the config's `[teams]`."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses
from bot.errors import SourceError
from bot.names import owner_of, valid_repo
from bot.sources.github.errors import NotShownError
from bot.store import preferences, teams
from bot.store.teams import Team

log = logging.getLogger(__name__)

_READ_EVERY = timedelta(minutes=30)
_RETRY_SUBSCRIBED_AFTER = timedelta(minutes=4)  # and so at the next poll


def store_configured_teams(ctx: Context) -> None:
    """Write nothing unless `[teams]` has changed. With no config file, what is stored stays."""
    if ctx.config.rules is None:
        return
    with ctx.db.read() as tx:
        has_changed = bool(_changes_by_config(ctx, tx))
    if has_changed:
        with ctx.db.write() as tx:
            teams.save(tx, _changes_by_config(ctx, tx))


def refresh_teams(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Ask GitHub about each team that is in use. Nothing lists all teams, which may be thousands."""
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        stored, subscribed = teams.all_teams(tx), subscribed_teams(ctx, tx)
        with_members = {name for name, team in stored.items() if team.members}
        in_use = subscribed | with_members | teams.requested(tx) | ctx.config.slack.team_groups.keys()
    changed = dict.fromkeys(stored.keys() - in_use, Team())
    not_answering: set[str] = set()
    for name in sorted(name for name in in_use if is_on_github(ctx, name)):
        team = stored.get(name, Team())
        every = _RETRY_SUBSCRIBED_AFTER if name in subscribed - with_members else _READ_EVERY
        is_fresh = team.asked_at and abs(now - team.asked_at) < every
        if is_fresh or should_stop() or owner_of(name) in not_answering:
            continue
        try:
            changed[name] = ask_github(ctx, name, team)
        except SourceError as error:  # Its last members stand.
            log.warning("Asking GitHub about %s: %s", name, error)
            changed[name] = team._replace(error=str(error))
            not_answering.add(owner_of(name))
    if changed:
        with ctx.db.write() as tx:
            teams.save(tx, changed)
    refresh_statuses(ctx)


def subscribed_teams(ctx: Context, tx: Connection) -> set[str]:
    subscriptions = [*ctx.config.subscriptions, *preferences.subscriptions(tx).values()]
    return {name for subscription in subscriptions for name in subscription.teams}


def is_on_github(ctx: Context, name: str) -> bool:
    """Return whether GitHub may be asked about a team."""
    return valid_repo(name) is not None and ctx.config.reads_github_of(owner_of(name))


def ask_github(ctx: Context, name: str, team: Team, deadline: datetime | None = None) -> Team:
    """Return a team as GitHub shows it now. Raise SourceError if GitHub does not answer."""
    from bot.sources.github.teams import team_members

    team = team._replace(asked_at=ctx.clock.now())
    try:
        members = team_members(ctx.clients.github().for_owner(owner_of(name), deadline), name, deadline)
    except NotShownError as error:
        return team._replace(on_github=frozenset(), error=str(error))
    return team._replace(on_github=members, error=None)


def _changes_by_config(ctx: Context, tx: Connection) -> dict[str, Team]:
    stored, changes = teams.all_teams(tx), {}
    for name in stored.keys() | ctx.config.teams.keys():
        before = stored.get(name, Team())
        # What GitHub once showed must not overrule the config for good.
        team = before if is_on_github(ctx, name) else Team()
        team = team._replace(in_config=frozenset(map(str.lower, ctx.config.teams.get(name, ()))))
        if team != before:
            changes[name] = team
    return changes
