"""Finds out what a token may not see of a repository."""

from collections.abc import Collection

from bot.names import owner_of
from bot.sources.github.client import GitHubClient
from bot.sources.github.graphql import GraphQLReader
from bot.sources.github.pulls import PULLS_PER_QUERY
from bot.sources.github.rest import RestReader


def withheld(client: GitHubClient, repo: str, set_aside: Collection[int]) -> set[str]:
    """Return those of "checks", "commits" and "teams" that are hidden. Raise SourceError if more is."""
    page = RestReader(client, repo).pulls_page()
    pulls = sorted(page.items if page else (), key=lambda pull: pull["state"] != "open")
    numbers = [pull["number"] for pull in pulls if pull["number"] not in set_aside][:PULLS_PER_QUERY]
    hidden = GraphQLReader(client, repo).withheld(numbers or [1])  # Any shows whether the query is taken.
    teams = f"{client.url}/orgs/{owner_of(repo)}/teams?per_page=1"
    if not client.may_select_teams or client.get(teams).lacks_permission:
        hidden.add("teams")
    return hidden
