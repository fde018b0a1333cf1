"""Finds the team that somebody names, and says when a team's members are not known."""

import re
from collections.abc import Sequence, Set
from datetime import timedelta

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.ingest.github_refresh import FOR_AN_ANSWER
from bot.app.ingest.teams import ask_github, is_on_github
from bot.commands.selection import TEAM_PREFIX
from bot.errors import InputError, SourceError
from bot.names import owner_of
from bot.store import teams
from bot.store.teams import Team
from bot.typed_names import did_you_mean, team, team_among


def find_team(ctx: Context, audience: Audience, typed: str, timeout: timedelta) -> str:
    """Return a team's full name, or raise InputError. One that is not known yet is looked up on GitHub."""
    with ctx.db.read() as tx:
        known = teams.members(tx)
    name = team_among(typed, known)
    if name in known:
        return name
    owners = {owner_of(repo) for repo in audience.visible}
    if "/" not in name and len(owners) == 1:
        name = f"{min(owners)}/{name}"
    near = did_you_mean(name, known)
    if owner_of(name) not in owners or not is_on_github(ctx, name):
        fix = "Write ORG/TEAM for one on GitHub, or have whoever runs the bot list it under [teams]."
        raise InputError(f"I know no team “{typed}”.", near or fix)
    try:
        found = ask_github(ctx, name, Team(), ctx.clock.now() + timeout)
    except SourceError as error:
        raise InputError(f"I could not ask GitHub about {name}. {error.cause}", "Try again.") from None
    if found.error:
        raise InputError(found.error, near or "Whoever runs the bot can do that.")
    with ctx.db.write() as tx:
        teams.save(tx, {name: found})
    return name


def with_teams_found(ctx: Context, audience: Audience, text: str, groups: Sequence[str]) -> str:
    """Write as "team:NAME" each word that can only be a team, and add the teams of some Slack user groups."""
    teams_by_group = {group: team for team, group in ctx.config.slack.team_groups.items()}
    if set(groups) - teams_by_group.keys():
        raise InputError("I don't know which team that user group is.", "Name the team, as ORG/TEAM.")
    words = re.sub(r"(?i)(?<!\S)team[: ] ?(?=\S)", TEAM_PREFIX, text).split()
    words += [TEAM_PREFIX + teams_by_group[group] for group in groups]
    owners = {owner_of(repo) for repo in audience.visible}
    for place, word in enumerate(words):
        minus, word = "-" * word.startswith("-"), word.removeprefix("-")
        name = team(word.removeprefix(TEAM_PREFIX).rstrip(","))
        is_marked = word.startswith(TEAM_PREFIX) or (word.startswith("@") and "/" in word)
        may_be_a_team = is_on_github(ctx, name) and owner_of(name) in owners and name not in audience.visible
        if is_marked or may_be_a_team:
            words[place] = minus + TEAM_PREFIX + find_team(ctx, audience, name, FOR_AN_ANSWER)
            refresh_statuses_if_writable(ctx)
    return " ".join(words)


def unknown_teams(tx: Connection, names: Set[str]) -> list[str]:
    return sorted(names - teams.members(tx).keys()) if names else []
