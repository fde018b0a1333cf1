"""Lists the sources to read: those of the config, and one for each repository that a wildcard has found."""

from collections.abc import Mapping, Sequence

from bot.config.settings import SourceSettings
from bot.names import repo_matches
from bot.sources.base import RepoListing


class SourceList:
    def __init__(self, configured: Sequence[SourceSettings], listings: Mapping[str, RepoListing]) -> None:
        """`listings` has what each wildcard last found, by its source's label."""
        self.listings = listings
        by_repo = {source.repo: source for source in configured if source.repo}
        found: list[SourceSettings] = []
        left_out: set[str] = set()
        for source in configured:
            listing = listings.get(source.label, RepoListing())
            left_out.update(listing.inactive)
            for repo in listing.active:
                if repo_matches(repo, source.exclude):
                    left_out.add(repo)
                elif repo not in by_repo:
                    by_repo[repo] = source.model_copy(update={"repos": (repo,), "exclude": ()})
                    found.append(by_repo[repo])
        self.found: Sequence[SourceSettings] = found
        self.all = (*configured, *found)
        self.labels = frozenset(source.label for source in self.all)
        self.by_repo: Mapping[str, SourceSettings] = by_repo  # the GitHub sources
        self.private = frozenset(repo for listing in listings.values() for repo in listing.private)
        self.left_out = frozenset(left_out - by_repo.keys())  # archived, forks and excluded ones
