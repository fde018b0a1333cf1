"""Finds out about repositories: which an owner has, and what a token may not see of one."""

from collections.abc import Collection

from bot.errors import InputError
from bot.names import repo_matches
from bot.sources.github.client import GitHubClient, Repository
from bot.sources.github.graphql import GraphQLReader
from bot.sources.github.pulls import PULLS_PER_QUERY
from bot.sources.github.rest import RestReader


def repos_matching(client: GitHubClient, pattern: str) -> dict[str, bool]:
    """Return whether each repository is private, for OWNER/NAME or a wildcard such as OWNER/*.

    A wildcard leaves out forks and archived repositories.
    """
    owner, _, name = pattern.partition("/")
    if "*" not in name:
        return {pattern: client.repository(pattern).is_private}
    answer = client.get(f"{client.url}/orgs/{owner}/repos?per_page=100")
    if answer.status == 404:
        answer = client.get(f"{client.url}/users/{owner}/repos?per_page=100")
    found = {}
    while True:
        if answer.status != 200:
            raise client.not_shown(owner, answer)
        if not isinstance(answer.data, list):
            raise client.unexpected_response()
        for data in answer.data:
            repo, is_private = Repository.of(data)
            if repo and repo_matches(repo, [pattern]) and not (data.get("fork") or data.get("archived")):
                found[repo] = is_private
        if answer.next is None:
            break
        answer = client.get(answer.next)
    if not found:
        raise InputError(
            f"GitHub shows no repository that matches {pattern}, forks and archived ones apart.",
            "Check the name; for private ones, put a token that may read them in GITHUB_TOKEN.",
        )
    return dict(sorted(found.items()))


def withheld(client: GitHubClient, repo: str, set_aside: Collection[int]) -> set[str]:
    """Return those of "checks", "commits" and "teams" that are hidden. Raise SourceError if more is."""
    page = RestReader(client, repo).pulls_page()
    pulls = sorted(page.items if page else (), key=lambda pull: pull["state"] != "open")
    numbers = [pull["number"] for pull in pulls if pull["number"] not in set_aside][:PULLS_PER_QUERY]
    hidden = GraphQLReader(client, repo).withheld(numbers or [1])  # Any shows whether the query is taken.
    teams = f"{client.url}/orgs/{repo.partition('/')[0]}/teams?per_page=1"
    if not client.may_select_teams or client.get(teams).lacks_permission:
        hidden.add("teams")
    return hidden
