"""Lists the repositories of an organisation or a user."""

from bot.errors import InputError
from bot.names import repo_matches
from bot.sources.github.client import GitHubClient, Repository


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
