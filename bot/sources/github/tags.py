"""Fetches a repository's tags, and its latest release."""

from datetime import datetime
from urllib.parse import quote

from bot.model import Tag
from bot.parse.github_api.reply import field, time_of, words
from bot.sources.github.client import GitHubClient


def fetch_tag(client: GitHubClient, repo: str, name: str, deadline: datetime) -> Tag | None:
    """Return a tag, dated by its commit; or None if GitHub shows none of that name."""
    answer = client.get(f"{client.url}/repos/{repo}/commits/tags/{quote(name)}?per_page=1", deadline)
    commit = field(answer.data, "commit")
    at = time_of(field(commit, "committer", "date"))
    return (
        Tag(repo, name, at, words(field(answer.data, "sha")), words(field(commit, "message"))) if at else None
    )


def tag_names(client: GitHubClient, repo: str, deadline: datetime) -> list[str]:
    """Return the first hundred."""
    answer = client.get(f"{client.url}/repos/{repo}/tags?per_page=100", deadline)
    return [words(tag.get("name")) for tag in client.objects_in(answer.data)] if answer.status == 200 else []


def latest_release(client: GitHubClient, repo: str, deadline: datetime) -> str | None:
    """Return its tag's name."""
    answer = client.get(f"{client.url}/repos/{repo}/releases/latest", deadline)
    return words(field(answer.data, "tag_name")) or None
