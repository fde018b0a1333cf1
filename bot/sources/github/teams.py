"""Fetches a team's members."""

from datetime import datetime

from bot.errors import SourceError
from bot.names import owner_of, short_name, valid_login
from bot.parse.github_api.reply import words
from bot.sources.github.client import GitHubClient
from bot.sources.github.errors import NotShownError, with_message

OR_LIST_IT = "Or list its members under [teams] in the config."


def team_members(client: GitHubClient, team: str, deadline: datetime | None = None) -> frozenset[str]:
    """Return the logins in ORG/TEAM and its child teams. Raise NotShownError if GitHub shows none."""
    if not client.has_token:
        raise NotShownError(
            f"GitHub shows {team} only with a token.", f"Put one in GITHUB_TOKEN. {OR_LIST_IT}"
        )
    answer = client.get_all(f"{client.url}/orgs/{owner_of(team)}/teams/{short_name(team)}/members", deadline)
    if answer.status == 403 and not (answer.lacks_permission or answer.sso_url):
        raise SourceError(
            with_message(f"GitHub refused to list {team}.", answer.message), "It is tried again."
        )
    if answer.status != 200:
        access = (
            "the app may read the organisation's Members"
            if client.is_an_app
            else "the token has `read:org`, or if it is fine-grained, may read the organisation's Members"
        )
        message = "" if answer.message == "Not Found" else answer.message
        raise NotShownError(
            with_message(f"GitHub does not show the team {team}.", message),
            f"Check the name, and that {access}. {OR_LIST_IT}",
        )
    logins = frozenset(filter(None, (valid_login(words(one.get("login")).lower()) for one in answer.data)))
    if not logins:
        raise NotShownError(f"The team {team} has no members on GitHub.", f"Add some. {OR_LIST_IT}")
    return logins
