"""A wildcard such as OWNER/*, as a source. It only lists repositories; each is then a source of its own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.errors import SourceError
from bot.names import owner_of, repo_matches
from bot.sources.base import Batch, Bookmark, RepoListing, UnseenFilter
from bot.sources.github.client import GitHubClient, Repository


class OwnerSource(NamedTuple):
    client: GitHubClient
    wildcard: str

    def check(self) -> None:
        self.listing()

    def pull(self, bookmark: Bookmark, unseen: UnseenFilter) -> Iterator[Batch]:
        yield Batch(bookmark=self.listing()._asdict())

    def listing(self) -> RepoListing:
        """Return the repositories that match, or raise SourceError if none does."""
        named = {Repository.of(data).name: data for data in self._all_of_the_owner()}
        matching = {
            repo: data for repo, data in named.items() if repo and repo_matches(repo, [self.wildcard])
        }
        if not matching:
            raise SourceError(
                f"GitHub shows no repository that matches {self.wildcard}.",
                f"Check the name; for a private one, {self.client.how_to_grant}.",
            )
        active = sorted(repo for repo, data in matching.items() if _is_active(data))
        private = [repo for repo in active if Repository.of(matching[repo]).is_private]
        return RepoListing(active, sorted(matching.keys() - set(active)), private)

    def _all_of_the_owner(self) -> list[Any]:
        client, owner = self.client, owner_of(self.wildcard)
        if client.is_an_app:
            answer = client.get_all(f"{client.url}/installation/repositories", key="repositories")
        else:
            answer = client.get_all(f"{client.url}/orgs/{owner}/repos")
        if answer.status == 404:
            answer = client.get_all(f"{client.url}/users/{owner}/repos")
        if answer.status == 404:
            raise SourceError(f"GitHub has no organisation or user named {owner}.", "Check the name.")
        if answer.status != 200:
            raise client.not_shown(owner, answer)
        return list(answer.data)


def _is_active(repo: Any) -> bool:
    is_left_out = repo.get("fork") or repo.get("archived") or repo.get("disabled")
    return not is_left_out and repo.get("has_pull_requests") is not False
